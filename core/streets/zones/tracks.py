"""Streets as measured, unbranched lines."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
import shapely

from ...arrays import (
    Bools,
    Floats,
    Geometries,
    Ints,
    Points,
    as_coordinates,
    as_points,
    expand,
    run_starts,
)
from ...errors import InputError
from ...shapes import first_misfit
from ..direction import runs_backward

# Measures are rounded to a tenth of a millimetre, so that rounding error decides nothing.
DECIMALS = 4
_LINE_TYPES = (
    shapely.GeometryType.LINESTRING,
    shapely.GeometryType.LINEARRING,
    shapely.GeometryType.MULTILINESTRING,
)


@dataclass(frozen=True)
class Tracks:
    """The connected parts of streets, each turned to run west to east, or anticlockwise."""

    street: Ints
    """The row of each track's street."""
    length: Floats
    offset: Floats
    """The length of the street's earlier parts."""
    turned: Bools
    """Whether the street is drawn the other way."""
    first_vertex: Ints
    """With one more entry, for the end of the last track."""
    vertex: Points
    measure: Floats
    """Rises along each track and from one to the next."""

    def __len__(self) -> int:
        return len(self.street)

    @property
    def start_measure(self) -> Floats:
        """The `measure` at the start of each track."""
        return self.measure[self.first_vertex[:-1]]

    def as_drawn(self, track: Ints, start: Floats, end: Floats) -> tuple[Floats, Floats]:
        """Return stretches of tracks as distances along their streets, as those are drawn."""
        turned, length = self.turned[track], self.length[track]
        low, high = np.where(turned, length - end, start), np.where(turned, length - start, end)
        return (
            np.round(low + self.offset[track], DECIMALS),
            np.round(high + self.offset[track], DECIMALS),
        )

    def lines(self, track: Ints, start: Floats, end: Floats) -> Geometries:
        """Return stretches of tracks as lines, in the direction of their streets."""
        if not len(track):
            return np.empty(0, dtype=object)
        base, last = self.start_measure[track], self.measure[self.first_vertex[track + 1] - 1]
        low = base + start
        high = np.where(end < self.length[track], np.minimum(base + end, last), last)
        first_inner = np.searchsorted(self.measure, low, side="right")
        count = np.maximum(np.searchsorted(self.measure, high) - first_inner, 0) + 2
        line, step = expand(count)
        step = np.where(self.turned[track][line], count[line] - 1 - step, step)
        vertex = np.minimum(first_inner[line] - 1 + step, len(self.measure) - 1)
        measure = np.clip(self.measure[vertex], low[line], high[line])
        points = np.interp(measure, self.measure, self.vertex)
        return shapely.linestrings(as_coordinates(points), indices=line)


def tracks_of(streets: Geometries) -> Tracks:
    """Measure lines. The parts of a multiline are joined where they meet end to end."""
    if (row := first_misfit(streets, _LINE_TYPES)) is not None:
        raise InputError(
            "Feature {row} is not a line with finite coordinates. Remove it or convert it.", row=row
        )
    parts, street = _joined_parts(streets)
    length = np.round(shapely.length(parts), DECIMALS)
    parts, street, length = parts[length > 0], street[length > 0], length[length > 0]

    coordinates, track = shapely.get_coordinates(parts, return_index=True)
    vertex, first = as_points(coordinates), np.append(run_starts(track), len(track))
    turned = runs_backward(vertex, track)
    mirrored = (first[:-1] + first[1:] - 1)[track] - np.arange(len(track))
    vertex = np.where(turned[track], vertex[mirrored], vertex)
    step = np.abs(vertex - np.roll(vertex, 1))
    step[first[:-1]] = 1

    before = np.cumsum(length) - length
    offset = before - before[np.searchsorted(street, street)]
    return Tracks(street, length, offset, turned, first, vertex, np.cumsum(step))


def _joined_parts(streets: Geometries) -> tuple[Geometries, Ints]:
    """Return the connected parts in the order in which they are drawn, and the street of each."""
    several = shapely.get_num_geometries(streets) > 1
    joined = streets.copy()
    joined[several] = shapely.line_merge(streets[several])
    parts, street = shapely.get_parts(joined, return_index=True)

    # Merging sorts parts by their coordinates. A segment's middle tells where each one was.
    drawn = as_points(shapely.get_coordinates(streets[several]))
    middles, place = np.unique(drawn[:-1] + drawn[1:], return_index=True)
    moved = several[street]
    ends = (shapely.get_coordinates(shapely.get_point(parts[moved], end)) for end in (0, 1))
    rank = np.zeros(len(parts), dtype=int)
    rank[moved] = place[np.searchsorted(middles, np.add(*map(as_points, ends)))]
    return parts[np.lexsort((rank, street))], street
