"""The samples that a run asks for, as blocks that are read when needed."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from ...core.arrays import Floats
from ...core.errors import InputError
from ...core.watermasses import MassModel, Prediction
from ...core.watermasses.grids.extents import Extent
from ...core.work import Work, blocks
from ..grid_entries import MOST_BANDS, MOST_CELLS, MOST_SAMPLES
from ..support import Job, tr
from .layout import Layout, lay_out
from .netcdf import NetcdfSource
from .projections import lonlat, reference
from .rasters import RasterSource
from .source import Coordinates, Level, Source, Window

_BLOCK, _LARGEST_BLOCK = 250_000, 1_500_000
_MOST_VALUES_KEPT = 32_000_000


class Plane(NamedTuple):
    """One level at one time step: a band of the results."""

    step: int
    level: Level


class Strip(NamedTuple):
    """Some rows of a plane, which is given by its place from 0."""

    plane: int
    rows: slice


class Selection(Sequence[Floats]):
    """A sequence of (samples, variables) blocks, each of one or more strips."""

    def __init__(
        self,
        source: Source,
        layout: Layout,
        steps: range,
        levels: list[Level],
        check: Callable[[], object],
    ) -> None:
        self.source, self.layout, self.steps, self.levels = source, layout, steps, levels
        self.planes = [Plane(step, level) for step in steps for level in levels]
        self._check = check
        height, width = layout.inside.shape
        rows = max(_BLOCK // width, 1)
        if source.chunk_rows > rows:  # each strip unpacks every chunk that it touches
            rows = min(source.chunk_rows, max(_LARGEST_BLOCK // width, 1))
        strips = [
            Strip(plane, part) for plane in range(len(self.planes)) for part in blocks(height, rows)
        ]
        self._blocks = [
            strips[part] for part in blocks(len(strips), max(_BLOCK // (height * width), 1))
        ]
        is_small = len(self.planes) * height * width * len(source.names) <= _MOST_VALUES_KEPT
        self._kept: dict[int, Floats] | None = {} if is_small else None
        self._runs = np.split(
            layout.columns, np.flatnonzero(np.abs(np.diff(layout.columns)) != 1) + 1
        )

    def __len__(self) -> int:
        return len(self._blocks)

    def __getitem__(self, index: Any) -> Any:  # noqa: ANN401
        if self._kept is not None and index in self._kept:
            return self._kept[index]
        block = _side_by_side([self._read(strip) for strip in self._blocks[index]]).T
        if self._kept is not None:
            self._kept[index] = block
        return block

    def predictions(
        self, model: MassModel, work: Work
    ) -> Iterator[tuple[Strip, Prediction, Floats]]:
        """Yield each strip in order, with what the model says of its cells, and their areas."""
        for index, strips in enumerate(self._blocks):
            part = work.part(index / len(self), (index + 1) / len(self))
            found, start = model.predict(self[index], progress=part.report), 0
            for strip in strips:
                area = self.layout.area(strip.rows).ravel()
                own = {
                    name: values[start : start + len(area)] for name, values in vars(found).items()
                }
                yield strip, Prediction(**own), area
                start += len(area)

    def _read(self, strip: Strip) -> Floats:
        top = self.layout.rows.start
        rows, parts = slice(top + strip.rows.start, top + strip.rows.stop), []
        for run in self._runs:
            window = Window(rows, slice(int(run.min()), int(run.max()) + 1))
            values = self.source.read(*self.planes[strip.plane], window, self._check)
            parts.append(values if run[0] <= run[-1] else values[..., ::-1])
        values = _side_by_side(parts)
        np.copyto(values, np.nan, where=~self.layout.inside[strip.rows])
        return values.reshape(len(values), -1)


def _side_by_side(parts: list[Floats]) -> Floats:
    return parts[0] if len(parts) == 1 else np.concatenate(parts, axis=-1)


def select(job: Job) -> Selection:
    """Open what the form's grid entries ask for, and refuse too much before reading any of it."""
    has_rasters = bool(job.plain_value("RASTERS"))
    if has_rasters == bool(job.file("INPUT")):
        raise InputError("Give either a NetCDF file as INPUT or raster layers as RASTERS.")
    source: Source = RasterSource(job) if has_rasters else NetcdfSource(job)
    steps = source.timeline.between(job.time("TIME_START"), job.time("TIME_END"))
    levels = source.levels(
        job.optional_number("DEPTH"), job.optional_number("DEPTH_TO"), job.optional_integer("LEVEL")
    )
    grid, planes = _with_crs(job, source.coordinates), len(steps) * len(levels)
    if grid.x.shape[-1] * len(grid.y) > MOST_CELLS:
        raise InputError(
            "A grid can have at most {most:,} cells on a level. Cut the file first.",
            most=MOST_CELLS,
        )
    bounds, crs = job.extent("EXTENT")
    extent = Extent(*bounds) if bounds else None
    layout = lay_out(grid, extent, reference(crs) if crs else None, Work(progress=job.progress))
    if planes > MOST_BANDS or planes * layout.inside.size > MOST_SAMPLES:
        raise InputError(
            "The selection has {samples:,} cells in {bands:,} bands; the limits are {most:,} and "
            "{most_bands:,}. Choose fewer times or depths, or a smaller extent.",
            samples=planes * layout.inside.size,
            bands=planes,
            most=MOST_SAMPLES,
            most_bands=MOST_BANDS,
        )
    height, width = layout.inside.shape
    message = tr("{names} on {width} × {height} cells; time steps: {steps}; levels: {levels}.")
    job.info(
        message.format(
            names=", ".join(source.names),
            width=width,
            height=height,
            steps=len(steps),
            levels=", ".join(level_label(level) or "1" for level in levels),
        )
    )
    return Selection(source, layout, steps, levels, lambda: job.progress(0.0))


def level_label(level: Level) -> str:
    """Return a level's depth, or else its number, or nothing for flat data."""
    if level.depth is not None:
        return f"{level.depth:g} m"
    return "" if level.place is None else tr("level {number}").format(number=level.place + 1)


def _with_crs(job: Job, grid: Coordinates) -> Coordinates:
    if grid.crs or grid.x.ndim == 2:
        return grid
    if np.abs(grid.y).max() <= 90 and np.abs(grid.x).max() <= 720 and np.ptp(grid.x) <= 360:
        job.warn(tr("The grid has no CRS. Its coordinates are taken as longitude and latitude."))
        return replace(grid, crs=lonlat())
    job.warn(tr("The grid has no CRS. Its coordinates are taken as metres."))
    return grid
