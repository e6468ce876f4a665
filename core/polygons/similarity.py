"""Similarities that both methods measure alike, from 0 to 1."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..arrays import Floats, Ints, ratio
from ..footprints import Footprints

# Polygons turned by this much against each other have nothing in common.
_UNLIKE_ANGLE = np.radians(30)
# A rectangle twice as long as wide has a clear axis: its walls' second moment is a third.
_CLEAR_MOMENT = 1 / 3


def smaller_over_larger(values: Floats, first: Ints, second: Ints) -> Floats:
    """Return the ratio of each pair's positive values."""
    one, other = values[first], values[second]
    return np.minimum(one, other) / np.maximum(one, other)


def orientation_similarity(footprints: Footprints, first: Ints, second: Ints) -> Floats:
    """Compare the directions of long axes and of walls. A round polygon is like any other."""
    difference = np.zeros(len(first))
    for symmetry in (2, 4):
        moment = footprints.wall_moment(symmetry)
        clarity = np.minimum(np.abs(moment) / _CLEAR_MOMENT, 1)
        angle = np.abs(np.angle(moment[first] * moment[second].conj())) / symmetry
        turned = np.minimum(angle / _UNLIKE_ANGLE, 1) * np.minimum(clarity[first], clarity[second])
        difference = np.maximum(difference, turned)
    return 1 - difference


def attribute_similarity(columns: Sequence[NDArray[Any]], first: Ints, second: Ints) -> Floats:
    """Average the likeness of each pair over the columns. A missing value parts no pair."""
    total, known = np.zeros(len(first)), np.zeros(len(first))
    for column in columns:
        compare = _numbers_alike if column.dtype.kind in "iuf" else _categories_alike
        likeness = compare(column, first, second)
        total += np.nan_to_num(likeness)
        known += ~np.isnan(likeness)
    return ratio(total, known, empty=1.0)


def _numbers_alike(column: NDArray[Any], first: Ints, second: Ints) -> Floats:
    """Give one half to a difference of half the usual distance from the median."""
    values = np.where(np.isfinite(column), column, np.nan)
    known = values[~np.isnan(values)]
    deviations = np.abs(known - np.median(known)) if len(known) else known
    spread = np.median(deviations[deviations > 0]) if deviations.any() else 1.0
    likeness: Floats = 1 / (1 + (2 * (values[first] - values[second]) / spread) ** 2)
    return likeness


def _categories_alike(column: NDArray[Any], first: Ints, second: Ints) -> Floats:
    names = ["" if value is None else str(value).strip().casefold() for value in column.tolist()]
    codes = {name: float(code) for code, name in enumerate(dict.fromkeys(names))} | {"": np.nan}
    code = np.array([codes[name] for name in names])
    return 1 - np.sign(np.abs(code[first] - code[second]))
