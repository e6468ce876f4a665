"""The polygons that take part, and their basic measures."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
import shapely

from ..arrays import Floats, Geometries, Points, as_points
from ..walls import Walls, walls_of


@dataclass(frozen=True)
class Footprints:
    """Polygons that all have an area."""

    polygons: Geometries
    walls: Walls
    area: Floats
    perimeter: Floats
    centre: Points

    @classmethod
    def of(cls, polygons: Geometries) -> Footprints:
        """Measure polygons."""
        centre = as_points(shapely.get_coordinates(shapely.centroid(polygons)))
        area, perimeter = shapely.area(polygons), shapely.length(polygons)
        return cls(polygons, walls_of(polygons), area, perimeter, centre)

    def __len__(self) -> int:
        return len(self.area)

    @property
    def side(self) -> Floats:
        """The side of a square of the same area."""
        return np.sqrt(self.area)

    @property
    def width(self) -> Floats:
        """A square's side, and twice a sliver's thickness."""
        return 4 * self.area / self.perimeter
