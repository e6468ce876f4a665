"""From the caller's polygons to the weighted graph that is partitioned."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..arrays import Bools, Floats, Geometries, Ints
from ..barriers import cross_barriers, inner_points
from ..footprints import Footprints, rows_with_area
from ..work import Work
from . import published, robust
from .levels import DECIMALS, Level, Method
from .neighbours import Links, link_neighbours
from .partition import Partitioner
from .settings import PolygonSettings
from .silhouette import silhouettes
from .similarity import attribute_similarity, orientation_similarity

_METHODS: dict[str, Method] = {"robust": robust, "published": published}


@dataclass(frozen=True)
class Scene:
    """All that does not depend on φ. Its polygons are the input's ``rows`` that have an area."""

    rows: Ints
    footprints: Footprints
    links: Links
    clear: Bools
    """The links that no barrier cuts: the edges of the graph."""
    similarities: dict[str, Floats]
    partitioner: Partitioner

    @property
    def is_tessellation(self) -> bool:
        """Whether two in three links touch, and a polygon touches three others on average."""
        touching = np.count_nonzero(self.links.least_gap == 0)
        return bool(touching >= max(len(self.links) * 2 / 3, len(self.rows) * 3 / 2))

    def silhouettes(self, cluster: Ints, work: Work) -> Floats:
        """Score each polygon in a partition. Clusters are adjacent across a barrier too."""
        links = self.links
        return silhouettes(self.footprints.centre, cluster, links.first, links.second, work)


def build_scene(
    polygons: Geometries,
    settings: PolygonSettings,
    barriers: Geometries,
    attributes: Sequence[NDArray[Any]],
    work: Work,
) -> Scene:
    """Find the neighbours, and weigh each link."""
    shares = settings.shares(attributes=bool(attributes))
    rows = rows_with_area(polygons)
    footprints = Footprints.of(polygons[rows], work.part(0, 0.05))
    links = link_neighbours(footprints, work.part(0.05, 0.9))
    first, second = links.first, links.second

    method = _METHODS[settings.method]
    similarities, support = method.measure(footprints, links, work.part(0.9, 0.93))
    if shares["orientation"]:
        similarities["orientation"] = orientation_similarity(footprints, first, second)
    if shares["attributes"]:
        columns = [column[rows] for column in attributes]
        similarities["attributes"] = attribute_similarity(columns, first, second)
    weight = np.sum([shares[name] * values for name, values in similarities.items()], axis=0)

    clear = np.ones(len(links), dtype=bool)
    if len(barriers):
        points = inner_points(footprints.polygons, footprints.centre)
        clear = ~cross_barriers(points, first, second, barriers, work.part(0.93, 1))
    finest = Level(
        size=np.ones(len(rows), dtype=np.int64),
        area=footprints.area,
        perimeter=footprints.perimeter,
        first=first[clear],
        second=second[clear],
        weight=np.round(weight[clear], DECIMALS),
        support=support[clear],
        skeleton=links.skeleton[clear],
    )
    max_size = settings.max_size or max(len(rows), settings.min_size)
    partitioner = Partitioner(finest, method, shares, settings.min_size, max_size)
    return Scene(rows, footprints, links, clear, similarities, partitioner)
