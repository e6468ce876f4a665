"""Standardised features, and the numpy backend that classifies them."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from ..arrays import Floats, Ints, expand
from .network import EPSILON, LEAK, chebyshev

# A value further out than this many deviations says no more than one at the limit.
_MOST_DEVIATIONS = 5


@dataclass(frozen=True)
class Scaling:
    """The features that a model uses, with their means and deviations in its training set."""

    names: tuple[str, ...]
    mean: Floats
    deviation: Floats

    @classmethod
    def fitted(cls, table: Mapping[str, Floats], names: Sequence[str], rows: Ints) -> Scaling:
        """Measure some rows of a table."""
        mean = np.array([table[name][rows].mean(dtype=float) for name in names])
        deviation = np.array([table[name][rows].std(dtype=float) for name in names])
        return cls(tuple(names), mean, np.maximum(deviation, 0.01))

    def scores(self, table: Mapping[str, Floats], count: int) -> Floats:
        """Return a table's z-scores, as a (rows, features) array."""
        scores = np.empty((count, len(self.names)), dtype=np.float32)
        for column, name in enumerate(self.names):
            scores[:, column] = (table[name] - self.mean[column]) / self.deviation[column]
        return np.clip(scores, -_MOST_DEVIATIONS, _MOST_DEVIATIONS, out=scores)


@dataclass
class Batch:
    """Groups that are ready for the network."""

    buildings: Floats
    groups: Floats
    size: Ints
    weight: Floats
    matrix: csr_array

    def take(self, groups: Ints) -> Batch:
        """Return some of the groups."""
        group, position = expand(self.size[groups])
        rows = self._starts[groups][group] + position
        part = self.matrix[rows]
        # Links stay within a group, so they move as far as their rows do.
        shift = np.repeat(np.arange(len(rows)) - rows, np.diff(part.indptr))
        matrix = csr_array((part.data, part.indices + shift, part.indptr), shape=(len(rows),) * 2)
        return Batch(
            self.buildings[rows], self.groups[groups], self.size[groups], self.weight[rows], matrix
        )

    @property
    def _starts(self) -> Ints:
        return np.cumsum(self.size) - self.size

    # The rest is the network's `Backend`.

    @cached_property
    def first_terms(self) -> Floats:
        return chebyshev(self, self.buildings)

    def laplacian(self, x: Floats) -> Floats:
        return self.matrix @ x

    def join(self, parts: list[Floats]) -> Floats:
        return np.hstack(parts)

    def normalize(self, x: Floats, mean: Floats, variance: Floats) -> Floats:
        return (x - mean) / np.sqrt(variance + EPSILON)

    def activate(self, x: Floats) -> Floats:
        return np.maximum(x, LEAK * x)

    def pool(self, x: Floats) -> list[Floats]:
        starts = self._starts
        return [
            np.add.reduceat(x, starts) / self.size[:, None],
            np.add.reduceat(x * self.weight[:, None], starts),
            np.maximum.reduceat(x, starts),
        ]

    def drop(self, x: Floats) -> Floats:
        return x
