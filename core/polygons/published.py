"""The paper's rules: min-max scales, plain means, and moves by mean shortest path."""

from __future__ import annotations

from dataclasses import replace

import numpy as np
from scipy.sparse.csgraph import dijkstra

from ..arrays import Floats, Ints, ratio, run_positions, run_starts, scramble
from ..footprints import Footprints
from ..graphs import adjacency, both_ways
from ..work import Work
from .levels import DECIMALS, Level, Moves
from .neighbours import Links
from .similarity import smaller_over_larger

# Mean paths to a cluster with more nodes than this are taken to a sample of them.
MOST_TARGETS = 24


def measure(footprints: Footprints, links: Links, work: Work) -> tuple[dict[str, Floats], Floats]:
    """Return the four similarities of each link, each min-max scaled, and equal supports."""
    work.report(0)
    apart = links.mean_edge > 0
    distance = np.ones(len(links))  # 1 / 0 is off any scale, so touching pairs take its top
    distance[apart] = _min_max(1 / links.mean_edge[apart])
    similarities = {
        "distance": distance,
        "connectivity": _min_max(links.skeleton),
        "size": _min_max(smaller_over_larger(footprints.area, links.first, links.second)),
        "shape": _min_max(links.fill),
    }
    return similarities, np.ones(len(links))


def contract(level: Level, parent: Ints, shares: dict[str, float]) -> Level:  # noqa: ARG001
    """Return the next level, where an edge is the plain mean of those that it replaces."""
    coarse = level.contracted(parent)
    return replace(coarse, support=np.ones(len(coarse.weight)))


def moves(level: Level, cluster: Ints, phi: float) -> Moves:  # noqa: ARG001
    """Offer each border node the clusters beside it, by how much shorter its mean path would be.

    An edge's length is 1 − weight, and a path to a cluster's node stays inside that cluster.
    """
    length = 1 - level.weight
    inside = cluster[level.first] == cluster[level.second]
    # A stored zero would be no edge to some versions of scipy.
    paths = adjacency(level.first[inside], level.second[inside], len(level), length[inside] + 1e-12)

    node, neighbour = both_ways(level.first[~inside], level.second[~inside])
    choice = node * len(level) + cluster[neighbour]
    order = np.argsort(choice, kind="stable")
    node, neighbour, step = node[order], neighbour[order], np.tile(length[~inside], 2)[order]
    starts = run_starts(choice[order])

    members = np.lexsort((scramble(np.arange(len(level))), cluster))
    rank = np.empty(len(level), dtype=np.int64)
    rank[members] = run_positions(cluster[members])
    targets = np.minimum(np.bincount(cluster), MOST_TARGETS)
    own, other = np.zeros(len(level)), np.zeros(len(starts))
    # Clusters share no edge here, so one search serves one target in each of them.
    for turn in range(int(targets.max(initial=0))):
        distance = dijkstra(paths, indices=np.flatnonzero(rank == turn), min_only=True)
        own += np.nan_to_num(distance, posinf=0)
        other += np.nan_to_num(np.minimum.reduceat(step + distance[neighbour], starts), posinf=0)

    mean_own = ratio(own, targets[cluster] - (rank < MOST_TARGETS))
    node, neighbour = node[starts], neighbour[starts]
    return Moves(node, neighbour, mean_own[node] - other / targets[cluster[neighbour]])


def _min_max(values: Floats) -> Floats:
    """Scale to [0, 1]. Values that are all equal, rounding error aside, become 1."""
    if not len(values) or np.ptp(values) <= values.max() * 10.0**-DECIMALS:
        return np.ones(len(values))
    scaled: Floats = (values - values.min()) / np.ptp(values)
    return scaled
