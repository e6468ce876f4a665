"""Samples along the polygons' boundaries, the input of the triangulation."""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np
import shapely
from scipy.spatial import KDTree

from ..arrays import (
    Floats,
    Geometries,
    Ints,
    Points,
    as_coordinates,
    concatenated,
    run_positions,
    run_starts,
    whole_runs,
)
from ..footprints import Footprints
from ..walls import Walls
from ..work import Work
from .contacts import Contacts, covered_walls

# Steps per polygon width. Not a round number, so that round walls do not sit on a rounding edge.
_STEPS_PER_WIDTH = 2.47
_MOST_STEPS_PER_PERIMETER = 97.3
_MOST_HALVINGS = 12
_WALLS_PER_PIECE = 25_000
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


@dataclass(frozen=True)
class _Surroundings:
    """The polygons within a step of some walls, their own included."""

    rows: Ints
    polygons: Geometries
    centre: Points
    width: Floats
    step: Floats


def sample_boundaries(footprints: Footprints, walls: Walls, work: Work) -> tuple[Samples, Contacts]:
    """Sample the walls that face open ground, and return the contacts along the others."""
    width = footprints.width
    step = np.maximum(width / _STEPS_PER_WIDTH, footprints.perimeter / _MOST_STEPS_PER_PERIMETER)
    long_wall = 2 * float(np.median(step)) if len(step) else 0.0
    tree = shapely.STRtree(footprints.polygons)

    def piece(part: slice) -> tuple[Walls, _Surroundings, float]:
        own = walls[part]
        owners = own.owner[run_starts(own.owner)]
        around = shapely.bounds(footprints.polygons[owners]) + step[owners, None] * [-1, -1, 1, 1]
        rows = np.unique(tree.query(shapely.box(*around.T))[1])
        near = _Surroundings(
            rows, footprints.polygons[rows], footprints.centre[rows], width[rows], step[rows]
        )
        return own, near, long_wall

    parts = whole_runs(walls.owner, _WALLS_PER_PIECE) or [slice(0)]
    samples, contacts = zip(*work.map(_sample_piece, map(piece, parts), len(parts)), strict=True)
    return concatenated(samples, work), concatenated(contacts)


def _sample_piece(walls: Walls, near: _Surroundings, long_wall: float) -> tuple[Samples, Contacts]:
    walls = _shorten(replace(walls, owner=np.searchsorted(near.rows, walls.owner)), near, long_wall)
    covered, exposed = covered_walls(walls, near.polygons, near.width)
    samples = _sample(replace(walls, owner=near.rows[walls.owner].astype(np.int32))[exposed])
    return samples, Contacts(near.rows[covered.first], near.rows[covered.second], covered.length)


def _shorten(walls: Walls, near: _Surroundings, long_wall: float) -> Walls:
    """Cut walls to a step that suits their own polygon, and finer beside much smaller ones."""
    step = near.step
    walls, _ = walls.divided(np.ceil(walls.length / step[walls.owner]).astype(int))
    long = np.flatnonzero(walls.length > long_wall)
    if not len(long):
        return walls
    centres = KDTree(as_coordinates(near.centre), balanced_tree=False)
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


def _sample(walls: Walls) -> Samples:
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
        incoming=np.concatenate([incoming, vector[loose]], dtype=np.complex64),
        outgoing=np.concatenate([vector, vector[loose]], dtype=np.complex64),
        jittered=point + along * JITTER * (0.2 + share) * (1 + _SIDEWAYS),
    )
