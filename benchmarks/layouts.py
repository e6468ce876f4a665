"""Lays shapes out on a grid, to make large inputs."""

from __future__ import annotations

import math

import numpy as np
import shapely

from clusterscape.core.arrays import Floats, Geometries, as_points


def tiled(shapes: Geometries, *, copies: int) -> Geometries:
    """Return copies on a grid, each turned by its own angle, far enough apart not to overlap."""
    points = as_points(shapely.get_coordinates(shapes))
    points -= points.mean()
    places = as_points(lattice(math.ceil(copies**0.5), 2 * np.abs(points).max()))[:copies]
    turns = np.exp(2j * np.pi * np.random.default_rng(0).random(copies))
    moved = (points * turn + place for turn, place in zip(turns, places, strict=True))
    return np.concatenate(
        [shapely.set_coordinates(shapes.copy(), np.c_[each.real, each.imag]) for each in moved]
    )


def lattice(side: int, step: float) -> Floats:
    """Return the points of a square grid."""
    return np.indices((side, side), dtype=float).reshape(2, -1).T * step
