"""The convex hull of each group, and how its buildings line it."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
import shapely

from ...arrays import Floats, Points, as_coordinates
from ...footprints import Footprints
from .layout import Layout


@dataclass(frozen=True)
class Hulls:
    """One hull for each group."""

    footprints: Footprints
    walls: Points
    """The fourth moment of the hull's edges."""
    depth: Floats
    """For each building, the distance from its centroid to the hull's edge."""
    clearance: Floats
    """The same from its nearest corner."""

    @classmethod
    def of(cls, layout: Layout) -> Hulls:
        """Wrap the groups."""
        walls = layout.footprints.walls
        corners = shapely.linestrings(
            as_coordinates(walls.start), indices=layout.group[walls.owner]
        )
        hulls = Footprints.of(shapely.convex_hull(corners))
        edges = shapely.get_exterior_ring(hulls.polygons)[layout.group]
        centres = shapely.points(as_coordinates(layout.footprints.centre))
        depth = shapely.distance(centres, edges)
        return cls(
            hulls, hulls.wall_moment(4), depth, np.maximum(depth - layout.footprints.side * 0.7, 0)
        )
