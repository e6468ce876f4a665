"""Geometries from QGIS to shapely and back."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
import shapely
from qgis.core import Qgis, QgsGeometry

from ...core.arrays import Geometries

# The WKB codes of flat points, lines, polygons and their multiparts, which shapely reads as is.
_PLAIN_TYPES = frozenset(Qgis.WkbType(code) for code in range(1, 7))


def to_shapely(geometries: Sequence[QgsGeometry]) -> Geometries:
    """Return flat, straight-edged shapes; None for one that is null, empty or unreadable."""
    blobs = [
        (each if each.wkbType() in _PLAIN_TYPES else _plain(each)).asWkb().data() or None
        for each in geometries
    ]
    with np.errstate(invalid="ignore"):  # NaN coordinates are judged later, as invalid
        shapes: Geometries = shapely.from_wkb(np.array(blobs, dtype=object), on_invalid="ignore")
    shapes[shapely.is_empty(shapes)] = None
    return shapes


def to_qgis(shapes: Geometries) -> list[QgsGeometry]:
    """Return QGIS geometries; a null one for None."""
    return [from_wkb(blob) if blob else QgsGeometry() for blob in shapely.to_wkb(shapes)]


def from_wkb(blob: bytes) -> QgsGeometry:
    """Return the QGIS geometry for well-known binary."""
    geometry = QgsGeometry()
    geometry.fromWkb(blob)
    return geometry


def repaired(geometries: Sequence[QgsGeometry]) -> Geometries:
    """Return valid shapes of the same dimension; None for one that collapses."""
    method = Qgis.MakeValidMethod.Structure
    return to_shapely([geometry.makeValid(method, keepCollapsed=False) for geometry in geometries])


def _plain(geometry: QgsGeometry) -> QgsGeometry:
    if geometry.isNull():
        return geometry
    plain = geometry.constGet().segmentize()
    plain.dropZValue()
    plain.dropMValue()
    if geometry.type() == Qgis.GeometryType.Polygon:  # also turns triangles and TINs to polygons
        kind = Qgis.WkbType.MultiPolygon
        return QgsGeometry.collectGeometry(QgsGeometry(plain).coerceToType(kind))
    return QgsGeometry(plain)
