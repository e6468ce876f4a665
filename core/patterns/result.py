"""What `classify_patterns` returns."""

from __future__ import annotations

from concurrent.futures import Executor
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from ..arrays import Floats, Geometries, Ints, Points, Texts
from ..barriers import straight_lines
from ..footprints import Footprints
from ..outlines import cluster_outlines
from ..work import Progress, working
from .features.graphs import Graphs, pieces
from .features.shapes import INDICES
from .members import Members

if TYPE_CHECKING:
    import networkx as nx


@dataclass(frozen=True)
class Trees:
    """The links of the groups' spanning trees, between rows of the input."""

    first: Ints
    second: Ints
    group: Ints
    length: Floats


@dataclass(frozen=True)
class Patterns:
    """The patterns. A row in no group of three or more buildings has None or NaN."""

    groups: list[object]
    """The group of each row, as given or found."""
    classes: tuple[str, ...]
    probabilities: Floats
    """One row for each of ``members.keys``, and one column for each class."""
    members: Members
    _graphs: list[Graphs] = field(repr=False)
    _polygons: Geometries = field(repr=False)
    _irregular: int | None = field(repr=False)
    _min_probability: float = field(repr=False)

    @property
    def pattern(self) -> Texts:
        """The most likely class, for each row."""
        return self.by_row(self.by_group["pattern"])

    @property
    def p_regular(self) -> Floats:
        """The probability of any class but irregular, for each row."""
        return self.by_row(self.by_group["p_regular"])

    @property
    def regularity(self) -> Texts:
        """Each row's ``regular``, ``irregular`` or ``uncertain``."""
        return self.by_row(self.by_group["regularity"])

    @cached_property
    def by_group(self) -> dict[str, np.ndarray]:
        """Each group's pattern, its probability, p_regular and regularity.

        The last two are empty where the model has no irregular class.
        """
        count = len(self.probabilities)
        p_regular, regularity = np.full(count, np.nan), np.full(count, None)
        if self._irregular is not None:
            p_irregular = self.probabilities[:, self._irregular]
            p_regular = np.round(1 - p_irregular, 9)
            regularity[:] = np.where(p_regular >= 0.5, "regular", "irregular").tolist()
            regularity[np.maximum(p_regular, p_irregular) < self._min_probability] = "uncertain"
        return {
            "pattern": np.array(self.classes, dtype=object)[self.probabilities.argmax(axis=1)],
            "probability": self.probabilities.max(axis=1),
            "p_regular": p_regular,
            "regularity": regularity,
        }

    def by_row(self, values: np.ndarray) -> np.ndarray:
        """Spread one number or text for each group over the rows of the input."""
        return self._scattered(values[self.members.group])

    def indices(self) -> dict[str, Floats]:
        """Return the paper's ten indices, for each row."""
        table = self._joined.buildings if self._graphs else dict.fromkeys(INDICES, np.empty(0))
        return {name: self._scattered(values) for name, values in table.items()}

    def trees(self) -> Trees:
        """Return the spanning trees. Where links tie, as on a perfect grid, all are kept."""
        (first, second, centre), rows = self._links, self.members.rows
        length = np.abs(centre[first] - centre[second])
        return Trees(rows[first], rows[second], self.members.group[first], length)

    def tree_lines(self) -> Geometries:
        """Return a line for each link of `trees`, from centroid to centroid."""
        first, second, centre = self._links
        return straight_lines(centre[first], centre[second])

    def to_networkx(self) -> nx.Graph:
        """Return the trees with rows as nodes and lengths as weights. This needs networkx."""
        import networkx as nx  # noqa: PLC0415

        trees, network = self.trees(), nx.Graph()
        columns = (trees.first.tolist(), trees.second.tolist(), trees.length.tolist())
        network.add_weighted_edges_from(zip(*columns, strict=True))
        return network

    def outlines(
        self, *, progress: Progress | None = None, executor: Executor | None = None
    ) -> Geometries:
        """Return a shape around each group."""
        parts = pieces(self._polygons[self.members.rows], self.members.group)
        outlines = [self._polygons[:0]]
        with working(progress, executor) as work:
            for done, (polygons, group) in enumerate(parts):
                graphs = self._graphs[done]
                part = work.part(done / len(parts), (done + 1) / len(parts))
                links = graphs.first, graphs.second, graphs.gap
                outlines.append(cluster_outlines(Footprints.of(polygons), group, links, part))
        return np.concatenate(outlines)

    def _scattered(self, values: np.ndarray) -> np.ndarray:
        column = np.full(len(self.groups), None if values.dtype == object else np.nan)
        place = self.members.place
        column[place >= 0] = values[place[place >= 0]]
        return column

    @cached_property
    def _joined(self) -> Graphs:
        return Graphs.joined(self._graphs)

    @property
    def _links(self) -> tuple[Ints, Ints, Points]:
        """The ends of each link among the members, and the members' centroids."""
        if not self._graphs:
            return self.members.rows, self.members.rows, np.empty(0, dtype=complex)
        return self._joined.first, self._joined.second, self._joined.centre
