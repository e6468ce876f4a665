"""Buildings with their roads, one giant group, and a small labelled set."""

from __future__ import annotations

import numpy as np
import shapely

from clusterscape.core.arrays import Geometries

from ..case import Parameters
from ..files import SAMPLES, Layer, cached_layer, read, source, town
from ..layouts import tiled
from ..polygons.inputs import giant_cluster


def finland() -> Parameters:
    """Return the sample that ships with the plugin."""
    path = SAMPLES / "finland_suburb.gpkg"
    return {"INPUT": source(path, "buildings"), "BARRIERS": [source(path, "roads")]}


def new_york() -> Parameters:
    """Return 100,000 buildings with every way."""
    return {"INPUT": town("new_york"), "BARRIERS": [town("new_york", "roads")]}


def new_york_x10() -> Parameters:
    """Return a million buildings with their ways."""
    return {"INPUT": _buildings_x10(), "BARRIERS": [_roads_x10()]}


def giant_group() -> Parameters:
    """Return 40,000 houses with no roads, and a target size that keeps them in one group."""
    return {"INPUT": giant_cluster(), "TARGET_SIZE": 40_000}


def labelled() -> Parameters:
    """Return 200 labelled groups."""
    return {"INPUT": _rows_and_jumbles(), "GROUP_FIELD": "block", "LABEL_FIELD": "label"}


def _new_york_tiled(dimensions: int) -> Geometries:
    # Tiled together, the roads turn and move with their buildings.
    both = np.concatenate([read(town("new_york", layer))[0] for layer in ("buildings", "roads")])
    shapes = tiled(both, copies=10)
    return shapes[shapely.get_dimensions(shapes) == dimensions]


@cached_layer
def _buildings_x10() -> Geometries:
    return _new_york_tiled(2)


@cached_layer
def _roads_x10() -> Geometries:
    return _new_york_tiled(1)


@cached_layer
def _rows_and_jumbles() -> Layer:
    block, place = np.divmod(np.arange(2000), 10)
    noise = np.random.default_rng(0).uniform(-1, 1, len(block))
    x, y = 14 * place, 200 * block + noise * np.where(block % 2, 40, 1)
    labels = np.where(block % 2, "irregular", "linear")
    return shapely.box(x, y, x + 10, y + 10), {"block": block.tolist(), "label": labels.tolist()}
