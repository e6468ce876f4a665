"""Coordinate systems, and arrays of points between them."""

from __future__ import annotations

import numpy as np
from osgeo import osr

from ...core.arrays import Floats
from ...core.work import Work, blocks

_POINTS_AT_ONCE = 50_000


def reference(definition: str) -> osr.SpatialReference:
    """Return the system that WKT or an EPSG code names, with x before y."""
    crs = osr.SpatialReference()
    crs.SetFromUserInput(definition)
    crs.SetAxisMappingStrategy(osr.OAMS_TRADITIONAL_GIS_ORDER)
    return crs


def lonlat() -> osr.SpatialReference:
    """Return WGS 84."""
    return reference("EPSG:4326")


def is_lonlat(crs: osr.SpatialReference | None) -> bool:
    """Tell whether a system is in true degrees, unlike one with a rotated pole."""
    return bool(crs and crs.IsGeographic() and not crs.IsDerivedGeographic())


def transform(
    x: Floats, y: Floats, source: osr.SpatialReference, target: osr.SpatialReference, work: Work
) -> tuple[Floats, Floats]:
    """Transform arrays that broadcast. Points that the target cannot show become NaN."""
    if source.IsSame(target) or (is_lonlat(source) and is_lonlat(target)):
        return x, y
    points = np.stack(np.broadcast_arrays(x, y), axis=-1).astype(float, order="C")
    flat, operation = points.reshape(-1, 2), osr.CoordinateTransformation(source, target)
    for part in blocks(len(flat), _POINTS_AT_ONCE):
        with osr.ExceptionMgr(useExceptions=False):  # one such point must not fail the rest
            flat[part] = np.array(operation.TransformPoints(flat[part].tolist()))[:, :2]
        work.report(part.stop / len(flat))
    points[~np.isfinite(points)] = np.nan
    return points[..., 0], points[..., 1]
