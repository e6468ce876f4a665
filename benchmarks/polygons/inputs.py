"""Layers of polygons: real towns, and seeded scenes that each strain one step."""

from __future__ import annotations

import numpy as np
import shapely

from clusterscape.core.arrays import Geometries

from ..files import SAMPLES, cached_layer, read, source, town
from ..layouts import lattice, tiled


def finland() -> str:
    """Return the sample that ships with the plugin."""
    return source(SAMPLES / "finland_suburb.gpkg", "buildings")


@cached_layer
def tiny() -> Geometries:
    """Return a few polygons to warm up on."""
    return _blobs(side=6, vertices=6)


@cached_layer
def new_york_x10() -> Geometries:
    """Return a million buildings."""
    return tiled(read(town("new_york"))[0], copies=10)


@cached_layer
def geneva_tiled() -> Geometries:
    """Return about as many buildings as New York has, in a European fabric."""
    return tiled(read(town("geneva"))[0], copies=9)


@cached_layer
def voronoi() -> Geometries:
    """Return 50,000 cells that leave no gap."""
    seeds = shapely.multipoints(np.random.default_rng(0).uniform(0, 7000, (50_000, 2)))
    cells = shapely.get_parts(shapely.voronoi_polygons(seeds))
    return shapely.intersection(cells, shapely.box(0, 0, 7000, 7000))


@cached_layer
def ragged() -> Geometries:
    """Return 1,600 polygons of 400 vertices each."""
    return _blobs(side=40, vertices=400)


@cached_layer
def giant_cluster() -> Geometries:
    """Return 40,000 like houses at like gaps."""
    corners = lattice(200, 14) + np.random.default_rng(0).uniform(-0.2, 0.2, (200**2, 2))
    return shapely.box(*corners.T, *(corners + 10).T)


def _blobs(*, side: int, vertices: int) -> Geometries:
    """Return star-shaped polygons, which are valid however rough their edges are."""
    random = np.random.default_rng(0)
    angle = np.linspace(0, 2 * np.pi, vertices, endpoint=False)
    radius = random.uniform(25, 45, (side**2, 1)) * random.uniform(0.95, 1.05, (side**2, vertices))
    for lobes in (2, 5, 11, 23):
        radius *= 1 + np.sin(lobes * angle + random.uniform(0, 7, (side**2, 1))) / (4 + lobes)
    rings = radius[..., None] * np.c_[np.cos(angle), np.sin(angle)]
    return shapely.polygons(rings + lattice(side, 100)[:, None])
