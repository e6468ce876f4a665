"""Samples along the polygons' boundaries, the input of the triangulation."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from scipy.spatial import KDTree

from ..arrays import Floats, Ints, Points, as_coordinates, run_positions
from ..walls import Walls

# Steps per polygon width. Not a round number, so that round walls do not sit on a rounding edge.
_STEPS_PER_WIDTH = 2.47
_MOST_STEPS_PER_PERIMETER = 97.3
_MOST_HALVINGS = 12
_GOLDEN_RATIO = (5**0.5 - 1) / 2
JITTER = 2e-4
# Qhull crawls where thousands of points on the hull share a line, as along a straight row.
_SIDEWAYS = 0.001j


@dataclass(frozen=True)
class Samples:
    """Points on walls, with the directions in which the wall reaches and leaves each."""

    point: Points
    owner: Ints
    incoming: Points
    outgoing: Points
    jittered: Points
    """The points, each moved a hair, so that they do not share circles or lines."""


def shorten_walls(walls: Walls, width: Floats, perimeter: Floats, centre: Points) -> Walls:
    """Cut walls to a step that suits their own polygon, and finer beside much smaller ones."""
    if not len(walls):
        return walls
    step = np.maximum(width / _STEPS_PER_WIDTH, perimeter / _MOST_STEPS_PER_PERIMETER)
    walls, _ = walls.divided(np.ceil(walls.length / step[walls.owner]).astype(int))

    centres = KDTree(as_coordinates(centre), balanced_tree=False)
    long = np.flatnonzero(walls.length > 2 * np.median(step))
    for _ in range(_MOST_HALVINGS):
        distance, nearest = centres.query(as_coordinates(walls[long].middle))
        too_long = walls[long].length > np.maximum(distance, 2 * step[nearest]) * 1.01
        if not too_long.any():
            break
        parts = np.ones(len(walls), dtype=int)
        parts[long[too_long]] = 2
        walls, source = walls.divided(parts)
        long = np.flatnonzero(parts[source] == 2)
    return walls


def sample_walls(walls: Walls) -> Samples:
    """Place a sample at each wall's start, and at its end where no wall continues it."""
    vector = walls.vector
    continued = (walls.end == np.roll(walls.start, -1)) & (walls.owner == np.roll(walls.owner, -1))
    run_start = np.flatnonzero(~np.roll(continued, 1) | (np.arange(len(walls)) == 0))
    run_end = np.append(run_start[1:], len(walls))[: len(run_start)] - 1
    closed = walls.end[run_end] == walls.start[run_start]

    incoming = np.roll(vector, 1)
    incoming[run_start] = vector[np.where(closed, run_end, run_start)]
    loose = run_end[~closed]
    point = np.concatenate([walls.start, walls.end[loose]])
    along = np.concatenate([vector, -vector[loose]])

    # The jitter depends on the polygon alone, so it is the same however the layer is turned,
    # scaled or ordered.
    position = run_positions(walls.owner)
    share = (np.concatenate([position, position[loose] + 0.5]) + 1) ** 2 * _GOLDEN_RATIO % 1
    return Samples(
        point=point,
        owner=np.concatenate([walls.owner, walls.owner[loose]]),
        incoming=np.concatenate([incoming, vector[loose]]),
        outgoing=np.concatenate([vector, vector[loose]]),
        jittered=point + along * JITTER * (0.2 + share) * (1 + _SIDEWAYS),
    )
