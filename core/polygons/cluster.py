"""The entry function of polygon clustering."""

from __future__ import annotations

from collections.abc import Sequence
from concurrent.futures import Executor

import numpy as np
from numpy.typing import ArrayLike

from ..errors import InputError
from ..work import Progress, working
from .result import PolygonClusters
from .scene import build_scene
from .settings import PolygonSettings


def cluster_polygons(
    polygons: ArrayLike,
    settings: PolygonSettings | None = None,
    *,
    barriers: ArrayLike = (),
    attributes: Sequence[ArrayLike] = (),
    progress: Progress | None = None,
    executor: Executor | None = None,
) -> PolygonClusters:
    """Cluster valid shapely polygons, in any planar unit, by multilevel graph partition.

    No cluster crosses ``barriers``, which are lines or polygons. Each of ``attributes`` has a value
    for each polygon: numbers are compared by difference, and anything else by equality.

    >>> from shapely import box
    >>> row = [box(x, 0, x + 10, 10) for x in (0, 14, 28, 100, 114)]
    >>> cluster_polygons([*row, None]).cluster_id.tolist()
    [1, 1, 1, 2, 2, 0]
    >>> cluster_polygons([]).count
    0
    """
    settings = settings or PolygonSettings()
    shapes = np.asarray(polygons, dtype=object).ravel()
    columns = [np.asarray(column) for column in attributes]
    if any(column.shape != shapes.shape for column in columns):
        raise InputError(
            "Each attribute needs one value for each of {count} rows.", count=len(shapes)
        )

    with working(progress, executor) as work:
        barriers = np.asarray(barriers, dtype=object).ravel()
        scene = build_scene(shapes, settings, barriers, columns, work.part(0, 0.8))
        phi = settings.threshold(attributes=bool(columns), tessellation=scene.is_tessellation)
        cluster, parents = scene.partitioner.partition(phi, work.part(0.8, 0.95))
        scores = scene.silhouettes(cluster, work.part(0.95, 1))

    cluster_id, silhouette = np.zeros(len(shapes), dtype=np.int64), np.full(len(shapes), np.nan)
    cluster_id[scene.rows], silhouette[scene.rows] = cluster + 1, scores
    return PolygonClusters(cluster_id, silhouette, phi, scene, parents)
