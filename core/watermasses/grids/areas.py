"""The areas of masses and mixing zones through time, summed block by block."""

from __future__ import annotations

import numpy as np

from ...arrays import Floats, Ints, group_sum
from ..model import MassModel, Prediction
from ..optimizing import THRESHOLDS, MixingChoice, check_event, mixing_areas, optimize_mixing
from .timeline import Timeline


class Areas:
    """The area of each mass and of each possible zone, as (planes, ids) arrays."""

    def __init__(self, planes: int, model: MassModel) -> None:
        self.masses = np.zeros((planes, model.k))
        self.zones = np.zeros((planes, len(model.zone_names)))

    def add(self, plane: int, found: Prediction, area: Floats) -> None:
        """Count some cells of a plane, which is one level at one time."""
        for table, ids in ((self.masses, found.mass_id), (self.zones, found.zone)):
            table[plane] += group_sum(ids, area, table.shape[1] + 1)[1:]

    @property
    def present_zones(self) -> Ints:
        """The ids of the zones that ever occur."""
        return np.flatnonzero(self.zones.any(axis=0)) + 1


class Sweep:
    """The mixing area at each step for every α and β, and the area of the sea."""

    def __init__(self, steps: int) -> None:
        self.mixing = np.zeros((steps, len(THRESHOLDS), len(THRESHOLDS)))
        self.sea = np.zeros(steps)

    def add(self, step: int, found: Prediction, area: Floats) -> None:
        """Count some cells of a step."""
        self.mixing[step] += mixing_areas(found, area)
        self.sea[step] += area[found.mass_id > 0].sum()

    def choose(self, first: int, last: int) -> MixingChoice:
        """Choose α and β for an event. A step with no data is left out, not taken as no mixing."""
        has_data = self.sea > 0
        before, until_end = int(has_data[:first].sum()), int(has_data[: last + 1].sum())
        sea = float(self.sea[has_data].mean())
        return optimize_mixing(self.mixing[has_data], sea, before, until_end - 1)


def event_within(timeline: Timeline, steps: range, start: str, end: str) -> tuple[int, int]:
    """Return an event's first and last places among some steps, with some left on either side."""
    # Too few steps is the better reason to give, whatever dates were typed.
    check_event(len(steps), 1, 1)
    event = timeline.between(start, end)
    first, last = event[0] - steps.start, event[-1] - steps.start
    check_event(len(steps), first, last)
    return first, last
