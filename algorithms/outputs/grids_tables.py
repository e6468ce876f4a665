"""A grid's masses and zones as rows: the table of areas, and the polygons."""

from __future__ import annotations

from typing import TypeAlias

import numpy as np
import shapely
from qgis.core import Qgis, QgsCoordinateReferenceSystem

from ...core.watermasses import MassModel
from ...core.watermasses.grids.areas import Areas
from ...core.work import Work
from .. import support
from ..grids.geotiff import GeoTiff
from ..grids.selection import Selection

Key: TypeAlias = tuple[int, str, int]
"""A plane from 0, the KIND, and the id in that kind's raster."""

MASS, MIXING = "mass", "mixing"


def write_areas(job: support.Job, selection: Selection, model: MassModel, areas: Areas) -> None:
    """Write AREAS, if it is wanted. A mass or zone that is absent at a step has a row of 0."""
    if not job.wants("AREAS"):
        return
    classes = [(MASS, number + 1) for number in range(model.k)]
    classes += [(MIXING, number) for number in areas.present_zones.tolist()]
    keys = [
        (plane, kind, number) for plane in range(len(selection.planes)) for kind, number in classes
    ]
    support.write_table(job, "AREAS", _columns(selection, model, areas, keys))


def trace(
    job: support.Job, masses: GeoTiff, zones: GeoTiff, planes: int, work: Work
) -> dict[Key, shapely.MultiPolygon]:
    """Return the shape of each mass and then each zone, plane by plane."""
    shapes = {}
    for plane in range(planes):
        for kind, raster in ((MASS, masses), (MIXING, zones)):
            try:
                outlines = raster.outlines(plane, lambda: not job.feedback.isCanceled())
                shapes.update({(plane, kind, number): shape for number, shape in outlines})
            finally:  # GDAL reports a cancel as a failure, and this reports it as a cancel
                work.report(plane / planes)
    return shapes


def write_polygons(
    job: support.Job,
    selection: Selection,
    model: MassModel,
    areas: Areas,
    shapes: dict[Key, shapely.MultiPolygon],
) -> None:
    """Write POLYGONS."""
    crs = selection.layout.crs
    wkt = crs.ExportToWkt(["FORMAT=WKT2"]) if crs else ""
    support.write_layer(
        job,
        "POLYGONS",
        np.array(list(shapes.values()), dtype=object),
        _columns(selection, model, areas, list(shapes)),
        frame=support.Frame(
            QgsCoordinateReferenceSystem.fromWkt(wkt), job.context.transformContext()
        ),
        wkb_type=Qgis.WkbType.MultiPolygon,
    )


def _columns(
    selection: Selection, model: MassModel, areas: Areas, keys: list[Key]
) -> dict[str, np.ndarray]:
    timeline, zone_names = selection.source.timeline, model.zone_names
    planes = [selection.planes[plane] for plane, _, _ in keys]
    tables = {MASS: areas.masses, MIXING: areas.zones}
    return {
        "BAND": np.array([plane + 1 for plane, _, _ in keys]),
        "STEP": np.array([plane.step + 1 for plane in planes]),
        "TIME": np.array(
            [timeline.label(plane.step) if timeline.dates else None for plane in planes],
            dtype=object,
        ),
        "DEPTH": np.array([plane.level.depth for plane in planes], dtype=float),
        "KIND": np.array([kind for _, kind, _ in keys]),
        "VALUE": np.array([number for _, _, number in keys]),
        "LABEL": np.array(
            [str(number) if kind == MASS else zone_names[number - 1] for _, kind, number in keys]
        ),
        "AREA_KM2": np.array([tables[kind][plane, number - 1] for plane, kind, number in keys]),
    }
