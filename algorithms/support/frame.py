"""The plane in which the core works: metres on the ground, near the input."""

from __future__ import annotations

import struct
from dataclasses import dataclass

import numpy as np
import shapely
from numpy.typing import NDArray
from qgis.core import (
    QgsCoordinateReferenceSystem,
    QgsCoordinateTransform,
    QgsCoordinateTransformContext,
    QgsCsException,
    QgsEllipsoidUtils,
)

from ...core.arrays import Floats, Geometries
from ...core.errors import InputError
from .geometry import from_wkb

# National grids and UTM stay within this. Web Mercator does not, even at the equator.
_SCALE_TOLERANCE = 0.005
_LINE_HEADER = struct.Struct("<BII")  # WKB: byte order, type, number of points


@dataclass(frozen=True)
class Frame:
    """Takes shapes from any CRS into the plane, and from the plane back to the input's CRS."""

    crs: QgsCoordinateReferenceSystem
    """The input's CRS."""
    context: QgsCoordinateTransformContext
    local: QgsCoordinateReferenceSystem | None = None
    """The projection of the plane. None where the input's own coordinates serve."""
    middle_x: float = 0.0
    """The middle of the input's x range."""
    world_width: float = 0.0
    """The jump in the input's x across the date line."""

    @classmethod
    def around(
        cls,
        shapes: Geometries,
        crs: QgsCoordinateReferenceSystem,
        context: QgsCoordinateTransformContext,
    ) -> Frame:
        """Choose the plane for shapes in ``crs``. With no CRS, units are taken as they are."""
        corners = shapely.bounds(shapes)[:, :2]
        corners = corners[np.isfinite(corners).all(axis=1)]
        ellipsoid = QgsEllipsoidUtils.ellipsoidParameters(crs.ellipsoidAcronym())
        if not len(corners) or not ellipsoid.valid:
            return cls(crs, context)

        # Naming no datum rules out a datum shift, whose grid file could be missing.
        globe = f"+a={ellipsoid.semiMajor} +b={ellipsoid.semiMinor}"
        degrees = QgsCoordinateReferenceSystem.fromProj(f"+proj=longlat {globe}")
        places = _moved(corners, QgsCoordinateTransform(crs, degrees, context))
        places = places[(np.abs(places) <= (720, 90)).all(axis=1)]
        if not len(places):
            raise InputError(
                "The coordinates do not fit the layer's CRS, {crs}. Assign the right CRS to it.",
                crs=crs.userFriendlyIdentifier(),
            )
        longitude, latitude = _most_central(places)
        # Lambert's azimuthal projection is quick and, unlike UTM, reaches any outlier on Earth.
        local = QgsCoordinateReferenceSystem.fromProj(
            f"+proj=laea +lon_0={longitude:.6f} +lat_0={latitude:.6f} {globe} +units=m"
        )
        if _keeps_metres(QgsCoordinateTransform(local, crs, context)):
            return cls(crs, context)

        date_line = np.array([[-180.0, latitude], [180.0, latitude]])
        west, east = _moved(date_line, QgsCoordinateTransform(degrees, crs, context))[:, 0]
        middle_x = (corners[:, 0].min() + corners[:, 0].max()) / 2
        return cls(crs, context, local, middle_x, float(east) - float(west))

    def from_crs(self, shapes: Geometries, crs: QgsCoordinateReferenceSystem) -> Geometries:
        """Return shapes of ``crs`` in the plane; None for one that has no place in it."""
        # By way of the input's CRS, so that every layer gets the datum shift that the map shows.
        for source, target in ((crs, self.crs), (self.crs, self.local)):
            if target is not None and source.isValid() and target.isValid() and source != target:
                shapes = _projected(shapes, QgsCoordinateTransform(source, target, self.context))
        return shapes

    def to_input_crs(self, shapes: Geometries) -> Geometries:
        """Return shapes of the plane in the input's CRS, each in one piece at the date line."""
        if self.local is None:
            return shapes
        shapes = _projected(shapes, QgsCoordinateTransform(self.local, self.crs, self.context))
        if not 1 < self.world_width < np.inf:  # this CRS has no seam at the date line
            return shapes
        points, owners = shapely.get_coordinates(shapes, return_index=True)
        first_x = self._nearest_copy(points[np.searchsorted(owners, owners), 0], self.middle_x)
        points[:, 0] = self._nearest_copy(points[:, 0], first_x)
        return _with_points(shapes, points, owners)

    def _nearest_copy(self, x: Floats, reference: Floats | float) -> Floats:
        return x - self.world_width * np.round((x - reference) / self.world_width)


def _most_central(places: Floats) -> tuple[float, float]:
    """Return the place nearest the median, taken in 3-D, where there is no date line."""
    longitude, latitude = np.radians(places).T
    ring = np.cos(latitude)
    vectors = np.c_[ring * np.cos(longitude), ring * np.sin(longitude), np.sin(latitude)]
    nearest = np.linalg.norm(vectors - np.median(vectors, axis=0), axis=1).argmin()
    return float(places[nearest, 0]), float(places[nearest, 1])


def _keeps_metres(from_local: QgsCoordinateTransform) -> bool:
    """Tell whether a metre at the centre, in any direction, is one unit of the target CRS."""
    probes = _moved(np.array([[0.0, 0.0], [1.0, 0.0], [0.0, 1.0]]), from_local)
    if not np.isfinite(probes).all():
        return False
    scales = np.linalg.svd(probes[1:] - probes[0], compute_uv=False)
    return bool(np.abs(scales - 1).max() <= _SCALE_TOLERANCE)


def _projected(shapes: Geometries, transform: QgsCoordinateTransform) -> Geometries:
    points, owners = shapely.get_coordinates(shapes, return_index=True)
    return _with_points(shapes, _moved(points, transform), owners)


def _with_points(shapes: Geometries, points: Floats, owners: NDArray[np.intp]) -> Geometries:
    """Return the shapes with new coordinates; None for one with a coordinate that is not finite."""
    shapes = shapes.copy()
    shapes[owners[~np.isfinite(points).all(axis=1)]] = None
    shapely.set_coordinates(shapes, points[~shapely.is_missing(shapes)[owners]])
    return shapes


def _moved(points: Floats, transform: QgsCoordinateTransform) -> Floats:
    """Transform all points in one call, as one line. Those that fail are not finite."""
    if not len(points):
        return points
    line = from_wkb(_LINE_HEADER.pack(1, 2, len(points)) + points.astype("<f8").tobytes())
    try:
        line.transform(transform)
    except QgsCsException:
        return np.full_like(points, np.inf)
    return np.frombuffer(line.asWkb().data(), offset=_LINE_HEADER.size).reshape(-1, 2)
