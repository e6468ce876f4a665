"""Small planted layouts of polygons, and ways to compare partitions."""

import numpy as np
import shapely
from shapely import affinity
from sklearn.metrics import adjusted_rand_score


def grid(columns, rows=1, *, x=0.0, y=0.0, side=10.0, gap=4.0, depth=None, turn=0.0):
    """Return rectangles at equal gaps, each turned about its own centre."""
    depth = depth or side
    corners = [
        (x + column * (side + gap), y + row * (depth + gap))
        for row in range(rows)
        for column in range(columns)
    ]
    return [affinity.rotate(shapely.box(a, b, a + side, b + depth), turn) for a, b in corners]


def town(seed, count=150):
    """Return rectangles of any size and angle, some of which overlap."""
    random = np.random.default_rng(seed)
    corners = random.uniform(0, 25 * count**0.5, (count, 2))
    boxes = shapely.box(*corners.T, *(corners + random.uniform(3, 18, (count, 2))).T)
    return [affinity.rotate(box, random.uniform(0, 90)) for box in boxes]


def moved(geometries, *, scale=1.0, degrees=0.0, shift=0j):
    """Scale, turn and shift a whole scene."""
    factor = scale * np.exp(1j * np.radians(degrees))

    def move(coordinates):
        points = (coordinates[:, 0] + 1j * coordinates[:, 1]) * factor + shift
        return np.column_stack([points.real, points.imag])

    return shapely.transform(np.array(geometries, dtype=object), move)


def planted(*groups):
    """Return the groups' polygons in one list, and the id from 1 that each should get."""
    ids = [number for number, group in enumerate(groups, 1) for _ in group]
    return [polygon for group in groups for polygon in group], ids


def same_partition(one, other):
    return adjusted_rand_score(one, other) == 1
