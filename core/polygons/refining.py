"""The refining phase: border nodes change cluster, and every cluster stays connected."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable

import numpy as np

from ..arrays import Ints, group_sum
from ..graphs import adjacency
from .levels import DECIMALS, Level, Moves

_MOST_PASSES = 3
# A node stays if its neighbours cannot reach each other without it within this many nodes.
_MOST_VISITS = 500


def refine(
    level: Level, cluster: Ints, offer: Callable[[Level, Ints], Moves], sizes: tuple[int, int]
) -> Ints:
    """Make the offered moves that gain, best first, for a few passes.

    No move leaves a cluster below, or takes one above, the least and greatest of ``sizes``.
    """
    for _ in range(_MOST_PASSES):
        moved = make_moves(level, cluster, offer(level, cluster), sizes)
        if np.array_equal(moved, cluster):
            break
        cluster = moved
    return cluster


def make_moves(level: Level, cluster: Ints, moves: Moves, sizes: tuple[int, int]) -> Ints:
    """Return the clusters after one pass over the moves that gain."""
    gain = np.round(moves.gain, DECIMALS)
    order = np.argsort(-gain, kind="stable")[: np.count_nonzero(gain > 0)]
    if not len(order):
        return cluster
    matrix = adjacency(level.first, level.second, len(level))

    def neighbours(node: int) -> list[int]:
        found: list[int] = matrix.indices[matrix.indptr[node] : matrix.indptr[node + 1]].tolist()
        return found

    label: list[int] = cluster.tolist()
    total = group_sum(cluster, level.size).tolist()
    stale: set[int] = set()  # moved or beside a move, so their gains no longer hold
    for node, neighbour in zip(
        moves.node[order].tolist(), moves.neighbour[order].tolist(), strict=True
    ):
        source, target, size = label[node], label[neighbour], int(level.size[node])
        if node in stale or total[source] - size < sizes[0] or total[target] + size > sizes[1]:
            continue
        if _stays_connected(node, label, neighbours):
            label[node] = target
            total[source] -= size
            total[target] += size
            stale.update([node, *neighbours(node)])
    return np.array(label)


def _stays_connected(node: int, label: list[int], neighbours: Callable[[int], list[int]]) -> bool:
    """Tell whether the rest of a node's cluster holds together without it."""
    own = label[node]
    unreached = {near for near in neighbours(node) if label[near] == own}
    queue = deque([min(unreached)])
    unreached.remove(queue[0])
    seen = {node, queue[0]}
    while queue and unreached and len(seen) < _MOST_VISITS:
        for near in neighbours(queue.popleft()):
            if label[near] == own and near not in seen:
                seen.add(near)
                unreached.discard(near)
                queue.append(near)
    return not unreached
