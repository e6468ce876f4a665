"""The functions along some tracks, and stretches of those tracks."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ...arrays import Bools, Floats, Ints, expand


@dataclass(frozen=True)
class Stretches:
    """Parts of tracks, in order. Each holds the stops from ``first`` up to ``last``, exclusive."""

    track: Ints
    start: Floats
    end: Floats
    first: Ints
    last: Ints

    def __len__(self) -> int:
        return len(self.track)

    def __getitem__(self, index: Ints | Bools) -> Stretches:
        return Stretches(*(column[index] for column in vars(self).values()))

    @property
    def length(self) -> Floats:
        """Each stretch's length."""
        return self.end - self.start

    @property
    def count(self) -> Ints:
        """The number of stops in each."""
        return self.last - self.first

    def spanning(self, left: Ints, right: Ints) -> Stretches:
        """Return the stretches from the start of each ``left`` to the end of its ``right``."""
        return Stretches(
            self.track[left], self.start[left], self.end[right], self.first[left], self.last[right]
        )

    def joined(self, leads: Bools) -> Stretches:
        """Join each stretch that does not lead to the one before it."""
        return self.spanning(np.flatnonzero(leads), np.flatnonzero(np.roll(leads, -1)))

    def follows(self) -> Bools:
        """Tell whether each stretch begins where the one before it ends."""
        follows = (self.track == np.roll(self.track, 1)) & (self.start == np.roll(self.end, 1))
        follows[:1] = False
        return follows


@dataclass(frozen=True)
class Profile:
    """Stops in order along tracks. All but ``length`` have a value for each stop."""

    length: Floats
    track: Ints
    position: Floats
    function: Ints
    weight: Floats
    functions: int

    def part(self, tracks: slice) -> Profile:
        """Return the profile of some of the tracks, numbered from 0."""
        stops = slice(*np.searchsorted(self.track, [tracks.start, tracks.stop]))
        return Profile(
            self.length[tracks],
            self.track[stops] - tracks.start,
            self.position[stops],
            self.function[stops],
            self.weight[stops],
            self.functions,
        )

    def stretches(self, track: Ints, start: Floats, end: Floats) -> Stretches:
        """Return stretches with their stops. A stop on a border belongs to the later one."""
        base = self._base[track]
        past_end = end + (end >= self.length[track]) / 2
        first, last = (np.searchsorted(self._measure, base + at) for at in (start, past_end))
        return Stretches(track, start, end, first, last)

    def covering(self, track: Ints, start: Floats) -> Stretches:
        """Cut all tracks at the given places, which may be in any order and repeat."""
        track = np.concatenate([track, np.arange(len(self.length))])
        start = np.concatenate([start, np.zeros(len(self.length))])
        inside = start < self.length[track]
        _, order = np.unique(self._base[track[inside]] + start[inside], return_index=True)
        track, start = track[inside][order], start[inside][order]
        continued = np.append(track[1:] == track[:-1], False)
        end = np.where(continued, np.roll(start, -1), self.length[track])
        return self.stretches(track, start, end)

    def equal_units(self, zones: Stretches, unit_length: float) -> tuple[Stretches, Ints]:
        """Cut each zone into equal units of about a length; also return each unit's zone."""
        parts = np.maximum(np.round(zones.length / unit_length), 1).astype(int)
        zone, step = expand(parts)
        start = zones.start[zone] + (zones.length / parts)[zone] * step
        track, closes = zones.track[zone], np.cumsum(parts) - 1
        first = np.searchsorted(self._measure, self._base[track] + start)
        end, last = np.roll(start, -1), np.roll(first, -1)
        end[closes], last[closes] = zones.end, zones.last
        return Stretches(track, start, end, first, last), zone

    def counts(self, stretches: Stretches) -> Floats:
        """Return the (stretches, functions) numbers of stops."""
        return _sums(self._counts, stretches)

    def masses(self, stretches: Stretches) -> Floats:
        """Return the (stretches, functions) sums of weights."""
        return _sums(self._masses, stretches)

    @cached_property
    def _base(self) -> Floats:
        spans = np.ceil(self.length) + 1
        return np.cumsum(spans) - spans

    @cached_property
    def _measure(self) -> Floats:
        return self._base[self.track] + self.position

    @cached_property
    def _counts(self) -> Floats:
        return self._running_sums(np.ones(len(self.weight)))

    @cached_property
    def _masses(self) -> Floats:
        return self._counts if (self.weight == 1).all() else self._running_sums(self.weight)

    def _running_sums(self, values: Floats) -> Floats:
        table = np.zeros((len(values) + 1, self.functions))
        table[np.arange(1, len(table)), self.function] = values
        return np.cumsum(table, axis=0, out=table)


def _sums(running: Floats, stretches: Stretches) -> Floats:
    return running.take(stretches.last, axis=0) - running.take(stretches.first, axis=0)
