"""What `cluster_polygons` returns."""

from __future__ import annotations

from collections.abc import Sequence
from concurrent.futures import Executor
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

import numpy as np

from ..arrays import Floats, Geometries, Ints, group_mean, group_sum, number_by_appearance
from ..barriers import inner_points, straight_lines
from ..colouring import colour_groups
from ..outlines import cluster_outlines
from ..work import Progress, working
from .scene import Scene

if TYPE_CHECKING:
    import networkx as nx

MOST_LEVELS = 12


@dataclass(frozen=True)
class NeighbourGraph:
    """The links that no barrier cuts, between rows ``first`` and ``second`` of the input."""

    first: Ints
    second: Ints
    weight: Floats
    similarities: dict[str, Floats]
    gap: Floats
    """The least distance across the bridge."""


@dataclass(frozen=True)
class ClusterSummary:
    """One value for each cluster, in the order of their ids."""

    size: Ints
    area: Floats
    mean_silhouette: Floats
    mean_weight: Floats
    """Over the links inside the cluster."""


@dataclass(frozen=True)
class PhiTrial:
    """The partition that another threshold gives."""

    phi: float
    sizes: Ints
    mean_silhouette: float


@dataclass(frozen=True)
class PolygonClusters:
    """The clusters. Arrays have one value for each row of the input."""

    cluster_id: Ints
    """From 1, in the order of the rows; 0 for a row with no polygon."""
    silhouette: Floats
    """NaN for a row with no polygon, or with no adjacent cluster."""
    phi: float
    _scene: Scene = field(repr=False)
    _parents: list[Ints] = field(repr=False)

    @property
    def count(self) -> int:
        """The number of clusters, those of one polygon included."""
        return int(self.cluster_id.max(initial=0))

    @property
    def cluster_size(self) -> Ints:
        """The number of polygons in each row's cluster; 0 for a row with no polygon."""
        return np.bincount(self.cluster_id)[self.cluster_id] * (self.cluster_id > 0)

    @property
    def mean_silhouette(self) -> float:
        """The mean over the polygons that have a silhouette, or NaN."""
        return _known_mean(self.silhouette)

    @property
    def graph(self) -> NeighbourGraph:
        """The neighbour graph."""
        scene, finest = self._scene, self._scene.partitioner.finest
        return NeighbourGraph(
            first=scene.rows[finest.first],
            second=scene.rows[finest.second],
            weight=finest.weight,
            similarities={name: values[scene.clear] for name, values in scene.similarities.items()},
            gap=scene.links.least_gap[scene.clear],
        )

    def graph_lines(self) -> Geometries:
        """Return a line for each link of the graph, from inside one polygon to inside the other."""
        footprints, finest = self._scene.footprints, self._scene.partitioner.finest
        points = inner_points(footprints.polygons, footprints.centre)
        return straight_lines(points[finest.first], points[finest.second])

    def to_networkx(self) -> nx.Graph:
        """Return the graph with rows as nodes. This needs networkx."""
        import networkx as nx  # noqa: PLC0415

        graph, network = self.graph, nx.Graph()
        for row in self._scene.rows.tolist():
            network.add_node(row, cluster_id=int(self.cluster_id[row]))
        columns: dict[str, Any] = {"weight": graph.weight, "gap": graph.gap, **graph.similarities}
        rows = zip(
            *(c.tolist() for c in (graph.first, graph.second, *columns.values())), strict=True
        )
        network.add_edges_from(
            (a, b, dict(zip(columns, rest, strict=True))) for a, b, *rest in rows
        )
        return network

    def summary(self) -> ClusterSummary:
        """Return the statistics of each cluster."""
        cluster, finest = self._cluster, self._scene.partitioner.finest
        inside = cluster[finest.first] == cluster[finest.second]
        return ClusterSummary(
            size=np.bincount(cluster),
            area=group_sum(cluster, finest.area, self.count),
            mean_silhouette=group_mean(cluster, self.silhouette[self._scene.rows], self.count),
            mean_weight=group_mean(
                cluster[finest.first[inside]], finest.weight[inside], self.count
            ),
        )

    def colours(self, count: int) -> Ints:
        """Return one of ``count`` colours for each cluster, unlike its neighbours'; -1 if lone."""
        links = self._scene.links
        return colour_groups(self._cluster, links.first, links.second, count)

    def levels(self) -> list[Ints]:
        """Return each row's group at the levels of coarsening, finest first, numbered like ids.

        Groups are cut where refinement parted them, so each lies within one of the next level and
        within one cluster. Of more than `MOST_LEVELS` levels, the finest are given.
        """
        node: Ints = np.arange(len(self._cluster))
        levels = []
        for parent in self._parents[:MOST_LEVELS]:
            node = parent[node]
            ids = np.zeros_like(self.cluster_id)
            ids[self._scene.rows] = 1 + number_by_appearance(node * self.count + self._cluster)
            levels.append(ids)
        return levels

    def outlines(
        self, *, progress: Progress | None = None, executor: Executor | None = None
    ) -> Geometries:
        """Return a shape around each cluster, in the order of their ids."""
        scene, cluster = self._scene, self._cluster
        links = scene.links[
            scene.clear & (cluster[scene.links.first] == cluster[scene.links.second])
        ]
        with working(progress, executor) as work:
            inner = (links.first, links.second, links.least_gap)
            return cluster_outlines(scene.footprints, cluster, inner, work)

    def sweep(
        self,
        phis: Sequence[float],
        *,
        progress: Progress | None = None,
        executor: Executor | None = None,
    ) -> list[PhiTrial]:
        """Partition the same graph at other thresholds."""
        scene, trials = self._scene, []
        with working(progress, executor) as work:
            for index, phi in enumerate(phis):
                part = work.part(index / len(phis), (index + 1) / len(phis))
                cluster, _ = scene.partitioner.partition(phi, part.part(0, 0.7))
                scores = scene.silhouettes(cluster, part.part(0.7, 1))
                trials.append(PhiTrial(phi, np.bincount(cluster), _known_mean(scores)))
        return trials

    @property
    def _cluster(self) -> Ints:
        return self.cluster_id[self._scene.rows] - 1


def _known_mean(values: Floats) -> float:
    known = values[~np.isnan(values)]
    return float(known.mean()) if len(known) else np.nan
