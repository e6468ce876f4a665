"""The layers of polygon clustering."""

from __future__ import annotations

from functools import cache

import numpy as np
import shapely
from qgis.core import Qgis

from ...core.arrays import ratio
from ...core.polygons import PolygonClusters
from .. import support
from ..support import renderers


def write_clusters(job: support.Job, rows: support.Rows, clusters: PolygonClusters) -> str:
    """Write and style the wanted layers, and return the final name of the id field."""
    ids = {"CLUSTER_ID": clusters.cluster_id, "CLUSTER_SIZE": clusters.cluster_size}
    columns: dict[str, np.ndarray] = {
        name: np.ma.masked_equal(values, 0) for name, values in ids.items()
    }
    columns["SILHOUETTE"] = clusters.silhouette
    if job.boolean("ADD_LEVELS"):
        for number, level in enumerate(clusters.levels(), 1):
            columns[f"LEVEL_{number}"] = np.ma.masked_equal(level, 0)

    colours = cache(lambda: clusters.colours(len(renderers.PALETTE)).tolist())
    if job.wants("OUTLINES"):
        outline_id = _write_outlines(job, rows, clusters)
        support.style_output(
            job, "OUTLINES", lambda _: renderers.coloured_groups(outline_id, colours(), opacity=0.3)
        )
    if job.wants("GRAPH"):
        _write_graph(job, rows, clusters)
    id_field = support.write_rows(job, "OUTPUT", rows, columns)["CLUSTER_ID"]
    support.style_output(job, "OUTPUT", lambda _: renderers.coloured_groups(id_field, colours()))
    return id_field


def _write_outlines(job: support.Job, rows: support.Rows, clusters: PolygonClusters) -> str:
    outlines, summary = clusters.outlines(progress=job.progress), clusters.summary()
    columns = {
        "CLUSTER_ID": np.arange(1, clusters.count + 1),
        "CLUSTER_SIZE": summary.size,
        "AREA_M2": summary.area,
        "MEAN_M2": summary.area / summary.size,
        "COVERAGE": ratio(summary.area, shapely.area(outlines)),
        "WEIGHT": summary.mean_weight,
        "SILHOUETTE": summary.mean_silhouette,
    }
    names = support.write_layer(
        job, "OUTLINES", outlines, columns, frame=rows.frame, wkb_type=Qgis.WkbType.MultiPolygon
    )
    return names["CLUSTER_ID"]


def _write_graph(job: support.Job, rows: support.Rows, clusters: PolygonClusters) -> None:
    graph, feature_id = clusters.graph, np.array(job.feature_ids, dtype=np.int64)
    cluster_id = clusters.cluster_id[graph.first]
    columns = {
        "FROM_FID": feature_id[graph.first],
        "TO_FID": feature_id[graph.second],
        "CLUSTER_ID": np.ma.masked_where(
            cluster_id != clusters.cluster_id[graph.second], cluster_id
        ),
        "GAP_M": graph.gap,
        "WEIGHT": graph.weight,
        **{name.upper(): values for name, values in graph.similarities.items()},
    }
    lines = clusters.graph_lines()
    support.write_layer(
        job, "GRAPH", lines, columns, frame=rows.frame, wkb_type=Qgis.WkbType.LineString
    )
    support.style_output(job, "GRAPH", lambda _: renderers.weighted_lines("WEIGHT"))
