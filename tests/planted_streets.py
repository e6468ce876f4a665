"""Streets with known zones, for tests and benchmarks."""

from dataclasses import dataclass

import numpy as np
import shapely

FUNCTIONS = np.array(
    ["administrative", "commercial", "education", "medical", "public_service", "residential"]
)
_APART = 400


@dataclass
class Planted:
    streets: np.ndarray
    pois: np.ndarray
    functions: list
    poi_street: np.ndarray
    borders: list
    labels: list

    def accuracy(self, street, from_m, to_m, label):
        """Return the share of length that has exactly the planted label."""
        right = 0.0
        for row, start, end, name in zip(street, from_m, to_m, label, strict=True):
            overlap = np.diff(np.clip(self.borders[row], start, end))
            right += overlap[self.labels[row] == name].sum()
        return right / sum(borders[-1] for borders in self.borders)


def plant(seed, per_km, *, streets=50, zones=8):
    """Plant zones of 300 to 900 m, 35% of them even mixes of two, with 15% stray POIs."""
    random = np.random.default_rng(seed)
    borders, labels, places, codes = [], [], [], []
    for _ in range(streets):
        ends = np.append(0, np.cumsum(random.uniform(300, 900, zones)))
        pairs = []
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
    pois = shapely.points(np.concatenate(places), row * _APART + random.uniform(-30, 30, len(row)))
    lines = shapely.linestrings(
        [[(0, n * _APART), (b[-1], n * _APART)] for n, b in enumerate(borders)]
    )
    return Planted(lines, pois, FUNCTIONS[np.concatenate(codes)].tolist(), row, borders, labels)
