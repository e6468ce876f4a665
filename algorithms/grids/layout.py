"""The part of a grid that is analysed: its cells, their areas, and the raster that shows them."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
from osgeo import osr

from ...core.arrays import Bools, Floats, Ints
from ...core.errors import InputError
from ...core.watermasses.grids import cells
from ...core.watermasses.grids.extents import Extent, longitude_window, span, western_limit, wrap
from ...core.watermasses.grids.placing import Placement, place_axes, place_quads, quads_of
from ...core.work import Work, blocks
from .projections import is_lonlat, lonlat, reference, transform
from .source import Coordinates

# Arrays of degrees that stray less than this from straight axes, in cells, are those axes.
_STRAIGHT = 0.1
_SCALE_KNOTS = 65
_CELLS_AT_ONCE = 200_000
_POLAR_LATITUDE = 80


@dataclass(frozen=True)
class Layout:
    """Rows and columns are the source's. `inside` and `area` count from the first of them."""

    rows: slice
    columns: Ints
    inside: Bools
    area: Callable[[slice], Floats]
    """Gives the km² of each cell in some rows."""
    crs: osr.SpatialReference | None
    place: Callable[[Work], Placement]


def lay_out(
    grid: Coordinates, extent: Extent | None, extent_crs: osr.SpatialReference | None, work: Work
) -> Layout:
    """Lay out the cells whose centres lie in an extent."""
    if grid.x.ndim == 1 and grid.crs and grid.crs.IsDerivedGeographic():
        grid = Coordinates(*transform(grid.x, grid.y[:, None], grid.crs, lonlat(), work), None)
    if grid.cell_size is None and min(*grid.x.shape, *grid.y.shape) < 2:
        raise InputError("The file is no grid: it needs at least two cells in each direction.")
    if grid.x.ndim == 2:
        grid = _straightened(grid, work) or grid
    x, y, crs = (
        (grid.x, grid.y[:, None], grid.crs) if grid.x.ndim == 1 else (grid.x, grid.y, lonlat())
    )
    inside = np.broadcast_to(~np.isnan(x), np.broadcast_shapes(x.shape, y.shape))
    if extent is not None:
        extent_crs = extent_crs or (lonlat() if _could_be_degrees(extent) else crs)
        seen = transform(x, y, crs, extent_crs, work) if crs else (x, y)
        inside = extent.holds(*seen, in_degrees=bool(crs) and is_lonlat(extent_crs))
    if not inside.any():
        raise InputError(
            "The extent holds no cell. The grid runs from {west:g} to {east:g} in x, and from "
            "{south:g} to {north:g} in y.",
            west=np.nanmin(x),
            east=np.nanmax(x),
            south=np.nanmin(y),
            north=np.nanmax(y),
        )
    return _on_axes(grid, inside, work) if grid.x.ndim == 1 else _curvilinear(grid, inside, work)


def _could_be_degrees(extent: Extent) -> bool:
    return max(map(abs, extent[:2])) <= 720 and max(map(abs, extent[2:])) <= 90


def _straightened(grid: Coordinates, work: Work) -> Coordinates | None:
    """Return axes, if the arrays make straight ones in degrees or in the file's projection."""
    some_rows, some_columns = (np.linspace(0, size - 1, 9).astype(int) for size in grid.x.shape)
    stated = [grid.crs] if grid.crs and grid.crs.IsProjected() else []
    for crs in [lonlat(), *stated]:
        x = transform(grid.x[some_rows], grid.y[some_rows], lonlat(), crs, work)[0]
        y = transform(grid.x[:, some_columns], grid.y[:, some_columns], lonlat(), crs, work)[1].T
        if all(
            np.ptp(lines, axis=0).max() < _STRAIGHT * np.abs(np.diff(lines)).min()
            for lines in (x, y)
        ):
            return replace(grid, x=x.mean(axis=0), y=y.mean(axis=0), crs=crs)
    return None


def _on_axes(grid: Coordinates, inside: Bools, work: Work) -> Layout:
    rows, in_degrees = span(inside.any(axis=1)), is_lonlat(grid.crs)
    x_edges = _edges(np.unwrap(grid.x, period=360) if in_degrees else grid.x, grid.cell_size, 0)
    y_edges = _edges(grid.y, grid.cell_size, 1)[rows.start : rows.stop + 1]
    if in_degrees:
        columns, centres = longitude_window(grid.x, inside.any(axis=0))
        widths = np.abs(np.diff(x_edges))[columns]
        to_west = np.unwrap(grid.x, period=360) - np.minimum(x_edges[1:], x_edges[:-1])
        x_edges = centres[0] - to_west[columns[0]] + np.append(0, widths.cumsum())
        across, down = widths[None], cells.band_areas(y_edges)[:, None]
    else:
        chosen = span(inside.any(axis=0))
        columns, x_edges = (
            np.arange(chosen.start, chosen.stop),
            x_edges[chosen.start : chosen.stop + 1],
        )
        down, across = _projected_areas(x_edges, y_edges, grid.crs, work)
    return Layout(
        rows,
        columns,
        inside[rows].take(columns, axis=1),
        lambda part: down[part] @ across,
        grid.crs,
        lambda _: place_axes(x_edges, y_edges),
    )


def _edges(centres: Floats, cell_size: tuple[float, float] | None, axis: int) -> Floats:
    steps = np.diff(centres)
    if not ((steps > 0).all() or (steps < 0).all()):
        raise InputError("The file is no grid: its coordinates do not rise or fall steadily.")
    if cell_size is None:
        return cells.edges(centres)
    return centres[0] + cell_size[axis] * (np.arange(len(centres) + 1) - 0.5)


def _projected_areas(
    x_edges: Floats, y_edges: Floats, crs: osr.SpatialReference | None, work: Work
) -> tuple[Floats, Floats]:
    """Return two factors of the areas. The map's scale is smooth, so a few knots describe it."""
    widths, heights = np.abs(np.diff(x_edges)), np.abs(np.diff(y_edges))
    if crs is None or not crs.IsProjected():
        return heights[:, None] / 1e3, widths[None] / 1e3
    x, y = ((edges[1:] + edges[:-1]) / 2 for edges in (x_edges, y_edges))
    x_knots, y_knots = (
        np.unique(np.linspace(axis.min(), axis.max(), _SCALE_KNOTS)) for axis in (x, y)
    )
    side = np.array([-50.0, 50.0])
    squares = transform(
        x_knots + side[:, None, None],
        y_knots[:, None] + side[:, None, None, None],
        crs,
        lonlat(),
        work,
    )
    scale = cells.quad_areas(cells.directions(*squares))[0, 0] / np.ptp(side) ** 2
    return heights[:, None] * cells.blend(y_knots, y) @ scale, cells.blend(x_knots, x).T * widths


def _curvilinear(grid: Coordinates, inside: Bools, work: Work) -> Layout:
    rows, columns = span(inside.any(axis=1)), span(inside.any(axis=0))
    inside, left = inside[rows, columns], max(columns.start - 2, 0)
    area, corner = np.empty(inside.shape), np.empty((2, inside.shape[0] + 1, inside.shape[1] + 1))
    for part in blocks(len(inside), max(_CELLS_AT_ONCE // inside.shape[1], 1)):
        # Corners depend on the cells around them, beyond the part too.
        start, stop = rows.start + part.start, rows.start + part.stop
        top = max(start - 2, 0)
        around = np.s_[top : stop + 2, left : columns.stop + 2]
        vectors = cells.corners(cells.directions(grid.x[around], grid.y[around]))
        vectors = vectors[
            :, start - top : stop - top + 1, columns.start - left : columns.stop - left + 1
        ]
        area[part], corner[:, part.start : part.stop + 1] = (
            cells.quad_areas(vectors),
            cells.degrees(vectors),
        )
        work.report(part.stop / len(inside))
    inside = inside & (area > 0)
    if not inside.any():
        raise InputError("The file is no grid: its coordinates do not rise or fall steadily.")
    latitude, crs = grid.y[rows, columns][inside], lonlat()
    if np.abs(latitude).max() > _POLAR_LATITUDE and np.ptp(np.sign(latitude)) == 0:
        crs = reference("EPSG:3995" if latitude[0] > 0 else "EPSG:3031")  # polar stereographic
    place = partial(_place_cells, corner, grid.x[rows, columns], inside, crs)
    return Layout(
        rows, np.arange(columns.start, columns.stop), inside, area.__getitem__, crs, place
    )


def _place_cells(
    corner: Floats, longitude: Floats, inside: Bools, crs: osr.SpatialReference, work: Work
) -> Placement:
    cell = np.flatnonzero(inside)
    projected = transform(corner[0], corner[1], lonlat(), crs, work.part(0, 0.4))
    x, y = (quads_of(axis).take(cell, axis=1) for axis in projected)
    if is_lonlat(crs):
        centre = longitude[inside]
        x = wrap(x, wrap(centre, western_limit(centre)) - 180)
    return place_quads(x, y, cell, work.part(0.4, 1), in_degrees=is_lonlat(crs))
