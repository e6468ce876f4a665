"""Undirected graphs as two arrays of node numbers."""

from __future__ import annotations

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components

from .arrays import Floats, Ints


def distinct_pairs(first: Ints, second: Ints) -> tuple[Ints, Ints, Ints]:
    """Return the distinct unordered pairs, sorted, and which of them each given pair is.

    >>> [part.tolist() for part in distinct_pairs(np.array([2, 0, 1]), np.array([1, 3, 2]))]
    [[0, 1], [3, 2], [1, 0, 1]]
    """
    low, high = np.minimum(first, second).astype(np.int64), np.maximum(first, second)
    keys, inverse = np.unique(low << 32 | high, return_inverse=True)
    return keys >> 32, keys & 0xFFFFFFFF, inverse


def both_ways(first: Ints, second: Ints) -> tuple[Ints, Ints]:
    """List every edge in each direction. Values follow as ``np.tile(values, 2)``."""
    return np.concatenate([first, second]), np.concatenate([second, first])


def adjacency(first: Ints, second: Ints, count: int, values: Floats | None = None) -> csr_array:
    """Return the symmetric matrix of a graph's edge values, 1 by default."""
    data = np.ones(2 * len(first)) if values is None else np.tile(values, 2)
    rows, columns = both_ways(first.astype(np.int32), second.astype(np.int32))
    return csr_array((data, (rows, columns)), shape=(count, count))


def components(first: Ints, second: Ints, count: int) -> Ints:
    """Label each node with its connected component, from 0."""
    labels: Ints = connected_components(adjacency(first, second, count), directed=False)[1]
    return labels
