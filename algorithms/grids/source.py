"""What a NetCDF file and a set of raster layers have in common."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from osgeo import osr

from ...core.arrays import Floats
from ...core.watermasses.grids.timeline import Timeline


class Window(NamedTuple):
    """A rectangle of cells."""

    rows: slice
    columns: slice


class Level(NamedTuple):
    """A depth in metres, or one of the file's levels by index, or both. Flat data has neither."""

    depth: float | None = None
    place: int | None = None


@dataclass(frozen=True)
class Coordinates:
    """The cells' centres: an axis each, or else two (rows, columns) arrays of degrees."""

    x: Floats
    y: Floats
    crs: osr.SpatialReference | None
    """That of the axes. With arrays of degrees, the one that the file claims."""
    cell_size: tuple[float, float] | None = None
    """Signed, where the source states it."""


class Source(Protocol):
    """Variables on one grid."""

    names: list[str]
    timeline: Timeline
    coordinates: Coordinates
    chunk_rows: int
    """The rows that the file stores together, and that are quickest read together."""

    def levels(self, depth: float | None, to: float | None, number: int | None, /) -> list[Level]:
        """Return the levels for a depth, a range of depths, or a level's number from 1."""

    def read(
        self, step: int, level: Level, window: Window, check: Callable[[], object], /
    ) -> Floats:
        """Return (variables, rows, columns) values, NaN on land. ``check`` cancels by raising."""
