"""Buildings as points with a size."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
import shapely

from ...arrays import Floats, Geometries, Ints, Points, as_points, group_max
from ...barriers import inner_points
from ...work import Work, blocks

_BUILDINGS_PER_PIECE = 20_000
# A ragged outline has a long perimeter, and still ends within a few sides of its centre.
_LONGEST_RADIUS = 3


@dataclass(frozen=True)
class Sites:
    """The distinct places of the buildings, sorted, so that the order of rows decides nothing."""

    of_building: Ints
    point: Points
    side: Floats
    """The side of a square of the building's area."""
    radius: Floats
    """About how far the building extends from its point."""

    def __len__(self) -> int:
        return len(self.point)


def find_sites(polygons: Geometries, work: Work) -> Sites:
    """Place each building at a point inside it. Duplicates share one site."""
    parts = blocks(len(polygons), _BUILDINGS_PER_PIECE)
    measured = work.map(_measure, ((polygons[part],) for part in parts), len(parts))
    points, sides, radii = (np.concatenate(column) for column in zip(*measured, strict=True))
    point, site = np.unique(points, return_inverse=True)
    return Sites(site, point, *(group_max(site, size, len(point)) for size in (sides, radii)))


def _measure(polygons: Geometries) -> tuple[Points, Floats, Floats]:
    centres = as_points(shapely.get_coordinates(shapely.centroid(polygons)))
    side = np.sqrt(shapely.area(polygons))
    radius = np.minimum(shapely.length(polygons) / 4, _LONGEST_RADIUS * side)
    return inner_points(polygons, centres), side, radius
