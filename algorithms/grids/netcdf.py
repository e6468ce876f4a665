"""A NetCDF file as a source of samples."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path

import numpy as np
from osgeo import gdal

from ...core.arrays import Floats
from ...core.errors import InputError
from ..support import Job, tr
from .axes import find_axes
from .masks import land_masks
from .source import Level, Window
from .variables import choose_variables, is_salinity, variables_of
from .vertical import Vertical


class NetcdfSource:
    """The chosen variables of the file in INPUT. One that lacks time or depth holds for all."""

    def __init__(self, job: Job) -> None:
        self._dataset = _open(job.file("INPUT"))
        variables = variables_of(self._dataset)
        self._fields = choose_variables(variables, job.text("VARIABLES"))
        lead = max(self._fields, key=lambda field: len(field.sizes))
        if not all(lead.sizes.values()):
            raise InputError("“{name}” holds no values.", name=lead.name)
        self._axes = axes = find_axes(lead, variables)
        for field in self._fields:
            if not {axes.row, axes.column} <= set(field.sizes) <= set(lead.sizes):
                raise InputError(
                    "“{name}” ({dimensions}) is not on the grid of “{lead}” ({grid}). Choose "
                    "variables that share one.",
                    name=field.name,
                    dimensions=", ".join(field.sizes),
                    lead=lead.name,
                    grid=", ".join(lead.sizes),
                )
        self._vertical = Vertical(lead.sizes.get(axes.level, 0), axes.vertical, variables)
        self._masks = land_masks(lead, axes, variables.values()) if job.boolean("USE_MASK") else []
        for mask, _ in self._masks:
            job.info(tr("Land is taken from “{mask}”.").format(mask=mask.name))
        # NEMO and others write land as 0 in every variable, and declare no fill value.
        self._zero_is_land = len(self._fields) > 1 and any(map(is_salinity, self._fields))
        self.names = [field.name for field in self._fields]
        self.timeline, self.coordinates = axes.timeline, axes.coordinates
        self.chunk_rows: int = lead.array.GetBlockSize()[list(lead.sizes).index(axes.row)] or 1

    def levels(self, depth: float | None, to: float | None, number: int | None) -> list[Level]:
        """Return the levels for a depth, a range of depths, or a level's number from 1."""
        return self._vertical.levels(depth, to, number)

    def read(self, step: int, level: Level, window: Window, check: Callable[[], object]) -> Floats:
        """Return (variables, rows, columns) values, NaN on land."""
        axes = self._axes
        where: dict[str, int | slice] = {
            axes.time: step,
            axes.row: window.rows,
            axes.column: window.columns,
        }

        def read_level(index: int) -> Floats:
            check()
            on_level = where | {axes.level: index}
            values = np.array([field.read(on_level) for field in self._fields])
            if self._zero_is_land:
                np.copyto(values, np.nan, where=(values == 0).all(axis=0))
            for mask, land in self._masks:
                np.copyto(values, np.nan, where=np.abs(mask.read(on_level) - land) < 0.5)
            return values

        return self._vertical.at(level, read_level, where)


def _open(path: str) -> gdal.Dataset:
    if not path.startswith("/vsi") and not Path(path).exists():
        raise InputError("There is no file {path}.", path=path)
    try:
        return gdal.OpenEx(path, gdal.OF_MULTIDIM_RASTER)
    except RuntimeError as error:
        raise InputError(
            "{path} cannot be read as a NetCDF grid. Give ordinary rasters as RASTERS. ({cause})",
            path=path,
            cause=error,
        ) from error
