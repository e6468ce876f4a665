"""The shapes of single buildings, and the paper's ten indices."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
import shapely

from ...arrays import Floats, Ints, Points, dot, group_sum, ratio, run_starts
from ...footprints import Footprints
from .layout import Layout

INDICES = (
    "area", "perimeter", "mean_radius", "rectangle_orientation", "wall_orientation",
    "compactness", "rectangularity", "elongation", "concavity", "density",
)  # fmt: skip
"""The names of the paper's indices."""


@dataclass(frozen=True)
class Shapes:
    """Each building's bounding rectangle, laid along its walls."""

    walls: Points
    """The fourth moment of the walls' directions."""
    direction: Points
    """Of one side of the rectangle."""
    along: Floats
    across: Floats

    @classmethod
    def of(cls, footprints: Footprints) -> Shapes:
        """Fit the rectangles."""
        walls, moment = footprints.walls, footprints.wall_moment(4)
        direction = np.exp(0.25j * np.angle(moment))
        local = (walls.start - footprints.centre[walls.owner]) * direction.conj()[walls.owner]
        starts = run_starts(walls.owner)
        along, across = (
            np.maximum.reduceat(axis, starts) - np.minimum.reduceat(axis, starts)
            for axis in (local.real, local.imag)
        )
        # Walls with no main direction, as of a hexagon, would let rounding turn the rectangle.
        clarity = np.minimum(np.abs(moment) * 10, 1)
        square = (1 - clarity) * footprints.side * 1.1
        return cls(moment, direction, clarity * along + square, clarity * across + square)

    @property
    def elongation(self) -> Floats:
        """The log of length over width."""
        return np.abs(np.log(self.along / self.across))

    @property
    def axis(self) -> Points:
        """The long axis, as a moment that is 0 for a square."""
        return self.direction**2 * (self.along - self.across) / (self.along + self.across)

    def reach(self, building: Ints, direction: Points) -> Floats:
        """Return how far a ray from the middle of a building's rectangle runs inside it."""
        local = direction * self.direction[building].conj()
        slope = np.maximum(
            np.abs(local.real) / self.along[building], np.abs(local.imag) / self.across[building]
        )
        return ratio(np.abs(direction), 2 * slope)


def indices(layout: Layout, shapes: Shapes) -> dict[str, Floats]:
    """Return ten indices of size, orientation, shape and density, each relative to the group."""
    footprints, group = layout.footprints, layout.group
    walls, area, side = footprints.walls, footprints.area, layout.side[group]
    radius = np.abs(walls.middle - footprints.centre[walls.owner])
    mean_radius = group_sum(walls.owner, radius * walls.length) / footprints.perimeter
    elbow_room = layout.nearest_distances.mean(axis=1) * layout.spacing[group] + side / 100
    return {
        "area": np.log(area / side**2),
        "perimeter": np.log(footprints.perimeter / side),
        "mean_radius": np.log(mean_radius / side),
        "rectangle_orientation": dot(shapes.axis, layout.axis[group]),
        "wall_orientation": dot(shapes.walls, layout.moment(shapes.walls)[group]),
        "compactness": 4 * np.pi * area / footprints.perimeter**2,
        "rectangularity": area / (shapes.along * shapes.across),
        "elongation": shapes.elongation,
        "concavity": 1 - area / shapely.area(shapely.convex_hull(footprints.polygons)),
        "density": np.log(area / elbow_room**2),
    }
