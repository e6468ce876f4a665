"""Deterministic k-means of many blocks at once."""

from __future__ import annotations

from itertools import count

import numpy as np

from ...arrays import Floats, Ints, Points, dot, group_max, point_sums, run_starts
from ...work import Work, blocks

# A block that needs more groups is split in stages, so that time does not grow with n × k.
_MOST_AT_ONCE = 8
_MOST_ROUNDS = 25
# The borders in a very large block creep on for long, to no gain.
_SETTLED_SHARE = 0.01
_POINTS_IN_CACHE = 8_000


def split_blocks(points: Points, block: Ints, target_size: int, work: Work) -> Ints:
    """Split blocks of distinct points until each part is below 1.5 times the target size."""
    group = block.astype(np.int64)
    for stage in count():
        wanted = np.floor(np.bincount(group) / target_size + 0.5).astype(np.int64)
        members = np.flatnonzero(wanted[group] > 1)
        if not len(members):
            break
        large, member_block = np.unique(group[members], return_inverse=True)
        # Two even stages give groups nearer to the target than one full stage and a remainder.
        k = np.where(wanted > _MOST_AT_ONCE, np.ceil(wanted / _MOST_AT_ONCE), wanted)[large]
        k = np.minimum(k, _MOST_AT_ONCE).astype(np.int64)
        part = work.part(1 - 0.7**stage, 1 - 0.7 ** (stage + 1))
        label = k_means(points[members], member_block, k, part)
        group[members] = len(wanted) + (np.cumsum(k) - k)[member_block] + label
    return group


def k_means(points: Points, block: Ints, k: Ints, work: Work) -> Ints:
    """Return each point's cluster, from 0, among the ``k[block]`` of its block (Lloyd's method).

    >>> points = np.array([0, 1, 9, 11, 0, 5], dtype=complex)
    >>> k_means(points, np.array([0, 0, 0, 0, 1, 1]), np.array([2, 1]), Work()).tolist()
    [1, 1, 0, 0, 0, 0]
    """
    order = np.argsort(block, kind="stable")
    points, block = points[order], block[order]
    centres = _far_apart_seeds(points, block, k, work.part(0, 0.2))
    label = np.full(len(points), -1)
    moving, few = np.arange(len(points)), _SETTLED_SHARE * np.bincount(block)
    for done in range(_MOST_ROUNDS):
        own_points, own_block = points[moving], block[moving]
        parts = blocks(len(moving), _POINTS_IN_CACHE)
        nearest = np.concatenate([_nearest(own_points[p], own_block[p], centres) for p in parts])
        changed = np.bincount(own_block[nearest != label[moving]], minlength=len(k)) > few
        label[moving] = nearest

        cluster = nearest * len(k) + own_block
        sizes = np.bincount(cluster, minlength=centres.size)
        sums = point_sums(cluster, own_points, centres.size)
        np.divide(sums, sizes, out=centres.reshape(-1), where=sizes > 0)
        moving = moving[changed[own_block]]
        work.report(0.2 + 0.8 * (done + 1) / _MOST_ROUNDS)
        if not len(moving):
            break
    unsorted = np.empty_like(label)
    unsorted[order] = label
    return unsorted


def _far_apart_seeds(points: Points, block: Ints, k: Ints, work: Work) -> Points:
    """Return a row of centres for each cluster number, infinite where a block has no more.

    The first is farthest from the block's mean, and each next one from those before it. No axis
    and no chance takes part, so a turned scene gets the same seeds.
    """
    seeds = np.empty((k.max(), len(k)), dtype=complex)
    distance = _squared(points - (point_sums(block, points) / np.bincount(block))[block])
    for number, seed in enumerate(seeds):
        farthest = np.flatnonzero(distance == group_max(block, distance, len(k))[block])
        seed[:] = points[farthest[run_starts(block[farthest])]]
        to_seed = _squared(points - seed[block])
        distance = np.minimum(distance, to_seed) if number else to_seed
        seed[k <= number] = np.inf
        work.report((number + 1) / len(seeds))
    return seeds


def _nearest(points: Points, block: Ints, centres: Points) -> Ints:
    nearest, least = np.zeros(len(points), dtype=np.int64), np.full(len(points), np.inf)
    for number, centre in enumerate(centres):
        distance = _squared(points - centre[block])
        nearest[distance < least] = number
        np.minimum(least, distance, out=least)
    return nearest


def _squared(vectors: Points) -> Floats:
    return dot(vectors, vectors)
