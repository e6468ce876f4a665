"""Where polygons touch or overlap. No triangle fits there, so these links are measured directly."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
import shapely

from ..arrays import Bools, Floats, Geometries, Ints, Points, expand, group_sum, run_positions
from ..walls import Walls
from ..work import Work, blocks

# Walls closer than this share of the narrower polygon's width count as shared. Samples could not
# be dense enough to triangulate such a crack.
CRACK = 0.04
_WALLS_PER_BOX = 24
_BOXES_PER_PIECE = 30_000


@dataclass(frozen=True)
class Contacts:
    """Stretches of wall of polygon ``first`` that lie on or in polygon ``second``."""

    first: Ints
    second: Ints
    length: Floats


def identical_walls(walls: Walls) -> tuple[Contacts, Bools]:
    """Find the walls that two polygons draw alike, and say which walls stay exposed.

    A wall between two neighbours is hidden. Of a wall that duplicates share, one copy stays.
    """
    middle = walls.middle
    order = np.argsort(middle.real + np.pi * middle.imag, kind="stable")
    candidate = np.flatnonzero(middle[order[:-1]] == middle[order[1:]])
    earlier, later = order[candidate], order[candidate + 1]
    opposed = walls.start[earlier] == walls.end[later]
    alike = opposed | (walls.start[earlier] == walls.start[later])

    exposed = np.ones(len(walls), dtype=bool)
    exposed[later[alike]] = False
    exposed[earlier[opposed]] = False
    shared = walls[earlier[alike]]
    return Contacts(shared.owner, walls.owner[later[alike]], shared.length), exposed


def covered_walls(
    walls: Walls, polygons: Geometries, width: Floats, work: Work
) -> tuple[Contacts, Bools]:
    """Find the short walls that have another polygon just outside, and say which stay exposed."""
    middle, outward = walls.middle, -1j * walls.vector / walls.length
    box_start = np.flatnonzero(run_positions(walls.owner) % _WALLS_PER_BOX == 0)
    box_size = np.diff(box_start, append=len(walls))
    margin = CRACK * width[walls.owner[box_start]]
    boxes = shapely.box(
        *(np.minimum.reduceat(axis, box_start) - margin for axis in (middle.real, middle.imag)),
        *(np.maximum.reduceat(axis, box_start) + margin for axis in (middle.real, middle.imag)),
    )
    other, box = shapely.STRtree(boxes).query(polygons)
    foreign = other != walls.owner[box_start[box]]
    other, box = other[foreign], box[foreign]

    tested: list[tuple[Ints, Ints]] = []
    bounds = shapely.bounds(polygons).T

    def piece(part: slice) -> tuple[Geometries, Ints, Points]:
        pair, position = expand(box_size[box[part]])
        wall, target = box_start[box[part]][pair] + position, other[part][pair]
        probe = middle[wall] + outward[wall] * CRACK * np.minimum(
            width[walls.owner[wall]], width[target]
        )
        near = (probe.real >= bounds[0][target]) & (probe.real <= bounds[2][target])
        near &= (probe.imag >= bounds[1][target]) & (probe.imag <= bounds[3][target])
        tested.append((wall[near], target[near]))
        targets, local = np.unique(target[near], return_inverse=True)
        return polygons[targets], local, probe[near]

    parts = blocks(len(box), _BOXES_PER_PIECE)
    hit = np.concatenate(work.map(_contains, map(piece, parts), len(parts)))
    wall, target = (np.concatenate(column)[hit] for column in zip(*tested, strict=True))
    exposed = group_sum(wall, np.ones(len(wall)), len(walls)) == 0
    return Contacts(walls.owner[wall], target, walls.length[wall]), exposed


def _contains(polygons: Geometries, index: Ints, points: Points) -> Bools:
    # Prepared geometries are not safe to share between threads, so prepare copies.
    copies = shapely.force_2d(polygons)
    shapely.prepare(copies)
    return np.asarray(shapely.intersects_xy(copies[index], points.real, points.imag))
