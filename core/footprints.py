"""The polygons that take part, and their basic measures."""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np
import shapely

from .arrays import Floats, Geometries, Ints, Points, as_points, concatenated, point_sums
from .errors import InputError
from .limits import MOST_POLYGONS, MOST_VERTICES
from .shapes import first_misfit
from .walls import Walls, walls_of
from .work import Work, blocks

_POLYGONS_PER_PIECE = 12_000
_POLYGON_TYPES = (shapely.GeometryType.POLYGON, shapely.GeometryType.MULTIPOLYGON)


@dataclass(frozen=True)
class Footprints:
    """Polygons that all have an area."""

    polygons: Geometries
    walls: Walls
    area: Floats
    perimeter: Floats
    centre: Points

    @classmethod
    def of(cls, polygons: Geometries, work: Work | None = None) -> Footprints:
        """Measure polygons."""
        parts = blocks(len(polygons), _POLYGONS_PER_PIECE)
        pieces = ((polygons[part], part.start) for part in parts)
        walls, *measures = zip(*(work or Work()).map(_measure, pieces, len(parts)), strict=True)
        return cls(polygons, concatenated(walls), *map(np.concatenate, measures))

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

    def wall_moment(self, symmetry: int) -> Points:
        """Return the walls' mean direction, where turning by 360° / symmetry changes nothing."""
        walls = self.walls
        terms: Points = np.multiply((walls.vector / walls.length) ** symmetry, walls.length)
        return point_sums(walls.owner, terms, len(self)) / self.perimeter


def _measure(polygons: Geometries, first_row: int) -> tuple[Walls, Floats, Floats, Points]:
    walls = walls_of(polygons)
    centre = as_points(shapely.get_coordinates(shapely.centroid(polygons)))
    numbered = replace(walls, owner=walls.owner + first_row)
    return numbered, shapely.area(polygons), shapely.length(polygons), centre


def rows_with_area(polygons: Geometries) -> Ints:
    """Return the rows that hold a polygon with an area, and refuse any other geometry."""
    vertices = int(shapely.get_num_coordinates(polygons).sum())
    if len(polygons) > MOST_POLYGONS or vertices > MOST_VERTICES:
        raise InputError(
            "The input has {polygons:,} polygons and {vertices:,} vertices, and the limits are "
            "{most_polygons:,} and {most_vertices:,}. Split it into regions, or simplify it.",
            polygons=len(polygons),
            vertices=vertices,
            most_polygons=MOST_POLYGONS,
            most_vertices=MOST_VERTICES,
        )
    if (row := first_misfit(polygons, _POLYGON_TYPES)) is not None:
        raise InputError(
            "Feature {row} is not a polygon with finite coordinates. Remove it or convert it.",
            row=row,
        )
    return np.flatnonzero(shapely.area(polygons) > 0)
