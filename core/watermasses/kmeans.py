"""Weighted k-means from many starts at once."""

from __future__ import annotations

import numpy as np

from ..arrays import Floats, Ints, group_sum, ratio
from ..work import Work
from .binning import group_cells

_STARTS, _FINALISTS = 32, 8
_MOST_ROUGH_POINTS = 400
_MOST_STEPS = 300
# Centres that moved less than this have settled.
_SETTLED = 1e-5


def kmeans(rows: Floats, weight: Floats, k: int, work: Work) -> Floats:
    """Return the best (k, dimensions) centres found for a (dimensions, points) array of unit rows.

    All starts run on a rough grid of the points, and the best few finish on the points themselves.
    """
    rough, rough_weight = _coarsened(rows, weight, max(_MOST_ROUGH_POINTS, 40 * k))
    centres, cost = _lloyd(rough, rough_weight, _seeds(rough, rough_weight, k), work.part(0, 0.3))
    _, distinct = np.unique(np.round(cost / weight.sum(), 9), return_index=True)
    close = distinct[cost[distinct] <= 1.03 * cost.min() + 1e-9][:_FINALISTS]
    centres, cost = _lloyd(rows, weight, centres[close], work.part(0.3, 1))
    return centres[cost.argmin()]


def nearest(rows: Floats, centres: Floats) -> Ints:
    """Return each point's nearest centre, for one (k, dimensions) set of centres or several."""
    scores = np.moveaxis(centres @ rows - 0.5 * (centres**2).sum(axis=-1, keepdims=True), -2, 0)
    best, label = scores[0], np.zeros(scores[0].shape, dtype=np.int64)
    for index, score in enumerate(scores[1:], 1):  # far quicker than argmax along a short axis
        label[score > best] = index
        best = np.maximum(best, score)
    return label


def _coarsened(rows: Floats, weight: Floats, most: int) -> tuple[Floats, Floats]:
    cell = np.floor((rows + 1) * 64).astype(np.int64)
    while rows.shape[1] > most and cell.max() > 3:
        member, group = group_cells(cell)
        total = group_sum(group, weight)
        rows = np.array([group_sum(group, row * weight) for row in rows]) / total
        cell, weight = cell[:, member] >> 1, total
    return rows, weight


def _seeds(rows: Floats, weight: Floats, k: int) -> Floats:
    """Draw (starts, k, dimensions) centres by k-means++."""
    rng, chosen = np.random.default_rng(0), []
    distance = np.full((_STARTS, len(weight)), 4.0)
    for _ in range(k):
        odds = np.cumsum(distance * weight, axis=1)
        picks = (odds >= odds[:, -1:] * rng.random((_STARTS, 1))).argmax(axis=1)
        chosen.append(rows.T[picks])
        distance = np.minimum(distance, ((rows - chosen[-1][:, :, None]) ** 2).sum(axis=1))
    return np.stack(chosen, axis=1)


def _lloyd(rows: Floats, weight: Floats, centres: Floats, work: Work) -> tuple[Floats, Floats]:
    """Run each start to its end, and return the centres and the inertia of each."""
    centres, k = centres.copy(), centres.shape[1]
    weighted = np.vstack([rows * weight, weight]).T
    cost, moving = np.empty(len(centres)), np.arange(len(centres))
    for step in range(_MOST_STEPS):
        members = nearest(rows, centres[moving])[:, None, :] == np.arange(k)[:, None]
        sums = members.astype(float) @ weighted
        mass = sums[..., -1:]
        moved = np.where(mass > 0, ratio(sums[..., :-1], mass), centres[moving])
        cost[moving] = (rows**2).sum(axis=0) @ weight - (mass * moved**2).sum(axis=(1, 2))
        shift = np.abs(moved - centres[moving]).max(axis=(1, 2))
        centres[moving], moving = moved, moving[shift > _SETTLED]
        work.report(step / (step + 20))
        if not len(moving):
            break
    return centres, cost
