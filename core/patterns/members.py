"""Which buildings form which group."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import shapely

from ..arrays import Geometries, Ints
from ..errors import InputError
from ..footprints import rows_with_area
from ..work import Work
from .features.graphs import FEWEST_BUILDINGS


@dataclass(frozen=True)
class Members:
    """The input's ``rows`` that are in a group of three or more, sorted by group."""

    rows: Ints
    group: Ints
    """From 0, in the order in which the groups first appear."""
    keys: list[object]
    """What the caller calls each group."""
    place: Ints
    """For each row of the input, its place in ``rows`` or its original's; -1 for none."""


def members_of(buildings: Geometries, groups: Sequence[object], work: Work) -> Members:
    """Sort buildings into groups. A building with no polygon or no group is left out.

    Copies of a building count once: stacked, they would make a row look like a grid.
    """
    if len(groups) != len(buildings):
        raise InputError("Each of {count} buildings needs one group.", count=len(buildings))
    rows = rows_with_area(buildings)
    work.report(0.3)
    numbers: dict[object, int] = {}
    group = np.array(
        [-1 if is_blank(key) else numbers.setdefault(key, len(numbers)) for key in groups],
        dtype=np.int64,
    )[rows]
    rows, group = rows[group >= 0], group[group >= 0]
    work.report(0.6)
    original = _originals(buildings[rows], group)
    work.report(0.9)
    is_copy = original != np.arange(len(rows))
    copies, copied = rows[is_copy], rows[original[is_copy]]
    rows, group = rows[~is_copy], group[~is_copy]

    large = np.bincount(group, minlength=len(numbers)) >= FEWEST_BUILDINGS
    order = np.argsort(group, kind="stable")
    order = order[large[group[order]]]
    keys = [key for key, is_large in zip(numbers, large.tolist(), strict=True) if is_large]
    place = np.full(len(buildings), -1)
    place[rows[order]] = np.arange(len(order))
    place[copies] = place[copied]
    return Members(rows[order], (np.cumsum(large) - 1)[group[order]], keys, place)


def _originals(polygons: Geometries, group: Ints) -> Ints:
    """Return, for each polygon, the first one of its group that has the same corners."""
    # Only the few with the same bounds can be copies. Any odd mix of the bounds finds those.
    mix = (shapely.bounds(polygons) * np.sqrt([2, 3, 5, 7])).sum(axis=1)
    _, kind, count = np.unique(mix, return_inverse=True, return_counts=True)
    suspects = np.flatnonzero(count[kind] > 1)
    corners = shapely.to_wkb(shapely.normalize(polygons[suspects]), output_dimension=2)
    first: dict[tuple[int, bytes], int] = {}
    original = np.arange(len(polygons))
    original[suspects] = [
        first.setdefault(key, index)
        for index, key in zip(
            suspects.tolist(), zip(group[suspects].tolist(), corners, strict=True), strict=True
        )
    ]
    return original


def is_blank(value: object) -> bool:
    """Tell whether a cell is None, NaN or only spaces."""
    return value is None or value != value or (isinstance(value, str) and not value.strip())  # noqa: PLR0124
