"""Footprints from the training split, and random draws, to build new groups from."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from clusterscape.core.arrays import Points

Ring = Points
"""A building's corners, without the first one repeated."""
Group = list[Ring]

RECTANGLE: Ring = np.array([-1 - 1j, 1 - 1j, 1 + 1j, -1 + 1j]) / 2


def wall_direction(ring: Ring) -> complex:
    """Return the direction of a building's main walls."""
    walls = ring - np.roll(ring, 1)
    return complex(np.exp(0.25j * np.angle((np.exp(4j * np.angle(walls)) * np.abs(walls)).sum())))


def frame_of(ring: Ring) -> tuple[complex, complex, float, float]:
    """Return the middle, direction, width and depth of a building's bounding rectangle."""
    direction = wall_direction(ring)
    x, y = (ring / direction).real, (ring / direction).imag
    middle = complex(x.min() + x.max(), y.min() + y.max()) / 2 * direction
    return middle, direction, float(np.ptp(x)), float(np.ptp(y))


def placed(unit: Ring, middle: complex, direction: complex, width: float, depth: float) -> Ring:
    """Stretch a footprint of the unit square over a rectangle."""
    return middle + direction * (unit.real * width + 1j * unit.imag * depth)


def unit_footprint(ring: Ring) -> Ring:
    """Squeeze a building into the unit square."""
    middle, direction, width, depth = frame_of(ring)
    return placed((ring - middle) / direction, 0, 1, 1 / width, 1 / depth)


@dataclass(frozen=True)
class Stock:
    """Unit footprints, by the group that they came from, and the source of chance."""

    regular: Sequence[Group]
    irregular: Sequence[Group]
    random: np.random.Generator

    def chance(self, probability: float) -> bool:
        """Toss a coin."""
        return self.random.random() < probability

    def between(self, least: float, most: float) -> float:
        """Draw a positive number, with each doubling as likely as the next."""
        return float(np.exp(self.random.uniform(np.log(least), np.log(most))))

    def count(self, least: int, most: int) -> int:
        """Draw a whole number, small ones more often."""
        return int(self.between(least, most + 1))

    def factors(self, spread: float, count: int) -> np.ndarray:
        """Draw factors around 1."""
        return np.exp(np.clip(self.random.normal(size=count), -2, 2) * spread)

    def shifts(self, spread: float, count: int) -> Points:
        """Draw small displacements."""
        return self.random.normal(size=(count, 2)) @ np.array([spread, 1j * spread])

    def turns(self, degrees: float, count: int) -> Points:
        """Draw small rotations."""
        return np.exp(1j * np.radians(self.random.normal(size=count) * degrees))

    def footprints(self, count: int, *, alike: bool = True) -> Group:
        """Draw unit footprints: plain, or from one estate, or from anywhere."""
        if self.chance(0.4 if alike else 0.25):
            return [RECTANGLE] * count
        if alike:
            estate = self.regular[int(self.random.integers(len(self.regular)))]
            kinds = 1 if self.chance(0.3) else len(estate)
            return [estate[index] for index in self.random.integers(kinds, size=count).tolist()]
        groups = self.irregular if self.chance(0.6) else self.regular
        chosen = (groups[index] for index in self.random.integers(len(groups), size=count).tolist())
        return [group[self.random.integers(len(group))] for group in chosen]

    def with_sheds(self, group: Group, most: int) -> Group:
        """Put a small building beside a few of the group's."""
        sheds = []
        for index in self.random.choice(
            len(group), self.count(1, min(most, len(group))), replace=False
        ):
            middle, direction, width, depth = frame_of(group[index])
            side = np.sqrt(width * depth) * self.between(0.15, 0.4)
            # Only where there is room, so try each side of the host.
            for turn in self.random.permutation(4):
                distance = (depth if turn % 2 else width) / 2 + side * self.between(0.6, 2.5)
                spot = middle + direction * 1j**turn * (
                    distance + 1j * side * self.random.uniform(-1, 1)
                )
                if all(
                    abs(ring.mean() - spot) > np.abs(ring - ring.mean()).min() * 0.8
                    for ring in group
                ):
                    sheds.append(
                        placed(RECTANGLE, spot, direction, side, side * self.between(0.7, 1.4))
                    )
                    break
        return group + sheds
