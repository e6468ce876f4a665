"""Size limits that the polygon and building methods share."""

MOST_POLYGONS = 2_000_000
MOST_VERTICES = 40_000_000
