"""Where polygons touch or overlap. No triangle fits there, so these links are measured directly."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
import shapely

from ..arrays import Bools, Floats, Geometries, Ints, expand, run_positions
from ..walls import Walls
from ..work import Work

# Walls closer than this share of the narrower polygon's width count as shared. Samples could not
# be dense enough to triangulate such a crack.
CRACK = 0.04
_WALLS_PER_BOX = 24


@dataclass(frozen=True)
class Contacts:
    """Stretches of wall of polygon ``first`` that lie on or in polygon ``second``."""

    first: Ints
    second: Ints
    length: Floats


def identical_walls(walls: Walls, work: Work) -> tuple[Contacts, Bools]:
    """Find the walls that two polygons draw alike, and say which walls stay exposed.

    A wall between two neighbours is hidden. Of a wall that duplicates share, one copy stays.
    """
    middle = walls.middle
    key = middle.real + np.pi * middle.imag
    work.report(0.2)
    order = np.argsort(key)
    work.report(0.5)
    # Only the few with a twin need the slower, stable sort.
    twins = np.flatnonzero(np.diff(key[order]) == 0)
    order = np.flatnonzero(np.bincount(np.append(order[twins], order[twins + 1])))
    order = order[np.argsort(key[order], kind="stable")]
    work.report(0.8)
    candidate = np.flatnonzero(middle[order[:-1]] == middle[order[1:]])
    earlier, later = order[candidate], order[candidate + 1]
    opposed = walls.start[earlier] == walls.end[later]
    alike = opposed | (walls.start[earlier] == walls.start[later])

    exposed = np.ones(len(walls), dtype=bool)
    exposed[later[alike]] = False
    exposed[earlier[opposed]] = False
    shared = walls[earlier[alike]]
    return Contacts(shared.owner, walls.owner[later[alike]], shared.length), exposed


def covered_walls(walls: Walls, polygons: Geometries, width: Floats) -> tuple[Contacts, Bools]:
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

    pair, position = expand(box_size[box])
    wall, target = box_start[box][pair] + position, other[pair]
    reach = CRACK * np.minimum(width[walls.owner[wall]], width[target])
    probe, bounds = middle[wall] + outward[wall] * reach, shapely.bounds(polygons).T
    near = (probe.real >= bounds[0][target]) & (probe.real <= bounds[2][target])
    near &= (probe.imag >= bounds[1][target]) & (probe.imag <= bounds[3][target])
    wall, target, probe = wall[near], target[near], probe[near]

    # Prepared geometries are not safe to share between threads, so prepare copies.
    targets, local = np.unique(target, return_inverse=True)
    copies = shapely.force_2d(polygons[targets])
    shapely.prepare(copies)
    hit = shapely.intersects_xy(copies[local], probe.real, probe.imag)
    wall, target = wall[hit], target[hit]
    exposed = np.bincount(wall, minlength=len(walls)) == 0
    return Contacts(walls.owner[wall], target, walls[wall].length), exposed
