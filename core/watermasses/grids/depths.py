"""Values at a depth in metres, from fixed or terrain-following levels. Depth is positive down."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache

import numpy as np

from ...arrays import Bools, Floats
from ...errors import InputError

# A top level this shallow stands for the surface, as the 0.49 m of many models does.
_SURFACE_LAYER = 10.0
# Single precision, and depths copied from a listing, miss a level by this share at most.
_SAME_DEPTH = 1e-5
_STANDARD_DEPTHS = (
    10,
    20,
    30,
    50,
    75,
    100,
    125,
    150,
    200,
    250,
    300,
    *range(400, 1500, 100),
    *range(1500, 11_000, 500),
)


def choose_depths(levels: Sequence[float], depth: float | None, to: float | None) -> list[float]:
    """Return one depth, or the levels within a range. Either sign is taken as downward.

    >>> choose_depths([0.5, 10, 20, 50], 0, None), choose_depths([0.5, 10, 20, 50], -5, -30)
    ([0.5], [10, 20])
    """
    top, bottom = min(levels), max(levels)
    if to is None:
        wanted = top if depth is None else abs(depth)
        wanted = max(wanted, top) if top <= _SURFACE_LAYER else wanted
        nearest = min(levels, key=lambda level: abs(level - wanted))
        wanted = nearest if abs(nearest - wanted) <= _SAME_DEPTH * wanted else wanted
        _check_depth(wanted, top, bottom)
        return [wanted]
    upper, lower = sorted((abs(depth or 0), abs(to)))
    within = [
        level for level in levels if upper * (1 - _SAME_DEPTH) <= level <= lower * (1 + _SAME_DEPTH)
    ]
    if not within:
        raise InputError(
            "No level lies from {upper:g} to {lower:g} m. The levels are at: {levels}.",
            upper=upper,
            lower=lower,
            levels=", ".join(f"{level:g}" for level in sorted(levels)),
        )
    return sorted(within)


def choose_terrain_depths(deepest: float, depth: float | None, to: float | None) -> list[float]:
    """Return one depth, or a range's ends and the standard depths between, above the sea bed."""
    upper, lower = sorted((abs(depth or 0), abs((depth or 0) if to is None else to)))
    _check_depth(upper, 0, deepest)
    between = (level for level in _STANDARD_DEPTHS if upper < level < lower)
    return sorted(level for level in {upper, *between, lower} if level <= deepest)


def _check_depth(depth: float, top: float, bottom: float) -> None:
    if not top <= depth <= bottom:
        raise InputError(
            "The depth of {depth:g} m is out of range: the data runs from {top:g} to {bottom:g} m.",
            depth=depth,
            top=top,
            bottom=bottom,
        )


def s_level_depth(
    form: int, s: float, stretched: float, critical: float, *, bed: Floats, surface: Floats | float
) -> Floats:
    """Return a level's depth below mean sea level, by CF's ocean s-coordinate of form 1 or 2.

    A plain σ-coordinate is either form with ``stretched`` equal to ``s``.
    """
    if form == 1:
        at_rest = critical * s + (bed - critical) * stretched
        return -(at_rest + surface * (1 + at_rest / bed))
    return -(surface + (surface + bed) * (critical * s + bed * stretched) / (critical + bed))


def stretching(s: Floats, surface_control: float, bottom_control: float) -> Floats:
    """Return Song and Haidvogel's C(s), for files that give its two parameters instead."""
    a, b = max(surface_control, 1e-6), bottom_control
    return (1 - b) * np.sinh(a * s) / np.sinh(a) + b * (
        np.tanh(a * (s + 0.5)) / np.tanh(a / 2) - 1
    ) / 2


def at_depth(
    depth: float, levels: Iterable[tuple[int, Floats | float]], read: Callable[[int], Floats]
) -> Floats:
    """Interpolate between the two levels around a depth, reading only those that are needed.

    ``levels`` gives each one's index and depth, from the top down. If either of the two has no
    value, nor has the result. Above the top level and below the last, those levels' values hold.
    """
    read, remaining = lru_cache(maxsize=2)(read), iter(levels)
    upper, upper_depth = next(remaining)
    result = _with_level(np.array(np.nan), np.greater_equal(upper_depth, depth), read, upper)
    for lower, lower_depth in remaining:
        if np.any(between := (upper_depth < depth) & (depth < lower_depth)):
            share = (depth - upper_depth) / np.where(between, lower_depth - upper_depth, 1)
            result = np.where(between, read(upper) * (1 - share) + read(lower) * share, result)
        result = _with_level(result, np.equal(lower_depth, depth), read, lower)
        upper, upper_depth = lower, lower_depth
    return _with_level(result, ~np.greater_equal(upper_depth, depth), read, upper)


def _with_level(result: Floats, where: Bools, read: Callable[[int], Floats], level: int) -> Floats:
    if where.all():
        return read(level)
    return np.where(where, read(level), result) if where.any() else result
