"""Parts the groups that reach round the loose end of a barrier."""

from __future__ import annotations

import numpy as np
from scipy.sparse.csgraph import dijkstra

from ...arrays import Ints, group_argmax
from ...graphs import adjacency
from ...work import Work
from .links import Links


def part_at_dead_ends(group: Ints, links: Links, work: Work) -> Ints:
    """Split connected groups until no two members face each other across a barrier.

    The nearest such pair shares out its group: each member goes to the one that it has the shorter
    way to. The halves so meet beyond the barrier's end, and each stays connected.
    """
    group = group.astype(np.int64)
    inside, rest = np.flatnonzero(links.inside(group)), 1.0
    while len(straddling := inside[links.parts[inside]]):
        owner = group[links.first[straddling]]
        nearest = straddling[group_argmax(owner, -links.length[straddling])]
        inside = inside[np.isin(group[links.first[inside]], owner)]
        ways = inside[links.joins[inside]]
        graph = adjacency(links.first[ways], links.second[ways], len(group), links.length[ways])
        ends = np.concatenate([links.first[nearest], links.second[nearest]])
        end = dijkstra(graph, indices=ends, min_only=True, return_predecessors=True)[2]
        group = np.where(end >= 0, group.max() + 1 + end, group)
        inside = inside[group[links.first[inside]] == group[links.second[inside]]]
        rest *= 0.7
        work.report(1 - rest)
    return group
