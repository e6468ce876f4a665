"""Many polylines in flat arrays."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ...arrays import Bools, Floats, Ints, Points, expand, group_sum, run_starts

_ROUNDING_ERROR = 1e-5


@dataclass(frozen=True)
class Lines:
    """Vertices, line after line. Line i has the ends 2i, its start, and 2i + 1."""

    points: Points
    line: Ints
    """The line of each vertex, counting up from 0."""
    row: Ints
    """The input row that each vertex comes from."""

    def __len__(self) -> int:
        return len(self.first)

    @cached_property
    def first(self) -> Ints:
        """The first vertex of each line."""
        return run_starts(self.line)

    @cached_property
    def last(self) -> Ints:
        """The last vertex of each line."""
        return self.first + np.bincount(self.line) - 1

    @cached_property
    def ends(self) -> Ints:
        """The vertex at each end."""
        return np.column_stack([self.first, self.last]).ravel()

    @cached_property
    def step(self) -> Floats:
        """The distance from each vertex to the next of its line, or 0."""
        step = np.abs(np.diff(self.points, append=0))
        step[self.last] = 0
        return step

    @cached_property
    def length(self) -> Floats:
        """The length of each line."""
        return group_sum(self.line, self.step)

    @cached_property
    def station(self) -> Floats:
        """Each vertex's place on one axis, on which the lines lie in order, a unit apart."""
        return np.concatenate([[0], np.cumsum(self.step[:-1])]) + self.line

    def at(self, stations: Floats) -> Points:
        """Return the points at some stations."""
        return np.interp(stations, self.station, self.points)

    def vertex_before(self, stations: Floats) -> Ints:
        """Return the last vertex up to each station."""
        return np.searchsorted(self.station, stations, side="right") - 1

    def inside_ends(self, distance: float) -> Points:
        """Return the point at a distance from each end, or the far end of a shorter line."""
        inward = np.outer(np.minimum(self.length, distance), [1, -1]).ravel()
        return self.at(self.station[self.ends] + inward)

    def headings(self, distance: float) -> Points:
        """Return the unit vector in which each end points, judged over a distance."""
        return unit(self.points[self.ends] - self.inside_ends(distance))

    def arranged(self, order: Ints, backward: Bools, into: Ints | None = None) -> Lines:
        """Return some lines in a new order and direction, strung ``into`` new ones if given."""
        place, offset = expand((self.last - self.first + 1)[order])
        start = np.where(backward, self.last[order], self.first[order])
        vertex = start[place] + np.where(backward[place], -offset, offset)
        return Lines(self.points[vertex], place if into is None else into[place], self.row[vertex])

    def split(self, kept: Bools, breaks: Bools | None = None) -> tuple[Lines, Ints]:
        """Return the runs of kept segments, cut at ``breaks``, and each vertex's old index.

        Both masks are by vertex, and a segment goes by the vertex that it starts at.
        """
        kept = kept.copy()
        kept[self.last] = False
        opens = kept & ~np.roll(kept, 1)
        if breaks is not None:
            opens |= kept & breaks
        starts = np.flatnonzero(opens)
        line, offset = expand(np.bincount(np.cumsum(opens)[kept] - 1) + 1)
        vertex = starts[line] + offset
        return Lines(self.points[vertex], line, self.row[vertex]), vertex

    def only(self, vertices: Bools) -> Lines:
        """Return the lines through some of their vertices, without those that lose all."""
        line = self.line[vertices]
        renumbered = np.cumsum(np.diff(line, prepend=line[:1]) != 0)
        return Lines(self.points[vertices], renumbered, self.row[vertices])

    def without_repeats(self) -> Lines:
        """Return the lines without repeated vertices, and without those that have no length."""
        moves_on = self.step > _ROUNDING_ERROR
        moves_on[self.last] = group_sum(self.line, moves_on) > 0
        return self.only(moves_on)


def unit(vectors: Points) -> Points:
    """Scale vectors to length 1. A zero vector stays zero."""
    return vectors / np.where(vectors == 0, 1, np.abs(vectors))
