"""The paper's hierarchy: adjacent stretches merge in order of cosine similarity (algorithm 1)."""

from __future__ import annotations

import heapq
import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from operator import mul


@dataclass(frozen=True, eq=False)
class Node:
    """The units from ``first`` up to ``last``, exclusive."""

    first: int
    last: int
    length: float
    shares: Sequence[float]
    children: tuple[Node, ...] = ()
    step: int = 0
    """When the node was merged; 0 for a unit."""


def cosine(one: Sequence[float], other: Sequence[float]) -> float:
    """Return the cosine similarity, rounded so that equal ones tie."""
    return round(sum(map(mul, one, other)) / (math.hypot(*one) * math.hypot(*other)), 9)


def merged(left: Node, right: Node, step: int) -> Node:
    """Join two nodes, averaging their shares by length (equation 1)."""
    length = left.length + right.length
    pairs = zip(left.shares, right.shares, strict=True)
    shares = [(one * left.length + other * right.length) / length for one, other in pairs]
    return Node(left.first, right.last, length, shares, (left, right), step)


def cosine_tree(
    masses: Sequence[Sequence[float]], lengths: Sequence[float], first: int = 0
) -> Node:
    """Return the root over units numbered from ``first``. A heap makes it O(n log n)."""
    nodes = [
        Node(unit, unit + 1, length, [mass / (sum(row) or 1) for mass in row])
        for unit, (row, length) in enumerate(zip(masses, lengths, strict=True), first)
    ]
    starting, ending = {node.first: node for node in nodes}, {node.last: node for node in nodes}

    def offer(left: Node, right: Node) -> tuple[float, int, int, int, int]:
        # Of equally similar pairs the shortest goes first, which keeps the tree shallow.
        span = right.last - left.first
        return -cosine(left.shares, right.shares), span, left.first, right.first, right.last

    heap = sorted(offer(left, right) for left, right in pairwise(nodes))
    while heap:
        *_, start, middle, end = heapq.heappop(heap)
        left, right = starting.get(start), starting.get(middle)
        if left is None or right is None or (left.last, right.last) != (middle, end):
            continue
        node = starting[start] = ending[end] = merged(left, right, len(nodes) - len(starting) + 1)
        del starting[middle], ending[middle]
        if start in ending:
            heapq.heappush(heap, offer(ending[start], node))
        if end in starting:
            heapq.heappush(heap, offer(node, starting[end]))
    return starting[first]
