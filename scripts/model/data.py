"""The labelled groups of Wang and others (2024), which are not part of this repository."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from benchmarks.files import read, town
from clusterscape.core.arrays import Geometries
from clusterscape.core.patterns import Training, TrainingSettings, train_patterns


@dataclass(frozen=True)
class Labelled:
    """One value for each building."""

    polygons: Geometries
    group: np.ndarray
    pattern: np.ndarray
    split: np.ndarray

    def __getitem__(self, rows: np.ndarray) -> Labelled:
        return Labelled(*(column[rows] for column in vars(self).values()))

    def __add__(self, other: Labelled) -> Labelled:
        return Labelled(*map(np.append, vars(self).values(), vars(other).values()))

    def train(self, settings: TrainingSettings) -> Training:
        """Train a model on these groups."""
        columns = self.group.tolist(), self.pattern.tolist()
        return train_patterns(self.polygons, *columns, settings, splits=self.split.tolist())


def labelled_groups() -> Labelled:
    """Read all three splits."""
    polygons, fields = read(town("patterns"))
    return Labelled(
        polygons, *(np.array(fields[name]) for name in ("group_id", "pattern", "split"))
    )
