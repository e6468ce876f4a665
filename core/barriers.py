"""Roads, rivers and borders that a group of polygons must not cross."""

from __future__ import annotations

import numpy as np
import shapely

from .arrays import Bools, Geometries, Ints, Points, as_coordinates, as_points, cross
from .work import Work, blocks

_LINES_PER_PIECE = 20_000


def inner_points(polygons: Geometries, centres: Points) -> Points:
    """Return a point inside each polygon: its centroid, where that is inside."""
    outside = ~shapely.intersects_xy(polygons, centres.real, centres.imag)
    points = centres.copy()
    points[outside] = as_points(
        shapely.get_coordinates(shapely.point_on_surface(polygons[outside]))
    )
    return points


def straight_lines(start: Points, end: Points) -> Geometries:
    """Return the line from each start to its end."""
    lines = shapely.linestrings(np.stack([as_coordinates(start), as_coordinates(end)], axis=1))
    return np.asarray(lines, dtype=object)


def cross_barriers(
    points: Points, first: Ints, second: Ints, barriers: Geometries, work: Work
) -> Bools:
    """Tell for each pair of points whether the straight line between them meets a barrier.

    A chain of clear lines cannot get past a barrier, though it can go round a loose end.
    """
    tail, head = _segments(barriers)
    pieces = blocks(len(tail), _LINES_PER_PIECE)
    lines = work.part(0, 0.1).map(straight_lines, ((tail[p], head[p]) for p in pieces), len(pieces))
    tree = shapely.STRtree(np.concatenate(lines))
    barred = np.zeros(len(first), dtype=bool)
    for part in blocks(len(first), _LINES_PER_PIECE):
        start, end = points[first[part]], points[second[part]]
        # The tree finds the boxes that overlap, which also settles segments on one line.
        link, segment = tree.query(straight_lines(start, end))
        one, other = (start[link], end[link]), (tail[segment], head[segment])
        barred[part][link[_straddles(*one, *other) & _straddles(*other, *one)]] = True
        work.report(0.1 + 0.9 * part.stop / max(len(first), 1))
    return barred


def _segments(barriers: Geometries) -> tuple[Points, Points]:
    """Return the ends of the straight pieces of lines and of polygons' boundaries."""
    parts = barriers
    while (shapely.get_type_id(parts) >= shapely.GeometryType.MULTIPOINT).any():
        parts = shapely.get_parts(parts)
    lines = np.concatenate([parts[shapely.get_dimensions(parts) == 1], shapely.get_rings(parts)])
    coordinates, line = shapely.get_coordinates(lines, return_index=True)
    points, joined = as_points(coordinates), line[1:] == line[:-1]
    return points[:-1][joined], points[1:][joined]


def _straddles(one: Points, other: Points, start: Points, end: Points) -> Bools:
    """Tell whether two points are on opposite sides of the line through two more, or on it."""
    return cross(end - start, one - start) * cross(end - start, other - start) <= 0
