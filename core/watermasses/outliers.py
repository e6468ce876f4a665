"""Isolated bad values."""

from __future__ import annotations

import numpy as np
from scipy.spatial import KDTree

from ..arrays import Bools, Floats, group_sum
from .binning import group_cells

# An affinity below this, to every other sample, is next to none.
_NO_AFFINITY = 1e-5


def are_isolated(points: Floats, count: Floats, sigma: float) -> Bools:
    """Tell which (bins, variables) points are one sample, far from all others.

    A small σ would make ordinary samples look isolated, so the test never uses one below 1.
    """
    reach = max(sigma, 1) * np.sqrt(-2 * np.log(_NO_AFFINITY))
    _, cell = group_cells(np.floor(points.T * (np.sqrt(points.shape[1]) / reach)).astype(np.int64))
    isolated = group_sum(cell, count)[cell] == 1  # samples that share such a cell are in reach
    if isolated.any():
        distance, _ = KDTree(points, balanced_tree=False).query(
            points[isolated], [2], distance_upper_bound=reach
        )
        isolated[isolated] = np.isinf(distance[:, 0])
    return isolated
