"""Memberships and mixing zones, from the distances to the masses' centres."""

from __future__ import annotations

from itertools import combinations

import numpy as np

from ..arrays import Floats, Ints

_ON_CENTRE = 1e-9


def memberships(distance: Floats, influence: Floats) -> Floats:
    """Return H for (masses, samples) distances: influence / distance, scaled to sum to 1."""
    on_centre = distance <= _ON_CENTRE
    weight = influence[:, None] / np.maximum(distance, _ON_CENTRE)
    if on_centre.any():
        weight = np.where(on_centre.any(axis=0), on_centre, weight)
    return weight / weight.sum(axis=0)


def zones_of(count: int, named: tuple[int, ...]) -> list[tuple[int, ...]]:
    """Return the mass ids of each possible mixing zone: the named set, or else every pair."""
    return [tuple(sorted(set(named)))] if named else list(combinations(range(1, count + 1), 2))


def closeness(
    membership: Floats, distance: Floats, centres: Floats, named: tuple[int, ...]
) -> tuple[Ints, Floats, Floats]:
    """Return each sample's possible zone, from 1, and the least α and β that put it in there."""
    count, samples = membership.shape
    apart = np.maximum(np.linalg.norm(centres[:, None] - centres, axis=2), _ON_CENTRE)
    if named or count == 2:
        alpha, beta = np.zeros((2, samples))
        for m, n in combinations([number - 1 for number in zones_of(count, named)[0]], 2):
            alpha = np.maximum(alpha, np.abs(membership[m] - membership[n]))
            beta = np.maximum(beta, (distance[m] + distance[n]) / apart[m, n] - 1)
        return np.ones(samples, dtype=np.int64), alpha, beta

    best, second = np.full((2, samples), -1.0)
    first, other = np.zeros((2, samples), dtype=np.int64)
    for mass, share in enumerate(membership):
        leads = share > best
        other = np.where(leads, first, np.where(share > second, mass, other))
        first[leads] = mass
        best, second = np.maximum(best, share), np.maximum(second, np.minimum(best, share))
    zone = np.zeros((count, count), dtype=np.int64)
    zone[np.triu_indices(count, 1)] = np.arange(1, count * (count - 1) // 2 + 1)
    sample, pair = np.arange(samples), first * count + other
    way = distance.take(first * samples + sample) + distance.take(other * samples + sample)
    return (zone + zone.T).take(pair), best - second, way / apart.take(pair) - 1
