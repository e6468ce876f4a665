"""Streets with known zones, for tests and benchmarks."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import shapely
from numpy.typing import NDArray

from clusterscape.core.arrays import Floats, Geometries

FUNCTIONS = np.array(
    ["administrative", "commercial", "education", "medical", "public_service", "residential"]
)
_APART = 400
_IN_A_COLUMN = 500
_SHORTEST, _LONGEST = 300, 900


@dataclass(frozen=True)
class Planted:
    """Streets and their POIs, and each street's true borders and labels."""

    streets: Geometries
    pois: Geometries
    functions: list[str]
    borders: list[Floats]
    labels: list[NDArray[np.str_]]

    def shuffled_functions(self) -> list[str]:
        """Return the functions in an order that leaves no zone to find."""
        return np.random.default_rng(0).permutation(self.functions).tolist()

    def accuracy(
        self,
        street: Iterable[int],
        from_m: Iterable[float],
        to_m: Iterable[float],
        label: Iterable[object],
    ) -> float:
        """Return the share of length that has exactly the planted label."""
        right = 0.0
        for row, start, end, name in zip(street, from_m, to_m, label, strict=True):
            overlap = np.diff(np.clip(self.borders[row], start, end))
            right += overlap[self.labels[row] == name].sum()
        return right / sum(borders[-1] for borders in self.borders)


def plant(seed: int, per_km: float, *, streets: int = 50, zones: int = 8) -> Planted:
    """Plant zones of 300 to 900 m, 35% of them even mixes of two, with 15% stray POIs."""
    random = np.random.default_rng(seed)
    borders, labels, places, codes = [], [], [], []
    for _ in range(streets):
        ends = np.append(0, np.cumsum(random.uniform(_SHORTEST, _LONGEST, zones)))
        pairs: list[list[int]] = []
        while len(pairs) < zones:
            one, other = random.choice(6, 2, replace=False)
            pair = sorted([one, other if random.random() < 0.35 else one])
            if pair not in pairs[-1:]:
                pairs.append(pair)
        x = random.uniform(0, ends[-1], random.poisson(per_km * ends[-1] / 1000))
        code = np.array(pairs)[np.searchsorted(ends, x) - 1, random.integers(2, size=len(x))]
        codes.append(np.where(random.random(len(x)) < 0.15, random.integers(6, size=len(x)), code))
        places.append(x)
        borders.append(ends)
        labels.append(np.array(["+".join(FUNCTIONS[np.unique(pair)]) for pair in pairs]))
    row = np.repeat(np.arange(streets), [len(x) for x in places])
    column, level = np.divmod(np.arange(streets), _IN_A_COLUMN)
    west, y = column * (zones * _LONGEST + _APART), level * _APART
    east = west + np.array([ends[-1] for ends in borders])
    beside = random.uniform(-30, 30, len(row))
    pois = shapely.points(west[row] + np.concatenate(places), y[row] + beside)
    lines = shapely.linestrings(np.c_[west, east], np.c_[y, y])
    return Planted(lines, pois, FUNCTIONS[np.concatenate(codes)].tolist(), borders, labels)
