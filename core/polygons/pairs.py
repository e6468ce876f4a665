"""Exact measures of pairs of polygons, which stay quick where one has very many vertices."""

from __future__ import annotations

import numpy as np
import shapely

from ..arrays import Bools, Floats, Geometries, Ints, expand
from ..work import Work, blocks

_HULLS_PER_PIECE = 10_000
_GAPS_PER_PIECE = 1_000
# A plain distance takes time by the product of the vertices.
_MOST_VERTEX_PAIRS = 10_000
# A lake's hull is copied for each hut on its shore, so a finer one is thinned.
_MOST_CORNERS, _HULL_TOLERANCE = 128, 2e-4


def are_detailed(polygons: Geometries, first: Ints, second: Ints) -> Bools:
    """Tell which pairs have too many vertices to compare each with each."""
    vertices = shapely.get_num_coordinates(polygons).astype(np.int64)
    detailed: Bools = vertices[first] * vertices[second] > _MOST_VERTEX_PAIRS
    return detailed


def least_gaps(polygons: Geometries, first: Ints, second: Ints, work: Work) -> Floats:
    """Return the distance between the polygons of each pair."""
    parts = blocks(len(first), _GAPS_PER_PIECE)

    def piece(part: slice) -> tuple[Geometries, Ints, Ints]:
        used, local = np.unique(np.concatenate([first[part], second[part]]), return_inverse=True)
        one, other = np.split(local, 2)
        return polygons[used], one, other

    return np.concatenate(work.map(_gaps, map(piece, parts), len(parts)))


def joint_hull_areas(polygons: Geometries, first: Ints, second: Ints, work: Work) -> Floats:
    """Return the area of each pair's convex hull."""
    parts = blocks(len(polygons), _HULLS_PER_PIECE)
    hulls = work.part(0, 0.2).map(_hulls, ((polygons[part],) for part in parts), len(parts))
    corners, owner = shapely.get_coordinates(np.concatenate(hulls), return_index=True)
    count = np.bincount(owner, minlength=len(polygons))
    start = np.cumsum(count) - count

    def piece(part: slice) -> tuple[Floats, Ints]:
        members = np.column_stack([first[part], second[part]]).ravel()
        member, position = expand(count[members] - 1)  # a ring repeats its first corner
        return corners[start[members][member] + position], member // 2

    parts = blocks(len(first), _HULLS_PER_PIECE)
    return np.concatenate(work.part(0.2, 1).map(_hull_areas, map(piece, parts), len(parts)))


def _gaps(polygons: Geometries, first: Ints, second: Ints) -> Floats:
    gap, detailed = np.zeros(len(first)), are_detailed(polygons, first, second)
    gap[~detailed] = shapely.distance(polygons[first[~detailed]], polygons[second[~detailed]])

    vertices = shapely.get_num_coordinates(polygons)
    larger = np.where(vertices[first] >= vertices[second], first, second)
    for host in np.unique(larger[detailed]):
        pairs = np.flatnonzero(detailed & (larger == host))
        guests = polygons[first[pairs] + second[pairs] - host]
        # Both are new geometries, so no other thread shares their indexes.
        area, shore = shapely.force_2d(polygons[host]), shapely.boundary(polygons[host])
        shapely.prepare([area, shore])
        apart = ~shapely.intersects(area, guests)
        gap[pairs[apart]] = shapely.length(shapely.shortest_line(shore, guests[apart]))
    return gap


def _hulls(polygons: Geometries) -> Geometries:
    hulls: Geometries = shapely.convex_hull(polygons)
    fine = shapely.get_num_coordinates(hulls) > _MOST_CORNERS
    tolerance = _HULL_TOLERANCE * np.sqrt(shapely.area(hulls[fine]))
    hulls[fine] = shapely.simplify(hulls[fine], tolerance, preserve_topology=False)
    return hulls


def _hull_areas(corners: Floats, pair: Ints) -> Floats:
    if not len(pair):
        return np.empty(0)
    # A line is the cheapest geometry to build from points.
    return np.asarray(shapely.area(shapely.convex_hull(shapely.linestrings(corners, indices=pair))))
