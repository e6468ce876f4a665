"""Groups of buildings, each in a frame of its own, and their spanning trees."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.spatial import KDTree

from ...arrays import (
    Floats,
    Geometries,
    Ints,
    Points,
    as_coordinates,
    group_max,
    group_mean,
    group_sum,
    point_sums,
    ratio,
)
from ...footprints import Footprints
from ...graphs import both_ways
from .tree import spanning_links

NEIGHBOURS = 4
# Groups lie this far apart in the shared plane, each within 1 of its middle.
_PITCH = 12.0
_FAR = 4.0


@dataclass(frozen=True)
class Layout:
    """Buildings in the order of their groups, which are numbered from 0."""

    footprints: Footprints
    group: Ints

    @classmethod
    def of(cls, polygons: Geometries, group: Ints) -> Layout:
        """Measure buildings."""
        return cls(Footprints.of(polygons), group)

    @cached_property
    def size(self) -> Ints:
        """The number of buildings in each group."""
        return np.bincount(self.group)

    def mean(self, values: Floats) -> Floats:
        """Average over each group's buildings."""
        return group_mean(self.group, values)

    def weighted_mean(self, values: Floats) -> Floats:
        """Average by area, so that sheds count for little."""
        return group_sum(self.group, values * self.weight)

    def moment(self, values: Points) -> Points:
        """Average points or moments by area."""
        return point_sums(self.group, values * self.weight)

    @cached_property
    def weight(self) -> Floats:
        """Each building's share of its group's area."""
        return self.footprints.area / group_sum(self.group, self.footprints.area)[self.group]

    @cached_property
    def side(self) -> Floats:
        """The side of a square of each group's mean area: the unit of length."""
        return np.sqrt(self.mean(self.footprints.area))

    @cached_property
    def offset(self) -> Points:
        """From the middle of the group to each centroid."""
        centre = self.footprints.centre
        local = centre - centre[np.cumsum(self.size) - 1][self.group]
        return local - self.moment(local)[self.group]

    @cached_property
    def spread(self) -> Floats:
        """The root mean square distance from the middle, kept above zero for stacked buildings."""
        return np.sqrt(self.weighted_mean(np.abs(self.offset) ** 2) + (self.side / 100) ** 2)

    @cached_property
    def axis(self) -> Points:
        """Each group's long axis, as a moment: of length 1 for a line, and 0 for a square."""
        return self.moment(self.offset**2) / self.spread**2

    @cached_property
    def tree(self) -> tuple[Ints, Ints]:
        """The links of the minimum spanning trees."""
        distance, nearest = self._nearest
        building, rank = np.nonzero(np.isfinite(distance))
        return spanning_links(self._plane, self.group, (building, nearest[building, rank]))

    @cached_property
    def links(self) -> tuple[Ints, Ints]:
        """The tree's links, from each of their ends."""
        return both_ways(*self.tree)

    @cached_property
    def link_length(self) -> Floats:
        """The length of each of `links`, kept above zero."""
        node, other = self.links
        return np.abs(self.offset[other] - self.offset[node]) + self.side[self.group[node]] / 100

    @cached_property
    def link_direction(self) -> Points:
        """The direction of each of `links`."""
        node, other = self.links
        return (self.offset[other] - self.offset[node]) / self.link_length

    @cached_property
    def spacing(self) -> Floats:
        """Each group's mean link length."""
        return group_mean(self.group[self.links[0]], self.link_length)

    @cached_property
    def nearest_distances(self) -> Floats:
        """To each building's nearest centroids, in spacings. Where there is none, the furthest."""
        distance = self._nearest[0][:, 1:] * (self._radius / self.spacing)[self.group, None]
        return np.maximum.accumulate(np.where(np.isfinite(distance), distance, 0), axis=1)

    def distance_to_centroid(self, group: Ints, offset: Points) -> Floats:
        """Return how far places in the groups' frames are from the nearest of their centroids."""
        scaled = offset / self._radius[group]
        inside = scaled * np.minimum(ratio(np.full(len(group), _FAR), np.abs(scaled)), 1)
        distance, _ = self._index.query(as_coordinates(self._middles[group] + inside))
        return (distance + np.abs(scaled - inside)) * self._radius[group]

    @cached_property
    def _radius(self) -> Floats:
        return group_max(self.group, np.abs(self.offset), len(self.size)) + self.side / 100

    @cached_property
    def _middles(self) -> Points:
        row, column = np.divmod(np.arange(len(self.size)), int(len(self.size) ** 0.5))
        return _PITCH * (column + 1j * row)

    @cached_property
    def _plane(self) -> Points:
        """All groups side by side, so that one index and one triangulation serve them all."""
        return self._middles[self.group] + self.offset / self._radius[self.group]

    @cached_property
    def _index(self) -> KDTree:
        return KDTree(as_coordinates(self._plane), balanced_tree=False)

    @cached_property
    def _nearest(self) -> tuple[Floats, Ints]:
        return self._index.query(self._index.data, k=NEIGHBOURS + 1, distance_upper_bound=_FAR)
