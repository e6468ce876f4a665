"""Which cell of a grid each pixel of a north-up raster shows."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...arrays import Floats, Ints, expand
from ...work import Work, blocks

# Centres this near to even spacing, in cells, are drawn as one pixel each.
_EVEN = 0.05
_MOST_PIXELS_PER_UNEVEN_CELL = 16
_MOST_PIXELS, _AMPLE_PIXELS = 40_000_000, 2_000_000
_CELLS_AT_ONCE = 30_000


@dataclass(frozen=True)
class Placement:
    """A raster, and the cell behind each pixel: by row and column, or else by `cell`."""

    geotransform: tuple[float, ...]
    width: int
    height: int
    row: Ints | None = None
    column: Ints | None = None
    cell: Ints | None = None
    """Each pixel's place among the flattened cells, or −1. These can only be drawn all at once."""

    def draw(self, values: NDArray[Any], rows: slice, nodata: float) -> tuple[int, NDArray[Any]]:
        """Return the first pixel row that shows some rows of cells, and the pixels from there."""
        if self.row is None or self.column is None:
            return 0, np.append(values, np.array(nodata, values.dtype)).take(np.asarray(self.cell))
        shown = (self.row >= rows.start) & (self.row < rows.stop)
        top = int(shown.argmax())
        return top, values.take(self.row[shown] - rows.start, axis=0).take(self.column, axis=1)

    def cells_lost(self, count: int) -> int:
        """Return how many of ``count`` cells no pixel shows, since a raster's size is limited."""
        if self.row is not None and self.column is not None:
            return max(count - len(np.unique(self.row)) * len(np.unique(self.column)), 0)
        cell = np.asarray(self.cell)
        shown = np.zeros(cell.max() + 2, dtype=bool)
        shown[cell] = True
        return count - int(shown[:-1].sum())


def place_axes(x_edges: Floats, y_edges: Floats) -> Placement:
    """Place cells whose edges are straight, evenly spaced or not, and in either direction."""
    (column, width), (row, height) = _axis_pixels(x_edges), _axis_pixels(y_edges)
    geotransform = (float(x_edges.min()), width, 0.0, float(y_edges.max()), 0.0, -height)
    return Placement(geotransform, len(column), len(row), row=row[::-1], column=column)


def _axis_pixels(edges: Floats) -> tuple[Ints, float]:
    rising, cells, length = np.sort(edges), len(edges) - 1, float(np.ptp(edges))
    count = cells
    if (
        np.abs(rising - np.linspace(rising[0], rising[-1], cells + 1)).max()
        > _EVEN * length / cells
    ):
        per_narrowest = 4 if cells < 500 else 2
        most = max(_MOST_PIXELS_PER_UNEVEN_CELL * cells, 4_000)
        count = int(min(np.ceil(per_narrowest * length / np.diff(rising).min()), most))
    cell = np.searchsorted(rising, rising[0] + (np.arange(count) + 0.5) * length / count) - 1
    return cell if edges[0] < edges[-1] else cells - 1 - cell, length / count


def quads_of(corner: Floats) -> Floats:
    """Return one coordinate of each cell's four corners, in order around it, as (4, cells)."""
    return np.array([corner[:-1, :-1], corner[:-1, 1:], corner[1:, 1:], corner[1:, :-1]]).reshape(
        4, -1
    )


def place_quads(x: Floats, y: Floats, cell: Ints, work: Work, *, in_degrees: bool) -> Placement:
    """Draw (4, cells) quadrilaterals, numbered ``cell``, on pixels finer than the smallest."""
    west, east, south, north = map(float, (x.min(), x.max(), y.min(), y.max()))
    is_global = in_degrees and east - west > 359.9
    west, east = (-180.0, 180.0) if is_global else (west, east)
    stretch = 1 / np.cos(np.radians((north + south) / 2)) if in_degrees else 1.0
    size = _pixel_size(x, y, stretch, (east - west) * (north - south), work.part(0, 0.2))
    width, height = (
        int(np.ceil((east - west) / size / stretch)),
        int(np.ceil((north - south) / size)),
    )
    across, down = (east - west) / width, (north - south) / height

    pixels = np.full((height, width), -1, dtype=np.int32)
    for part in blocks(len(cell), _CELLS_AT_ONCE):
        quad, row, column = _covered((x[:, part] - west) / across, (north - y[:, part]) / down)
        pixels[row, column % width] = cell[part][quad]
        work.report(0.2 + 0.8 * part.stop / len(cell))
    geotransform = (float(west), float(across), 0.0, float(north), 0.0, float(-down))
    return Placement(geotransform, width, height, cell=pixels)


def _pixel_size(x: Floats, y: Floats, stretch: float, area: float, work: Work) -> float:
    thinnest = np.inf
    for part in blocks(x.shape[1], _CELLS_AT_ONCE):
        corner = x[:, part] / stretch + 1j * y[:, part]
        doubled = np.abs(((corner[2] - corner[0]) * (corner[3] - corner[1]).conj()).imag)
        longest = np.abs(corner - np.roll(corner, 1, axis=0)).max(axis=0)
        thinnest = min(thinnest, (doubled / np.maximum(2 * longest, 1e-300)).min())
        work.report(part.stop / x.shape[1])
    # A cell two pixels thick holds a pixel's centre at any angle. Small grids can afford more.
    ample, finest = (np.sqrt(area / stretch / count) for count in (_AMPLE_PIXELS, _MOST_PIXELS))
    return float(max(np.clip(ample, thinnest / 8, thinnest / 2), finest))


def _covered(x: Floats, y: Floats) -> tuple[Ints, Ints, Ints]:
    """Return the quadrilateral, row and column of every pixel whose centre one holds."""
    first, stop = (
        np.ceil(limit - 0.5).astype(np.int64) for limit in (y.min(axis=0), y.max(axis=0))
    )
    quad, offset = expand(stop - first)
    row = first[quad] + offset
    x, below = x.take(quad, axis=1), y.take(quad, axis=1) - (row + 0.5)
    left, right = np.full(len(row), np.inf), np.full(len(row), -np.inf)
    for start in range(4):
        a, b = below[start], below[start - 1]
        crosses = (a <= 0) != (b <= 0)
        # Written alike for both cells that share the side, so that no pixel falls between them.
        at = (x[start] * b - x[start - 1] * a) / np.where(crosses, b - a, np.nan)
        left, right = np.fmin(left, at), np.fmax(right, at)
    left, right = (
        np.ceil(np.where(left <= right, end, 0) - 0.5).astype(np.int64) for end in (left, right)
    )
    line, offset = expand(right - left)
    return quad[line], row[line], left[line] + offset
