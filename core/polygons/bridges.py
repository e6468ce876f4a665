"""Bridges: the triangles of open ground between two polygons."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from ..arrays import Floats, Ints, Points, concatenated, cross, dot, group_min, group_sum, ratio
from ..graphs import distinct_pairs
from ..work import Work, blocks
from .sampling import JITTER, Samples

_TRIANGLES_PER_PIECE = 60_000


@dataclass(frozen=True)
class Spans:
    """Parts of bridges between polygons ``first`` and ``second``, as measures that add up."""

    first: Ints
    second: Ints
    least_gap: Floats
    edge_count: Floats
    edge_total: Floats
    """The summed length of the triangle edges that join the two polygons."""
    skeleton: Floats
    """The length of the line through the middles of those edges."""
    gap_total: Floats
    """The gap, summed along the skeleton."""
    area: Floats

    @classmethod
    def added(cls, parts: list[Spans], work: Work) -> Spans:
        """Add parts up to one span for each pair of polygons."""
        first, second, least_gap, *sums = vars(concatenated(parts, work)).values()
        first, second, pair = distinct_pairs(first, second)
        work.report(1)
        totals = (group_sum(pair, values, len(first)) for values in sums)
        return cls(first, second, group_min(pair, least_gap, len(first)), *totals)


def measure_bridges(samples: Samples, triangles: Ints, work: Work) -> list[Spans]:
    """Measure the triangles that join different polygons over open ground."""

    def piece(part: slice) -> tuple[Ints, Points, Points, Points]:
        corners = triangles[part].T
        owner = samples.owner[corners]
        corners = corners[:, (owner[0] != owner[1]) | (owner[0] != owner[2])]
        return (
            samples.owner[corners],
            samples.point[corners],
            samples.incoming[corners],
            samples.outgoing[corners],
        )

    parts = blocks(len(triangles), _TRIANGLES_PER_PIECE)
    return work.map(_measure, map(piece, parts), len(parts))


def _measure(owner: Ints, point: Points, incoming: Points, outgoing: Points) -> Spans:
    """Measure triangles, given as (3, n) arrays of their corners."""
    inward = point.mean(axis=0) - point
    behind_first, behind_second = cross(incoming, inward) > 0, cross(outgoing, inward) > 0
    convex = cross(incoming, outgoing) > 0
    indoors = np.where(convex, behind_first & behind_second, behind_first | behind_second)
    sides = point - np.roll(point, 1, axis=0)
    # Only the jitter gives a triangle to points on one line, as along a row of house fronts.
    flat = np.abs(cross(sides[0], sides[1])) <= JITTER * dot(sides, sides).max(axis=0)
    outdoors = ~indoors.any(axis=0) & ~flat

    has_base = np.roll(owner, 1, axis=0) == np.roll(owner, 2, axis=0)
    apex, triangle = np.nonzero(has_base & outdoors)
    left, right = (apex + 1) % 3, (apex + 2) % 3
    junction = outdoors & ~has_base.any(axis=0)
    # Where polygons are closer than their samples, a triangle between them can lie partly indoors.
    step = np.minimum(dot(incoming, incoming), dot(outgoing, outgoing))
    tight = ~outdoors & (dot(sides, sides) < 0.9 * np.minimum(step, np.roll(step, 1, axis=0)))
    other = np.roll(owner, 1, axis=0)
    return Spans.added(
        [
            _between_two(
                owner[apex, triangle],
                owner[left, triangle],
                point[apex, triangle] - point[left, triangle],
                point[right, triangle] - point[left, triangle],
            ),
            _bare_edges(owner[:, junction], other[:, junction], sides[:, junction], counted=True),
            _bare_edges(owner[tight], other[tight], sides[tight], counted=False),
        ],
        Work(),
    )


def _between_two(first: Ints, second: Ints, apex: Points, base: Points) -> Spans:
    """Measure triangles with a base on ``second``; ``apex`` and ``base`` start at its one end."""
    foot = base * np.clip(ratio(dot(apex, base), dot(base, base)), 0, 1)
    gap, skeleton = np.abs(apex - foot), np.abs(base) / 2
    return Spans(
        first,
        second,
        least_gap=gap,
        edge_count=np.full(len(gap), 2.0),
        edge_total=np.abs(apex) + np.abs(apex - base),
        skeleton=skeleton,
        gap_total=gap * skeleton,
        area=np.abs(cross(base, apex)) / 2,
    )


def _bare_edges(first: Ints, second: Ints, edges: Points, *, counted: bool) -> Spans:
    """Measure edges that link two polygons but add no area, as where three polygons meet."""
    length = np.abs(edges).ravel()
    none = np.zeros(len(length))
    return Spans(
        first.ravel(),
        second.ravel(),
        least_gap=length,
        edge_count=none + counted,
        edge_total=length * counted,
        skeleton=none,
        gap_total=none,
        area=none,
    )
