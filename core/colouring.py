"""Map colouring, so that groups which lie side by side look different."""

from __future__ import annotations

import numpy as np

from .arrays import Ints
from .graphs import adjacency, both_ways, distinct_pairs

_GREY_STEPS_BRIDGED = 3


def colour_groups(group: Ints, first: Ints, second: Ints, colours: int) -> Ints:
    """Give each group a colour from 0, unlike those next to it; a group of one gets -1.

    ``group`` numbers each member's group from 0, and members ``first`` and ``second`` are
    neighbours. Groups with only lone members between them count as next to each other.
    """
    sizes = np.bincount(group)
    territory = np.where(sizes[group] > 1, group, -1)
    source, target = both_ways(first, second)
    for _ in range(_GREY_STEPS_BRIDGED):
        claims = (territory[source] >= 0) & (territory[target] < 0)
        territory[target[claims]] = territory[source[claims]]
    one, other = territory[first], territory[second]
    border = (one != other) & (one >= 0) & (other >= 0)
    one, other, _ = distinct_pairs(one[border], other[border])

    matrix = adjacency(one, other, len(sizes))
    starts, neighbours = matrix.indptr.tolist(), matrix.indices.tolist()
    colour, turn = [-1] * len(sizes), 0
    order = _crowded_first(one, other, len(sizes), colours)
    for node in order[sizes[order] > 1].tolist():
        taken = [colour[near] for near in neighbours[starts[node] : starts[node + 1]]]
        # Taking turns spreads the colours evenly.
        colour[node] = min(((turn + step) % colours for step in range(colours)), key=taken.count)
        turn = colour[node] + 1
    return np.array(colour, dtype=np.int64)


def _crowded_first(first: Ints, second: Ints, count: int, colours: int) -> Ints:
    """Order nodes so that each has fewer earlier neighbours than colours, as a map allows."""
    depth = np.zeros(count, dtype=np.int64)
    while len(first):
        crowded = np.bincount(np.concatenate([first, second]), minlength=count) >= colours
        depth += crowded
        inner = crowded[first] & crowded[second]
        if inner.all():
            break
        first, second = first[inner], second[inner]
    return np.argsort(-depth, kind="stable")
