"""The default method: split by likelihood, label afterwards, and dissolve equal neighbours."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from ...arrays import Floats, group_mean, group_sum, ratio
from .borders import refine_borders
from .evidence import evidence
from .labels import Labelled, Labels, robust_labels
from .profile import Profile, Stretches
from .settings import Thresholds
from .tree import SHORTEST_ZONE, cut, prune

# A run this long without POIs has no data. Chance alone leaves such runs on a street with a POI
# every 20 to 50 m, so there it must also be twelve usual gaps long, or the surest length.
_SHORTEST_VOID, _SUREST_VOID = 200.0, 400.0
_VOID_IN_GAPS, _WIDEST_USUAL_GAP = 12, 50.0
# How far a POI speaks for the street beside a void.
_MARGIN = 25.0
# The evidence that each zone must add, and that a street's zones must add together before it is
# split at all, both times ln(the street's POIs).
_ZONE_PRICE, _SPLIT_PRICE = 0.25, 1.25
_PASSES = 2


def robust_zones(profile: Profile, rules: Thresholds) -> Labelled:
    """Zone every track."""
    scaled = _with_effective_weights(profile)
    leaves = _leaves(profile, _populated(profile), rules.unit_length)
    log_count = np.log(np.maximum(np.bincount(profile.track, minlength=len(profile.length)), 1))
    price = _ZONE_PRICE * log_count
    if rules.k is None:
        zones = prune(scaled, leaves, price)
        for _ in range(_PASSES):
            zones = prune(scaled, refine_borders(scaled, zones), price)
        zones = _only_clear_splits(scaled, zones, log_count)
    else:
        zones = refine_borders(scaled, cut(scaled, leaves, rules.k))
    zones = refine_borders(scaled, zones)

    zones = profile.covering(np.tile(zones.track, 2), np.concatenate([zones.start, zones.end]))
    zones, labels = _dissolved(profile, zones, rules)
    units, zone = profile.equal_units(zones, rules.unit_length)
    return Labelled(units, zone, labels, np.zeros(len(units), dtype=bool))


def _dissolved(profile: Profile, zones: Stretches, rules: Thresholds) -> tuple[Stretches, Labels]:
    """Join neighbours with one label, and label the joined zones anew, until all differ."""

    def label(some: Stretches) -> Labels:
        units, zone = profile.equal_units(some, rules.unit_length)
        return robust_labels(profile.masses(some), profile.counts(units), zone, rules)

    labels = label(zones)
    while True:
        same = (labels.kind == np.roll(labels.kind, 1)) & zones.follows()
        same &= (labels.named == np.roll(labels.named, 1, axis=0)).all(axis=1)
        if not same.any():
            return zones, labels
        zones, grown = zones.joined(~same), np.roll(same, -1)[~same]
        labels = Labels(*(column[~same] for column in vars(labels).values()))
        for name, column in vars(label(zones[grown])).items():
            getattr(labels, name)[grown] = column


def _only_clear_splits(profile: Profile, zones: Stretches, log_count: Floats) -> Stretches:
    """Leave whole each run of zones that chance could have made."""
    leads = ~zones.follows()
    run, wholes = np.cumsum(leads) - 1, zones.joined(leads)
    gain = group_sum(run, evidence(profile.masses(zones))) - evidence(profile.masses(wholes))
    price = (_SPLIT_PRICE + _ZONE_PRICE * (np.bincount(run) - 1)) * log_count[wholes.track]
    return zones.joined(leads | (gain >= price)[run])


def _with_effective_weights(profile: Profile) -> Profile:
    """Scale each track's weights to sum to the number of POIs that they are worth (Kish)."""
    sums = (group_sum(profile.track, profile.weight**power) for power in (1, 2))
    return replace(profile, weight=profile.weight * ratio(*sums)[profile.track])


def _populated(profile: Profile) -> Stretches:
    """Return the stretches between voids."""
    track, position, length = profile.track, profile.position, profile.length[profile.track]
    opens = np.append(True, track[1:] != track[:-1])[: len(track)]
    gap_before = np.where(opens, position, position - np.roll(position, 1))
    usual = group_mean(track, np.minimum(gap_before, _SHORTEST_VOID))[track]
    void = np.clip(
        _VOID_IN_GAPS * usual * (usual < _WIDEST_USUAL_GAP), _SHORTEST_VOID, _SUREST_VOID
    )

    leads = opens | (gap_before >= void)
    first, last = np.flatnonzero(leads), np.flatnonzero(np.roll(leads, -1))
    low, high, length = position[first], position[last], length[first]
    margin = np.maximum((SHORTEST_ZONE - (high - low)) / 2, _MARGIN)
    from_start = opens[first] & (low < void[first])
    to_end = np.roll(opens, -1)[last] & (length - high < void[first])
    start, end = np.where(from_start, 0, low - margin), np.where(to_end, length, high + margin)
    end = np.where(from_start, np.clip(end, SHORTEST_ZONE, length), end)
    start = np.where(to_end, np.clip(length - SHORTEST_ZONE, 0, start), start)
    return profile.stretches(track[first], start, end)


def _leaves(profile: Profile, populated: Stretches, unit_length: float) -> Stretches:
    """Cut the stretches into units. An empty unit says nothing, so it joins the one before it."""
    units, _ = profile.equal_units(populated, unit_length)
    return units.joined((units.count > 0) | ~units.follows())
