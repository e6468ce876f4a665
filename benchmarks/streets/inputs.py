"""Layers of roads, streets and POIs: real towns, and planted scenes of any size."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache

from clusterscape.core.arrays import Geometries

from ..files import SAMPLES, Layer, cached_layer, read, source, town
from ..layouts import tiled
from .planted import Planted, plant

_SEED = 7
# A planted zone is 600 m long on average.
_TWENTY_A_STREET = 20 / 1.2
_UNITS_IN_A_ZONE = 12

Scene = tuple[Callable[[], str], Callable[[], str]]
"""The builders of a layer of streets and of its POIs."""


def helsinki(layer: str) -> str:
    """Return a layer of the sample that ships with the plugin."""
    return source(SAMPLES / "helsinki_centre.gpkg", layer)


@cached_layer
def geneva_roads_x10() -> Layer:
    """Return 141,000 ways."""
    return _ten_times(town("geneva", "roads"))


@cached_layer
def geneva_pois_x10() -> Layer:
    """Return 123,000 raw POIs."""
    return _ten_times(town("geneva", "pois"))


def _ten_times(name: str) -> Layer:
    shapes, fields = read(name)
    return tiled(shapes, copies=10), {field: values * 10 for field, values in fields.items()}


def _scene(name: str, per_km: float, *, streets: int, zones: int) -> Scene:
    @cache
    def planted() -> Planted:
        return plant(_SEED, per_km, streets=streets, zones=zones)

    def lines() -> Geometries:
        return planted().streets

    def pois() -> Layer:
        return planted().pois, {"FUNCTION": planted().functions}

    lines.__name__, pois.__name__ = f"{name}_streets", f"{name}_pois"  # these name the files
    return cached_layer(lines), cached_layer(pois)


TINY = _scene("tiny", 50, streets=2, zones=3)
POIS_100K = _scene("pois_100k", _TWENTY_A_STREET, streets=5_000, zones=2)
POIS_1M = _scene("pois_1m", _TWENTY_A_STREET, streets=50_000, zones=2)
UNITS_10K = _scene("units_10k", 60, streets=1, zones=10_000 // _UNITS_IN_A_ZONE)
UNITS_100K = _scene("units_100k", 60, streets=1, zones=100_000 // _UNITS_IN_A_ZONE)
