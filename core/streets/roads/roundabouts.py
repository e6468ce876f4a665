"""Finds roundabouts by their shape, since few layers say where they are."""

from __future__ import annotations

import numpy as np

from ...arrays import Ints, cross, group_sum, ratio, run_starts
from ...graphs import components
from ..direction import swept_area
from .network import Network

_LONGEST_ROUND = 300.0
_LEAST_ROUNDNESS = 0.9  # a square has 0.79, a hexagon 0.91 and a circle 1


def find_roundabouts(network: Network) -> Ints:
    """Label each piece with the small round face that it borders, or with -1."""
    pieces = network.pieces
    face = _faces(network)
    start = pieces.points[pieces.ends]
    origin = start[np.unique(face, return_index=True)[1]][face]
    stop = start[np.arange(len(face)) ^ 1]
    bulge = np.outer(swept_area(pieces.points, pieces.line), [1, -1]).ravel()
    area = group_sum(face, cross(start - origin, stop - origin) / 2 + bulge)
    perimeter = group_sum(face, np.repeat(pieces.length, 2))
    is_round = ratio(4 * np.pi * area, perimeter**2) >= _LEAST_ROUNDNESS
    is_roundabout = is_round & (perimeter <= _LONGEST_ROUND)
    return np.where(is_roundabout[face], face, -1).reshape(-1, 2).max(axis=1)


def _faces(network: Network) -> Ints:
    """Label each end with the face on the left of a walk that enters its piece there."""
    pieces, ends = network.pieces, np.arange(len(network.node))
    inner = np.column_stack([pieces.first + 1, pieces.last - 1]).ravel()
    bearing = np.angle(pieces.points[inner] - pieces.points[pieces.ends])
    order = np.lexsort((-bearing, network.node))
    starts = run_starts(network.node[order])
    clockwise = np.roll(order, -1)
    clockwise[np.append(starts[1:], len(order)) - 1] = order[starts]
    return components(order ^ 1, clockwise, len(ends))
