"""The graph at one level of the partition, and the step to the next."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Protocol

import numpy as np

from ..arrays import Floats, Ints, group_sum
from ..footprints import Footprints
from ..graphs import distinct_pairs
from ..work import Work
from .neighbours import Links

# Weights are compared at this many decimals, so that rounding error does not break ties.
DECIMALS = 6


@dataclass(frozen=True)
class Level:
    """Nodes, each of one or more polygons, and the edges between them."""

    size: Ints
    area: Floats
    perimeter: Floats
    first: Ints
    second: Ints
    weight: Floats
    support: Floats
    """How much an edge counts in the mean when it is merged with others."""
    skeleton: Floats

    def __len__(self) -> int:
        return len(self.size)

    def contracted(self, parent: Ints) -> Level:
        """Merge the nodes that have the same parent, and average the edges between parents."""
        count = int(parent.max(initial=-1)) + 1
        one, other = parent[self.first], parent[self.second]
        kept = one != other
        first, second, edge = distinct_pairs(one[kept], other[kept])
        support = group_sum(edge, self.support[kept], len(first))
        area = group_sum(parent, self.area, count)
        inner = group_sum(one[~kept], self.skeleton[~kept], count)
        outer = group_sum(parent, self.perimeter, count) - 2 * inner
        return Level(
            size=group_sum(parent, self.size, count).astype(np.int64),
            area=area,
            perimeter=np.maximum(outer, 4 * np.sqrt(area)),
            first=first,
            second=second,
            weight=group_sum(edge, (self.weight * self.support)[kept], len(first)) / support,
            support=support,
            skeleton=group_sum(edge, self.skeleton[kept], len(first)),
        )


@dataclass(frozen=True)
class Moves:
    """Nodes that could go to the cluster of a neighbour, and what each would gain."""

    node: Ints
    neighbour: Ints
    gain: Floats


class Method(Protocol):
    """The rules in which the robust and the published method differ."""

    def measure(
        self, footprints: Footprints, links: Links, work: Work
    ) -> tuple[dict[str, Floats], Floats]:
        """Return the four similarities of each link, from 0 to 1, and its support."""

    def contract(self, level: Level, parent: Ints, shares: dict[str, float]) -> Level:
        """Return the next coarser level."""

    def moves(self, level: Level, cluster: Ints, phi: float) -> Moves:
        """Return the moves that refinement may choose from."""
