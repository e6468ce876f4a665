"""Groups as graphs with features: the input of the network."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from ...arrays import Floats, Geometries, Ints, Points, expand, group_sum, whole_runs
from ...graphs import adjacency
from .hulls import Hulls
from .layout import Layout
from .relations import link_gaps, relations
from .shapes import Shapes, indices
from .statistics import statistics

FEWEST_BUILDINGS = 3
_BUILDINGS_PER_PIECE = 10_000


@dataclass(frozen=True)
class Graphs:
    """Groups whose buildings follow each other, and the links of their trees."""

    size: Ints
    weight: Floats
    """Each building's share of its group's area."""
    centre: Points
    buildings: dict[str, Floats]
    groups: dict[str, Floats]
    first: Ints
    second: Ints
    length: Floats
    gap: Floats

    @classmethod
    def joined(cls, parts: list[Graphs]) -> Graphs:
        """Put sets of groups one after another."""
        start = np.cumsum([0, *(len(part.weight) for part in parts)])

        def column(name: str) -> np.ndarray:
            return np.concatenate([getattr(part, name) for part in parts])

        def table(name: str) -> dict[str, Floats]:
            tables = [getattr(part, name) for part in parts]
            return {key: np.concatenate([each[key] for each in tables]) for key in tables[0]}

        shift = start[expand(np.array([len(part.first) for part in parts]))[0]]
        return cls(
            size=column("size").astype(np.int64),
            weight=column("weight"),
            centre=column("centre"),
            buildings=table("buildings"),
            groups=table("groups"),
            first=column("first") + shift,
            second=column("second") + shift,
            length=column("length"),
            gap=column("gap"),
        )

    def laplacian(self) -> csr_array:
        """Return the scaled Laplacian 2L / λmax − I, weighted by distance. A tree's λmax is 2."""
        count = len(self.weight)
        degree = group_sum(np.append(self.first, self.second), np.tile(self.length, 2), count)
        values = -self.length / np.sqrt(degree[self.first] * degree[self.second])
        return adjacency(self.first, self.second, count, values.astype(np.float32))


def describe(polygons: Geometries, group: Ints) -> Graphs:
    """Describe buildings that are sorted by group, with groups of two or more, from 0."""
    layout = Layout.of(polygons, group)
    shapes, hulls = Shapes.of(layout.footprints), Hulls.of(layout)
    first, second = layout.tree
    buildings = indices(layout, shapes) | relations(layout, shapes, hulls)
    return Graphs(
        size=layout.size,
        weight=layout.weight,
        centre=layout.footprints.centre,
        buildings={name: values.astype(np.float32) for name, values in buildings.items()},
        groups=statistics(layout, shapes, hulls),
        first=first,
        second=second,
        length=layout.link_length[: len(first)],
        gap=link_gaps(layout, shapes)[: len(first)],
    )


def pieces(polygons: Geometries, group: Ints) -> list[tuple[Geometries, Ints]]:
    """Cut sorted buildings into sets of whole groups, for `describe`."""
    parts = whole_runs(group, _BUILDINGS_PER_PIECE)
    return [(polygons[part], group[part] - group[part.start]) for part in parts]
