"""The one direction in which a line is worked on, however it is drawn."""

from __future__ import annotations

import numpy as np

from ..arrays import Bools, Floats, Ints, Points, cross, group_sum, run_starts

# East is tilted a little, so that a street due north does not flip with the projection.
_TILT = 0.137


def swept_area(points: Points, line: Ints) -> Floats:
    """Return the signed area between each line and its chord. ``line`` numbers the points'."""
    local = points - points[run_starts(line)][line]
    return group_sum(line, cross(local, np.roll(local, -1))) / 2


def runs_backward(points: Points, line: Ints) -> Bools:
    """Tell which lines start at their eastern end, or are clockwise rings."""
    first = run_starts(line)
    chord = np.round(points[first + np.bincount(line) - 1] - points[first], 2)
    return np.where(chord == 0, swept_area(points, line), chord.real + _TILT * chord.imag) < 0
