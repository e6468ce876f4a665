"""The paper's silhouette for ordered data, which compares a zone only with those beside it."""

from __future__ import annotations

import numpy as np

from ...arrays import Floats, Ints, group_mean, group_sum, ratio, run_starts


def adjacent_silhouettes(masses: Floats, zone: Ints, track: Ints) -> Floats:
    """Return each zone's mean of (b − a) / max(a, b) over its units (equation 2).

    a is a unit's mean cosine distance to the rest of its zone, and b to the nearer adjacent zone.
    Empty units are left out, a zone of one unit scores 0, and one with no neighbour NaN.
    """
    starts = run_starts(zone)
    norm = np.sqrt(np.einsum("ij,ij->i", masses, masses))
    filled = np.flatnonzero(norm)
    directions, own = masses.take(filled, axis=0) / norm[filled, None], zone[filled]
    sums = np.column_stack([group_sum(own, column, len(starts)) for column in directions.T])
    size = np.bincount(own, minlength=len(starts))

    def similarity_sum(other: Ints) -> Floats:
        return np.einsum("ij,ij->i", directions, sums.take(other, axis=0))

    within = np.round(1 - ratio(similarity_sum(own) - 1, size[own] - 1), 9)
    between = np.full(len(own), np.nan)
    for other in (np.maximum(own - 1, 0), np.minimum(own + 1, len(starts) - 1)):
        beside = (other != own) & (track[starts[other]] == track[starts[own]])
        distance = 1 - ratio(similarity_sum(other), size[other] * beside, empty=np.nan)
        between = np.fmin(between, np.round(distance, 9))
    scores = ratio(between - within, np.maximum(between, within)) * (size[own] > 1)
    return group_mean(own, scores, len(starts))
