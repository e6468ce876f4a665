"""Roads, rivers and borders that a group of polygons must not cross."""

from __future__ import annotations

import numpy as np
import shapely

from .arrays import Bools, Geometries, Ints, Points, as_coordinates, as_points
from .work import Work, blocks

_LINKS_PER_PIECE = 20_000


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


def barrier_segments(barriers: Geometries) -> Geometries:
    """Return the straight pieces of lines and of polygons' boundaries. Points bar nothing."""
    parts = barriers
    while (shapely.get_type_id(parts) >= shapely.GeometryType.MULTIPOINT).any():
        parts = shapely.get_parts(parts)
    lines = np.concatenate([parts[shapely.get_dimensions(parts) == 1], shapely.get_rings(parts)])
    coordinates, line = shapely.get_coordinates(lines, return_index=True)
    points, joined = as_points(coordinates), line[1:] == line[:-1]
    return straight_lines(points[:-1][joined], points[1:][joined])


def cross_barriers(
    points: Points, first: Ints, second: Ints, barriers: Geometries, work: Work
) -> Bools:
    """Tell for each pair of points whether the straight line between them meets a barrier.

    A chain of clear lines cannot get past a barrier, though it can go round a loose end.
    """
    segments = barrier_segments(barriers)
    tree = shapely.STRtree(segments)

    def piece(part: slice) -> tuple[Geometries, Ints, Geometries]:
        lines = straight_lines(points[first[part]], points[second[part]])
        line, segment = tree.query(lines)
        return lines, line, segments[segment]

    parts = blocks(len(first), _LINKS_PER_PIECE)
    return np.concatenate(work.map(_meet, map(piece, parts), len(parts)))


def _meet(lines: Geometries, line: Ints, segments: Geometries) -> Bools:
    shapely.prepare(lines)
    return np.bincount(line[shapely.intersects(lines[line], segments)], minlength=len(lines)) > 0
