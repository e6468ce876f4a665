"""The multilevel partition: coarsen, refine while uncoarsening, then meet the minimum size."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from ..arrays import Bools, Ints, number_by_appearance
from ..graphs import both_ways
from ..work import Work
from .coarsening import match
from .levels import DECIMALS, Level, Method, Moves
from .refining import make_moves, refine


@dataclass(frozen=True)
class Partitioner:
    """A graph and the rules for its partition, at any φ."""

    finest: Level
    method: Method
    shares: dict[str, float]
    min_size: int
    max_size: int

    def partition(self, phi: float, work: Work) -> tuple[Ints, list[Ints]]:
        """Return each node's cluster, and each level's parents in the level above."""
        levels, parents = self._coarsen(
            self.finest, lambda level: level.weight >= phi, work.part(0, 0.4)
        )
        cluster: Ints = np.arange(len(levels.pop()))
        sizes = (1, self.max_size)

        def offer(level: Level, cluster: Ints) -> Moves:
            work.part(0.4, 0.9).report(len(level) / len(self.finest))
            return self.method.moves(level, cluster, phi)

        for level, parent in zip(reversed(levels), reversed(parents), strict=True):
            cluster = refine(level, cluster[parent], offer, sizes)
        if self.min_size > 1:
            cluster = self._top_up(self._absorb_small(cluster, work.part(0.9, 1)), work.part(1, 1))
        work.report(1)
        return number_by_appearance(cluster), parents

    def _coarsen(
        self, level: Level, wanted: Callable[[Level], Bools], work: Work
    ) -> tuple[list[Level], list[Ints]]:
        levels = [level]
        parents: list[Ints] = []
        while True:
            rest = work.part(1 - len(level) / max(len(levels[0]), 1), 1)
            if (parent := match(level, wanted(level), self.max_size, rest)) is None:
                return levels, parents
            rest.report(0)
            level = self._contract(level, parent)
            levels.append(level)
            parents.append(parent)

    def _contract(self, level: Level, parent: Ints) -> Level:
        coarse = self.method.contract(level, parent, self.shares)
        return replace(coarse, weight=np.round(coarse.weight, DECIMALS))

    def _absorb_small(self, cluster: Ints, work: Work) -> Ints:
        """Merge each cluster that is too small over its heaviest edge, whatever φ says."""

        def best_of_small(level: Level) -> Bools:
            size = level.size
            fits = size[level.first] + size[level.second] <= self.max_size
            best = np.full(len(level), -1.0)
            for end in (level.first, level.second):
                np.maximum.at(best, end[fits], level.weight[fits])
            best[size >= self.min_size] = np.inf
            return level.weight >= np.minimum(best[level.first], best[level.second])

        for parent in self._coarsen(self._contract(self.finest, cluster), best_of_small, work)[1]:
            cluster = parent[cluster]
        return cluster

    def _top_up(self, cluster: Ints, work: Work) -> Ints:
        """Let clusters that are still too small take polygons from neighbours that are full."""
        level = self.finest
        node, neighbour = both_ways(level.first, level.second)
        appeal = 1 + np.tile(level.weight, 2)
        for _ in range(self.min_size):
            work.report(1)
            needy = np.bincount(cluster)[cluster[neighbour]] < self.min_size
            moves = Moves(node[needy], neighbour[needy], appeal[needy])
            moved = make_moves(level, cluster, moves, (self.min_size, self.min_size))
            if np.array_equal(moved, cluster):
                break
            cluster = moved
        return cluster
