"""Buildings as points with a size."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
import shapely

from ...arrays import Floats, Geometries, Ints, Points, as_points, group_max
from ...barriers import inner_points
from ...work import Work, blocks

_BUILDINGS_PER_PIECE = 5_000
# A ragged outline has a long perimeter, and still ends within a few sides of its centre.
_LONGEST_RADIUS = 3
# Shrinking a more detailed outline takes too long, so any point inside it has to do.
_MOST_VERTICES = 500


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
    area, perimeter = shapely.area(polygons), shapely.length(polygons)
    side = np.sqrt(area)
    radius = np.minimum(perimeter / 4, _LONGEST_RADIUS * side)
    return _central_points(polygons, inset=area / perimeter / 2), side, radius


def _central_points(polygons: Geometries, inset: Floats) -> Points:
    """Return each centroid or, where that is in a courtyard, the nearest point well inside.

    Unlike GEOS's point on a surface, this one turns with the building.
    """
    centroids = shapely.centroid(polygons)
    points = as_points(shapely.get_coordinates(centroids))
    outside = ~shapely.intersects_xy(polygons, points.real, points.imag)
    hollow = np.flatnonzero(outside & (shapely.get_num_coordinates(polygons) <= _MOST_VERTICES))
    cores = shapely.buffer(polygons[hollow], -inset[hollow], join_style="mitre")
    ways_in = shapely.shortest_line(cores, centroids[hollow])
    nearest, found = shapely.get_coordinates(shapely.get_point(ways_in, 0), return_index=True)
    points[hollow[found]] = as_points(nearest)
    points[outside] = inner_points(polygons[outside], points[outside])
    return points
