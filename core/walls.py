"""Polygon boundaries as arrays of straight walls."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
import shapely

from .arrays import (
    Bools,
    Floats,
    Geometries,
    Ints,
    Points,
    as_points,
    expand,
    run_starts,
)


@dataclass(frozen=True)
class Walls:
    """Segments in order along their rings, each with its polygon on the left."""

    start: Points
    end: Points
    owner: Ints

    def __len__(self) -> int:
        return len(self.owner)

    def __getitem__(self, index: Ints | Bools | slice) -> Walls:
        return Walls(self.start[index], self.end[index], self.owner[index])

    @property
    def vector(self) -> Points:
        """From start to end."""
        return self.end - self.start

    @property
    def length(self) -> Floats:
        """Each wall's length."""
        return np.abs(self.vector)

    @property
    def middle(self) -> Points:
        """Each wall's midpoint."""
        return (self.start + self.end) / 2

    def divided(self, parts: Ints) -> tuple[Walls, Ints]:
        """Cut each wall into equal parts; also return the wall that each part came from."""
        source, position = expand(parts)
        start = self.start[source] + (self.vector / parts)[source] * position
        end = np.roll(start, -1)
        end[np.cumsum(parts) - 1] = self.end
        return Walls(start, end, self.owner[source]), source


def walls_of(polygons: Geometries) -> Walls:
    """Return the walls of polygons and multipolygons, holes included."""
    parts, polygon_of = shapely.get_parts(polygons, return_index=True)
    rings, part_of = shapely.get_rings(parts, return_index=True)
    coordinates, ring_of = shapely.get_coordinates(rings, return_index=True)
    points = as_points(coordinates)

    is_shell = np.zeros(len(rings), dtype=bool)
    is_shell[run_starts(part_of)] = True
    counts = np.bincount(ring_of, minlength=len(rings))
    ring_start = np.cumsum(counts) - counts
    mirrored = (2 * ring_start + counts - 1)[ring_of] - np.arange(len(points))
    backwards = shapely.is_ccw(rings) != is_shell
    points = np.where(backwards[ring_of], points[mirrored], points)

    is_wall = (ring_of[1:] == ring_of[:-1]) & (points[1:] != points[:-1])
    return Walls(points[:-1], points[1:], polygon_of[part_of][ring_of[1:]])[is_wall]
