"""How well the functions of a stretch are mixed along it."""

from __future__ import annotations

import numpy as np

from ...arrays import Floats, Ints, group_sum, ratio, run_positions, run_starts


def hierarchical_gini(counts: Floats, zone: Ints) -> tuple[Floats, Floats]:
    """Return each zone's linear hierarchical Gini index (definition 4), and its evenness.

    ``counts`` has a row for each unit, and ``zone`` numbers their zones in order. Units merge in
    pairs up to one root, and the index is the sum of 1 − Σp² over every node. It grows with length,
    so evenness divides the nodes' mean impurity by the root's: about 1 for a true mix, and near 0
    for pure blocks. Both are corrected by n / (n − 1), and a node of n POIs counts n − 1 times.

    >>> blocks = np.array([[2, 0], [2, 0], [0, 2], [0, 2], [2, 0], [0, 2]])
    >>> float(hierarchical_gini(blocks, np.zeros(6, dtype=int))[0][0])
    1.5
    """
    zones = int(zone.max(initial=-1)) + 1
    _, root, root_votes = _impurity(np.add.reduceat(counts, run_starts(zone)))
    totals = np.zeros((3, zones))
    nodes, node_zone = counts, zone
    while len(nodes):
        totals += [group_sum(node_zone, values, zones) for values in _impurity(nodes)]
        left = np.flatnonzero((run_positions(zone) % 2 == 0) & (np.bincount(zone)[zone] > 1))
        # An odd leftover moves up as it is, and was counted already.
        paired = np.flatnonzero(np.append(zone, -1)[left + 1] == zone[left])
        right = counts.take(left[paired] + 1, axis=0)
        counts, zone = counts.take(left, axis=0), zone[left]
        nodes, node_zone = counts.take(paired, axis=0) + right, zone[paired]
        counts[paired] = nodes
    gini, corrected, votes = totals
    return gini, ratio(corrected * root_votes, votes * root, empty=np.nan)


def _impurity(counts: Floats) -> tuple[Floats, Floats, Floats]:
    """Return 1 − Σp², its corrected value times n − 1, and n − 1."""
    total = np.einsum("ij->i", counts)  # far quicker than sum on short rows
    impurity = 1 - ratio(np.einsum("ij,ij->i", counts, counts), total**2, empty=1.0)
    return impurity, impurity * total, np.maximum(total - 1, 0)
