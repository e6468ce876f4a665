"""The coarsening phase: heavy-edge matching."""

from __future__ import annotations

import numpy as np

from ..arrays import Bools, Ints, run_starts, scramble
from ..graphs import both_ways
from ..work import Work, blocks
from .levels import DECIMALS, Level

# A node that is the best choice of more unmatched nodes than this takes them all at once. One at
# a time, a park with 10,000 huts would need 10,000 levels.
MOST_SUITORS = 64
_EDGES_AT_ONCE = 200_000


def match(level: Level, wanted: Bools, max_size: int, work: Work) -> Ints | None:
    """Pair nodes over the wanted edges, heaviest first, and return each node's parent.

    Returns None where no pair is left.
    """
    edges = np.flatnonzero(
        wanted & (level.size[level.first] + level.size[level.second] <= max_size)
    )
    if not len(edges):
        return None
    # Ties fall in a fixed, scattered order, so that equal weights do not sweep across the layer.
    ties = scramble(level.first[edges] << 32 | level.second[edges]) >> 22
    lightness = np.round((2 - level.weight[edges]) * 10**DECIMALS).astype(np.uint64)
    edges = edges[np.argsort(lightness << 42 | ties)]
    first, second = level.first[edges], level.second[edges]

    leaders, free = list(range(len(level))), [True] * len(level)
    for part in blocks(len(edges), _EDGES_AT_ONCE):
        work.report(0)
        for one, other in zip(first[part].tolist(), second[part].tolist(), strict=True):
            if free[one] and free[other]:
                free[one] = free[other] = False
                leaders[other] = one
    leader = np.array(leaders)
    _adopt_crowds(leader, np.array(free), (first, second), level.size, max_size)
    parent: Ints = (np.cumsum(leader == np.arange(len(level))) - 1)[leader]
    return parent


def _adopt_crowds(
    leader: Ints, free: Bools, ranked_edges: tuple[Ints, Ints], size: Ints, max_size: int
) -> None:
    node, neighbour = both_ways(*ranked_edges)
    rank = np.tile(np.arange(len(node) // 2), 2)
    offers = np.flatnonzero(free[node])
    offers = offers[np.argsort(rank[offers], kind="stable")]
    offers = offers[np.sort(np.unique(node[offers], return_index=True)[1])]
    offers = offers[np.argsort(neighbour[offers], kind="stable")]
    bounds = np.append(run_starts(neighbour[offers]), len(offers))
    for run in np.flatnonzero(np.diff(bounds) > MOST_SUITORS):
        crowd = offers[bounds[run] : bounds[run + 1]]
        host = leader[neighbour[crowd[0]]]
        room = max_size - size[leader == host].sum()
        leader[node[crowd][np.cumsum(size[node[crowd]]) <= room]] = host
