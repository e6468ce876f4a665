"""Borders between zones, placed between single POIs and so finer than the units."""

from __future__ import annotations

import numpy as np

from ...arrays import Ints, expand, run_positions
from .evidence import PRIOR
from .labels import FEWEST_POIS
from .profile import Profile, Stretches
from .tracks import DECIMALS
from .tree import SHORTEST_ZONE


def refine_borders(profile: Profile, zones: Stretches) -> Stretches:
    """Move each border to the median of where it could be, given the shares on its two sides."""
    follows = zones.follows()
    is_odd = run_positions(np.cumsum(~follows)) % 2 == 1
    # Every other border at a time, so that no zone is trimmed from both ends at once.
    for right in (np.flatnonzero(follows & is_odd), np.flatnonzero(follows & ~is_odd)):
        if len(right):
            zones = _move(profile, zones, right)
    return zones


def _move(profile: Profile, zones: Stretches, right: Ints) -> Stretches:
    before, after = zones[right - 1], zones[right]
    log_shares = []
    for side in (before, after):
        masses = profile.masses(side) + PRIOR
        log_shares.append(np.log(masses / masses.sum(axis=1, keepdims=True)))

    # A candidate is the gap after a stop, as far as it leaves both zones viable.
    count = after.last - before.first - 1
    border, step = expand(count)
    stop, first = before.first[border] + step, np.cumsum(count) - count
    low = np.maximum(profile.position[stop], before.start[border] + SHORTEST_ZONE)
    high = np.minimum(profile.position[stop + 1], after.end[border] - SHORTEST_ZONE)
    allowed = (high > low) & (step >= FEWEST_POIS - 1) & (step <= count[border] - FEWEST_POIS)
    pull = (log_shares[0] - log_shares[1])[border, profile.function[stop]] * profile.weight[stop]
    score = np.cumsum(pull)
    score = np.where(allowed, score - score[first][border], -1e300)
    odds = np.exp(score - np.maximum.reduceat(score, first)[border]) * (high - low) * allowed

    total = np.add.reduceat(odds, first)
    movable = total > 0
    running = np.cumsum(odds)
    half = (running[first] - odds[first] + total / 2)[movable]
    gap = np.searchsorted(running, half)
    place = high[gap] - (running[gap] - half) / odds[gap] * (high - low)[gap]

    start, end = zones.start.copy(), zones.end.copy()
    start[right[movable]] = end[right[movable] - 1] = np.round(place, DECIMALS - 2)
    return profile.stretches(zones.track, start, end)
