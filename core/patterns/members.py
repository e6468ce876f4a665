"""Which buildings form which group."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..arrays import Geometries, Ints
from ..errors import InputError
from ..footprints import rows_with_area
from .features.graphs import FEWEST_BUILDINGS


@dataclass(frozen=True)
class Members:
    """The input's ``rows`` that are in a group of three or more, sorted by group."""

    rows: Ints
    group: Ints
    """From 0, in the order in which the groups first appear."""
    keys: list[object]
    """What the caller calls each group."""


def members_of(buildings: Geometries, groups: Sequence[object]) -> Members:
    """Sort buildings into groups. A building with no polygon or no group is left out."""
    if len(groups) != len(buildings):
        raise InputError("Each of {count} buildings needs one group.", count=len(buildings))
    rows = rows_with_area(buildings)
    numbers: dict[object, int] = {}
    group = np.array(
        [-1 if is_blank(key) else numbers.setdefault(key, len(numbers)) for key in groups],
        dtype=np.int64,
    )[rows]
    rows, group = rows[group >= 0], group[group >= 0]
    large = np.bincount(group, minlength=len(numbers)) >= FEWEST_BUILDINGS
    order = np.argsort(group, kind="stable")
    order = order[large[group[order]]]
    keys = [key for key, is_large in zip(numbers, large.tolist(), strict=True) if is_large]
    return Members(rows[order], (np.cumsum(large) - 1)[group[order]], keys)


def is_blank(value: object) -> bool:
    """Tell whether a cell is None, NaN or only spaces."""
    return value is None or value != value or (isinstance(value, str) and not value.strip())  # noqa: PLR0124
