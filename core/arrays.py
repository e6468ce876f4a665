"""Array types, and operations on ragged and planar data that numpy lacks."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from .work import Work

Record = TypeVar("Record")

Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.signedinteger[Any]]
Bools = NDArray[np.bool_]
Texts = NDArray[np.object_]
Geometries = NDArray[np.object_]
"""Shapely geometries, with None for a row that has none."""
Points = NDArray[np.complexfloating[Any, Any]]
"""Points or vectors of the plane, as x + iy."""


def as_points(coordinates: Floats) -> Points:
    """View an (n, 2) array as points."""
    return np.ascontiguousarray(coordinates, dtype=float).view(complex)[:, 0]


def as_coordinates(points: Points) -> Floats:
    """View points as an (n, 2) array."""
    return np.ascontiguousarray(points).view(float).reshape(-1, 2)


def dot(first: Points, second: Points) -> Floats:
    """Return the dot products."""
    return first.real * second.real + first.imag * second.imag


def cross(first: Points, second: Points) -> Floats:
    """Return the cross products, positive where ``second`` points to the left of ``first``."""
    return first.real * second.imag - first.imag * second.real


def ratio(numerator: Floats | Ints, denominator: Floats | Ints, *, empty: float = 0.0) -> Floats:
    """Divide, giving ``empty`` where the denominator is zero."""
    result = np.full(np.broadcast(numerator, denominator).shape, empty)
    np.divide(numerator, denominator, out=result, where=denominator != 0)
    return result


def expand(counts: Ints) -> tuple[Ints, Ints]:
    """Repeat each index by its count, and number the repeats.

    >>> [part.tolist() for part in expand(np.array([2, 0, 3]))]
    [[0, 0, 2, 2, 2], [0, 1, 0, 1, 2]]
    """
    index = np.repeat(np.arange(len(counts)), counts)
    return index, np.arange(len(index)) - (np.cumsum(counts) - counts)[index]


def run_starts(values: NDArray[Any]) -> Ints:
    """Return where each run of equal values starts."""
    is_start = np.ones(len(values), dtype=bool)
    is_start[1:] = values[1:] != values[:-1]
    return np.flatnonzero(is_start)


def run_positions(values: NDArray[Any]) -> Ints:
    """Return each value's position within its run of equal values."""
    starts = run_starts(values)
    return np.arange(len(values)) - np.repeat(starts, np.diff(starts, append=len(values)))


def group_sum(group: Ints, values: Floats | Ints | Bools, count: int = 0) -> Floats:
    """Sum the values of each group, for at least ``count`` groups."""
    return np.bincount(group, values, minlength=count).astype(float, copy=False)


def group_mean(group: Ints, values: Floats | Ints | Bools, count: int = 0) -> Floats:
    """Average the values of each group, for at least ``count``; an empty group gives NaN."""
    sizes = np.bincount(group, minlength=count)
    return ratio(group_sum(group, values, count), sizes, empty=np.nan)


def point_sums(group: Ints, points: Points, count: int = 0) -> Points:
    """Sum the points of each group, for at least ``count`` groups."""
    sums = [group_sum(group, axis, count) for axis in (points.real, points.imag)]
    return as_points(np.column_stack(sums))


def group_max(group: Ints, values: Floats, count: int) -> Floats:
    """Return the greatest value of each of ``count`` groups; an empty one gives minus infinity."""
    return -group_min(group, -values, count)


def group_min(group: Ints, values: Floats, count: int) -> Floats:
    """Return the least value of each of ``count`` groups; an empty group gives infinity."""
    least = np.full(count, np.inf)
    np.minimum.at(least, group, values)
    return least


def group_argmax(group: Ints, values: Floats | Ints) -> Ints:
    """Return the position of the first greatest value of each group present, in group order."""
    order = np.lexsort((-values, group))
    return order[run_starts(group[order])]


def number_by_appearance(labels: Ints) -> Ints:
    """Renumber labels from 0, in the order in which they first appear."""
    _, first, inverse = np.unique(labels, return_index=True, return_inverse=True)
    return np.argsort(np.argsort(first))[inverse]


def scramble(values: Ints) -> NDArray[np.uint64]:
    """Hash integers, for an order that looks random and is the same on every machine."""
    mixed = values.astype(np.uint64) * np.uint64(0x9E3779B97F4A7C15)
    mixed ^= mixed >> np.uint64(32)
    return mixed * np.uint64(0xBF58476D1CE4E5B9)


def whole_runs(values: NDArray[Any], size: int) -> list[slice]:
    """Cut items into pieces of about a size, never within a run of equal values."""
    starts = run_starts(values)
    cuts = [*starts[run_starts(starts // size)].tolist(), len(values)]
    return [slice(*ends) for ends in pairwise(cuts)]


def concatenated(parts: Sequence[Record], work: Work | None = None) -> Record:
    """Join dataclasses whose fields are all arrays, field by field."""
    columns = []
    for column in zip(*(vars(part).values() for part in parts), strict=True):
        (work or Work()).report(1)
        columns.append(np.concatenate(column))
    return type(parts[0])(*columns)
