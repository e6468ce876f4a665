"""Which buildings are neighbours, and whether a barrier or open land parts them."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from ...arrays import Bools, Floats, Geometries, Ints, Points, dot, scramble
from ...barriers import cross_barriers
from ...graphs import components
from ...triangulation import triangulate
from ...work import Work, blocks
from .sites import Sites

# A gap wider than this many building sides is open land.
_WIDEST_GAP = 4
# Rows and grids have no one triangulation until they are shaken, by this share of a side.
_JITTER = 1e-4
# A third building stands between two that it sees at a wider angle than this.
_BETWEEN_COSINE = np.cos(np.radians(100))
_TRIANGLES_PER_PIECE = 100_000


@dataclass(frozen=True)
class Links:
    """The edges of the sites' Delaunay triangulation."""

    first: Ints
    second: Ints
    length: Floats
    joins: Bools
    """The two are near, with no barrier between them."""
    parts: Bools
    """The two face each other across a barrier."""

    def inside(self, group: Ints) -> Bools:
        """Tell which links have both ends in one group."""
        return group[self.first] == group[self.second]

    def connected_pieces(self, group: Ints) -> Ints:
        """Split each group into the pieces that joining links hold together."""
        holds = self.joins & self.inside(group)
        return components(self.first[holds], self.second[holds], len(group))


def link_sites(sites: Sites, barriers: Geometries, work: Work) -> Links:
    """Find and judge the links."""
    usual_side = float(np.median(sites.side)) if len(sites) else 0.0
    first, second, facing = _neighbours(sites.point, _JITTER * usual_side, work.part(0, 0.6))
    length = np.abs(sites.point[first] - sites.point[second])
    gap = length - sites.radius[first] - sites.radius[second]
    side = np.maximum(np.minimum(sites.side[first], sites.side[second]), usual_side)
    near = gap <= _WIDEST_GAP * side

    barred = np.zeros(len(first), dtype=bool)
    if len(barriers):
        asked = near | facing
        barred[asked] = cross_barriers(
            sites.point, first[asked], second[asked], barriers, work.part(0.6, 1)
        )
    # The chords of a row outside a bend cross the road too, but their ends do not face each other.
    return Links(first, second, length, joins=near & ~barred, parts=facing & barred)


def _neighbours(points: Points, jitter: float, work: Work) -> tuple[Ints, Ints, Bools]:
    """Return the Delaunay edges, and whether each has no third point between its ends."""
    if len(points) < 3:
        first = np.arange(len(points) - 1)
        return first, first + 1, np.ones(len(first), dtype=bool)
    turns = scramble(np.arange(len(points))) / 2.0**64
    triangles = triangulate(points + jitter * np.exp(2j * np.pi * turns), work.part(0, 0.8))
    parts = blocks(len(triangles), _TRIANGLES_PER_PIECE)
    pieces = ((triangles[part], points[triangles[part]]) for part in parts)
    sides = work.part(0.8, 0.9).map(_sides, pieces, len(parts))
    first, second, between = (np.concatenate(column) for column in zip(*sides, strict=True))
    # A sparse matrix merges the two copies of each edge in linear time, where a sort stalls.
    edges = csr_array((between, (first, second)), shape=(len(points),) * 2).tocoo()
    work.report(1)
    return edges.row, edges.col, ~edges.data


def _sides(triangles: Ints, corners: Points) -> tuple[Ints, Ints, Bools]:
    """Return the ends of the triangles' sides, and whether the third corner is between them."""
    one, other = (np.roll(corners, turn, axis=1) - corners for turn in (1, 2))
    between = dot(one, other) < _BETWEEN_COSINE * np.abs(one * other)
    start, end = (np.roll(triangles, turn, axis=1).ravel() for turn in (1, 2))
    return np.minimum(start, end), np.maximum(start, end), between.ravel()
