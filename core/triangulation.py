"""The Delaunay triangulation of many points, exactly, in tiles.

A tile's triangle is final when its circumcircle stays inside the tile. The corners of the others
are triangulated again with those of the tiles around, and of that result the triangles are kept
that span tiles or confirm an open one (Funke and Sanders' divide and conquer). Qhull is several
times faster on a tile than on a million points, and keeps its precision beside a far island.
"""

from __future__ import annotations

from dataclasses import dataclass, field

import numpy as np
from scipy.spatial import Delaunay, QhullError

from .arrays import Bools, Ints, Points, as_coordinates, cross, dot, run_starts
from .work import Work

TILE_POINTS = 12_000
_MOST_TILES_ACROSS = 8
# A tile is split, however few its points, when it is this much wider than their usual step.
_WIDEST_TILE = 20_000
_FEWEST_TO_SPLIT = 8

Box = tuple[float, float, float, float]


@dataclass
class _Tile:
    box: Box
    pending: Ints
    """The points that may be corners of triangles not yet found."""
    children: list[_Tile] = field(default_factory=list)
    height: int = 0
    open_triangles: Ints = field(default_factory=lambda: np.empty((0, 3), dtype=np.int32))


def triangulate(points: Points, work: Work, *, tile_points: int = TILE_POINTS) -> Ints:
    """Return the (n, 3) corners of the Delaunay triangles of points in general position."""
    if len(points) < 3:
        return np.empty((0, 3), dtype=np.int32)
    widest = _WIDEST_TILE * float(np.median(np.abs(np.diff(points)[:: len(points) // 10_000 + 1])))
    plane = (-np.inf, -np.inf, np.inf, np.inf)
    root = _split(
        points, np.arange(len(points), dtype=np.int32), plane, (tile_points, widest), work
    )
    tiles = [root]
    for tile in tiles:
        tiles.extend(tile.children)

    found = []
    steps = [0.0, *np.linspace(0.85, 1, root.height + 1)]
    for height in range(root.height + 1):
        level = [tile for tile in tiles if tile.height == height]
        pieces = (_piece(points, tile) for tile in level)
        part = work.part(steps[height], steps[height + 1])
        for tile, outcome in zip(
            level, part.map(_triangulate_tile, pieces, len(level)), strict=True
        ):
            final, tile.open_triangles, tile.pending = outcome
            found.append(final)
    return np.concatenate(found)


def _split(points: Points, members: Ints, box: Box, limits: tuple[int, float], work: Work) -> _Tile:
    """Return the tree of tiles over ``members``."""
    work.report(0)
    tile, (tile_points, widest) = _Tile(box, members), limits
    x, y = points.real[members], points.imag[members]
    width, height = np.ptp(x), np.ptp(y)
    side = max(width, height)
    too_wide = side > widest and len(members) >= _FEWEST_TO_SPLIT
    if not (too_wide or len(members) > tile_points) or side <= 1e-9 * widest:
        return tile

    across = np.clip(np.ceil(np.sqrt(2 * len(members) / tile_points)), 2, _MOST_TILES_ACROSS)
    x_cuts = np.linspace(x.min(), x.max(), max(round(across * width / side), 1) + 1)
    y_cuts = np.linspace(y.min(), y.max(), max(round(across * height / side), 1) + 1)
    x_cuts[0], y_cuts[0], x_cuts[-1], y_cuts[-1] = box
    cell = (np.digitize(x, x_cuts) - 1) * len(y_cuts) + np.digitize(y, y_cuts) - 1
    work.report(0)
    order = np.argsort(cell.astype(np.int16), kind="stable")
    for inside in np.split(order, run_starts(cell[order])[1:]):
        column, row = divmod(cell[inside[0]], len(y_cuts))
        cell_box = (x_cuts[column], y_cuts[row], x_cuts[column + 1], y_cuts[row + 1])
        tile.children.append(_split(points, members[inside], cell_box, limits, work))
    tile.height = 1 + max(child.height for child in tile.children)
    return tile


def _piece(points: Points, tile: _Tile) -> tuple[Points, Ints, Box, Ints | None, Ints]:
    if not tile.children:
        return points[tile.pending], tile.pending, tile.box, None, tile.open_triangles
    ids = np.concatenate([child.pending for child in tile.children])
    child_of = np.repeat(np.arange(len(tile.children)), [len(c.pending) for c in tile.children])
    open_triangles = np.concatenate([child.open_triangles for child in tile.children])
    return points[ids], ids, tile.box, child_of, open_triangles


def _triangulate_tile(
    points: Points, ids: Ints, box: Box, child_of: Ints | None, open_triangles: Ints
) -> tuple[Ints, Ints, Ints]:
    """Return a tile's final triangles, its open ones and its pending points."""
    try:
        mesh = Delaunay(as_coordinates(points - points.mean()))
    except QhullError:  # Fewer than three points, or all on a line.
        return open_triangles[:0], open_triangles, ids
    triangles = mesh.simplices
    if child_of is not None:
        spans_children = np.ptp(child_of[triangles], axis=1) > 0
        triangles = triangles[
            spans_children | np.isin(_keys(ids[triangles]), _keys(open_triangles))
        ]
    is_open = _circle_leaves(points[triangles], box)
    pending = np.union1d(triangles[is_open], mesh.convex_hull)
    return ids[triangles[~is_open]], ids[triangles[is_open]], ids[pending]


def _keys(triangles: Ints) -> np.ndarray:
    return np.sort(triangles, axis=1).view(f"V{3 * triangles.itemsize}")[:, 0]


def _circle_leaves(corners: Points, box: Box) -> Bools:
    first, second = corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0]
    with np.errstate(divide="ignore", invalid="ignore"):
        offset = 0.5j * (first * dot(second, second) - second * dot(first, first))
        offset /= cross(first, second)
        centre, radius = corners[:, 0] + offset, np.abs(offset)
        inside = (centre.real - radius >= box[0]) & (centre.imag - radius >= box[1])
        return ~(inside & (centre.real + radius <= box[2]) & (centre.imag + radius <= box[3]))
