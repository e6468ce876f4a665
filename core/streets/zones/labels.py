"""Whether a zone is single, mixed or diverse, and in which functions."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from ...arrays import Bools, Floats, Ints, ratio, run_starts
from .gini import hierarchical_gini
from .profile import Stretches
from .settings import Thresholds

KINDS = ("single", "mixed", "diverse", "no_data")
SINGLE, MIXED, DIVERSE, NO_DATA = range(len(KINDS))

FEWEST_POIS = 5
_MOST_IN_A_MIX = 3
_LEAST_SHARE_IN_A_MIX = 0.2
# Shares are compared with this slack, since 0.4 − 0.3 is above 0.1 in floating point.
_SLACK = 1e-9


@dataclass(frozen=True)
class Labels:
    """One row for each zone."""

    kind: Ints
    named: Bools
    """The (zones, functions) in the label."""
    gini: Floats
    """Over the functions of a possible mix, or else over all of them."""
    evenness: Floats


@dataclass(frozen=True)
class Labelled:
    """Units that cover some tracks, the zone of each, and the zones' labels."""

    units: Stretches
    zone: Ints
    labels: Labels
    isolated: Bools
    """The units that took no part in choosing the zones."""


def robust_labels(masses: Floats, unit_counts: Floats, zone: Ints, rules: Thresholds) -> Labels:
    """Label zones. One that fits no rule is tried again without functions that have one POI."""
    counts = np.add.reduceat(unit_counts, run_starts(zone))
    share = _shares(masses)
    single, mix = _robust_rules(share, rules)
    repeated = counts > 1
    again = ~single & ~mix.any(axis=1) & ((counts * repeated).sum(axis=1) >= FEWEST_POIS)
    share[again] = _shares((masses * repeated)[again])
    single[again], mix[again] = _robust_rules(share[again], rules)

    candidate = mix.any(axis=1)
    gini, evenness = hierarchical_gini(unit_counts * (mix | ~candidate[:, None])[zone], zone)
    few = counts.sum(axis=1) < FEWEST_POIS
    kind = _kinds(few, single, candidate & (evenness >= rules.beta - _SLACK))
    return Labels(kind, _named(kind, share, mix), gini, evenness)


def _robust_rules(share: Floats, rules: Thresholds) -> tuple[Bools, Bools]:
    """Return the single zones, and for the others any mix: up to three shares, from the largest."""
    top = share.max(axis=1, keepdims=True)
    single = (top[:, 0] >= rules.theta - _SLACK) & _has_one_leader(share)
    mix = share >= np.maximum(top - rules.alpha, _LEAST_SHARE_IN_A_MIX) - _SLACK
    mix &= np.argsort(np.argsort(-share, axis=1, kind="stable"), axis=1) < _MOST_IN_A_MIX
    enough = (mix.sum(axis=1) > 1) & ((share * mix).sum(axis=1) >= rules.theta - _SLACK)
    return single, mix & (enough & ~single)[:, None]


def published_labels(masses: Floats, unit_counts: Floats, zone: Ints, rules: Thresholds) -> Labels:
    """Label zones by the paper's definitions 3 and 5."""
    share = _shares(masses)
    single = (share.max(axis=1) > rules.theta + _SLACK) & _has_one_leader(share)
    mix = mixed_candidates(share, rules.theta, rules.alpha)
    candidate = ~single & mix.any(axis=1)
    gini, evenness = hierarchical_gini(unit_counts * (mix | ~candidate[:, None])[zone], zone)
    kind = _kinds(~share.any(axis=1), single, candidate & (gini >= rules.beta - _SLACK))
    return Labels(kind, _named(kind, share, mix), gini, evenness)


def mixed_candidates(share: Floats, theta: float, alpha: float) -> Bools:
    """Return the set with the greatest sum of two or more shares within α, if that reaches θ."""
    best, best_sum = np.zeros(share.shape, dtype=bool), np.full(len(share), theta - _SLACK)
    for top in -np.sort(-share, axis=1).T[:, :, None]:
        window = (share > 0) & (share <= top + _SLACK) & (share >= top - alpha - _SLACK)
        total = (share * window).sum(axis=1)
        better = (window.sum(axis=1) > 1) & (total > best_sum)
        best[better], best_sum[better] = window[better], total[better] + _SLACK
    return best


def _shares(masses: Floats) -> Floats:
    return ratio(masses, masses.sum(axis=1, keepdims=True))


def _has_one_leader(share: Floats) -> Bools:
    return (share >= share.max(axis=1, keepdims=True) - _SLACK).sum(axis=1) == 1


def _kinds(no_data: Bools, single: Bools, mixed: Bools) -> Ints:
    return np.select([no_data, single, mixed], [NO_DATA, SINGLE, MIXED], DIVERSE)


def _named(kind: Ints, share: Floats, mix: Bools) -> Bools:
    leader = share == share.max(axis=1, keepdims=True)
    return (leader & (kind == SINGLE)[:, None]) | (mix & (kind == MIXED)[:, None])
