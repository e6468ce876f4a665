"""The entry function of building grouping."""

from __future__ import annotations

from concurrent.futures import Executor

import numpy as np
from numpy.typing import ArrayLike

from ...arrays import number_by_appearance
from ...footprints import rows_with_area
from ...work import Progress, working
from .dead_ends import part_at_dead_ends
from .kmeans import split_blocks
from .links import link_sites
from .result import BuildingGroups
from .settings import GroupSettings
from .sites import find_sites


def group_buildings(
    buildings: ArrayLike,
    settings: GroupSettings | None = None,
    *,
    barriers: ArrayLike = (),
    progress: Progress | None = None,
    executor: Executor | None = None,
) -> BuildingGroups:
    """Group valid shapely polygons, in any planar unit, by block and then by k-means.

    No group crosses ``barriers``, which are lines or polygons, or a wide stretch of open land.

    >>> from shapely import LineString, box
    >>> row = [box(x, 0, x + 10, 10) for x in (0, 14, 28, 42, 500)]
    >>> road = LineString([(26, -20), (26, 20)])
    >>> group_buildings([*row, None], barriers=[road]).group_id.tolist()
    [1, 1, 2, 2, 3, 0]
    >>> group_buildings([]).count
    0
    """
    settings = settings or GroupSettings()
    shapes = np.asarray(buildings, dtype=object).ravel()
    rows = rows_with_area(shapes)
    with working(progress, executor) as work:
        sites = find_sites(shapes[rows], work.part(0, 0.15))
        links = link_sites(sites, np.asarray(barriers, dtype=object).ravel(), work.part(0.15, 0.7))
        block = links.connected_pieces(np.zeros(len(sites), dtype=np.int64))
        cluster = split_blocks(sites.point, block, settings.target_size, work.part(0.7, 0.9))
        group = part_at_dead_ends(links.connected_pieces(cluster), links, work.part(0.9, 1))
        work.report(1)

    group_id = np.zeros(len(shapes), dtype=np.int64)
    group_id[rows] = 1 + number_by_appearance(group[sites.of_building])
    group[sites.of_building] = group_id[rows] - 1
    return BuildingGroups(group_id, group, links)
