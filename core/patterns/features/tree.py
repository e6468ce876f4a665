"""The minimum spanning trees of many groups at once, with no n × n matrix."""

from __future__ import annotations

import numpy as np

from ...arrays import Floats, Ints, Points, group_min, scramble
from ...graphs import components, distinct_pairs
from ...triangulation import triangulate
from ...work import Work

# Links within this share of each other's length are equal.
_TIE = 1.3e-3
_JITTER = 1e-6
_GUARDS = 3 * np.array([1 + 1j, -1 + 1.1j, -1.2 - 1j, 1 - 1.3j])


def spanning_links(points: Points, group: Ints, nearest: tuple[Ints, Ints]) -> tuple[Ints, Ints]:
    """Return each group's tree. Groups lie apart, within 1 of their middles.

    A perfect grid has many equally short trees, and picking one would let rounding error pick the
    label. So a link is kept if it could be in any of them.
    """
    noise = scramble(np.arange(1, len(points) + 1)) / 2.0**64
    # The guards give a lone straight row its triangles.
    spread = np.append(points + _JITTER * np.exp(2j * np.pi * noise), points[0] + _GUARDS)
    triangles = triangulate(spread, Work())
    first = np.append(triangles, nearest[0])
    second = np.append(np.roll(triangles, 1, axis=1), nearest[1])
    owner = np.append(group, -1 - np.arange(len(_GUARDS)))
    inner = (owner[first] == owner[second]) & (first != second)
    first, second, _ = distinct_pairs(first[inner], second[inner])

    length = np.abs(points[first] - points[second])
    kept = length <= _bottlenecks(first, second, length, len(points)) * (1 + _TIE)
    return first[kept], second[kept]


def _bottlenecks(first: Ints, second: Ints, length: Floats, count: int) -> Floats:
    """Return, for each link, the longest step on the minimum spanning tree between its ends.

    That is the longest link which Borůvka's algorithm picks for either end before they meet (King).
    """
    bottleneck, part = np.zeros(len(length)), np.arange(count)
    edges = np.argsort(length)
    while len(edges):
        one, other = part[first[edges]], part[second[edges]]
        rank = np.arange(len(edges), dtype=float)
        least = group_min(np.append(one, other), np.tile(rank, 2), count)
        picked = np.maximum(least[one], least[other]).astype(int)
        bottleneck[edges] = np.maximum(bottleneck[edges], length[edges[picked]])
        best = picked == rank
        part = components(one[best], other[best], count)[part]
        edges = edges[part[first[edges]] != part[second[edges]]]
    return bottleneck
