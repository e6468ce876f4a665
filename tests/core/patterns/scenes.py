"""Groups whose pattern is beyond doubt."""

import numpy as np
import shapely
from shapely import affinity, box

from tests.scenes import grid, moved, town


def arc(count=12, radius=70, degrees=150):
    house = box(-5, -5, 5, 5)
    turns = np.linspace(0, degrees, count)
    return [
        affinity.rotate(affinity.translate(house, radius), turn, origin=(0, 0)) for turn in turns
    ]


def uneven(polygons, seed, spread):
    random = np.random.default_rng(seed)
    return [
        affinity.scale(polygon, *random.uniform(1 - spread, 1 + spread, 2)) for polygon in polygons
    ]


SCENES = {
    "row": ("linear", grid(8)),
    "three slabs": ("linear", grid(1, 3, side=60, depth=12, gap=20)),
    "terrace": ("linear", grid(7, side=6, depth=11, gap=0)),
    "row and a shed": ("linear", [*grid(6), box(16, 13, 19, 16)]),
    "arc": ("curved", arc()),
    "perfect grid": ("grid", grid(5, 5)),
    "two by two": ("grid", grid(2, 2, side=40, depth=12, gap=15)),
    "dense uneven grid": ("grid", uneven(grid(12, 9, gap=4), 0, 0.3)),
    "court of four slabs": (
        "regular_contour",
        [box(0, 0, 90, 12), box(0, 58, 90, 70), box(0, 16, 12, 54), box(78, 16, 90, 54)],
    ),
    "small jumble": ("irregular", town(1, 9)),
    "large jumble": ("irregular", town(2, 120)),
}


def labelled(count, seed=0):
    """Return buildings, groups and labels: as many rows as jumbles, each turned its own way."""
    random = np.random.default_rng(seed)
    buildings, groups, labels = [], [], []
    for number in range(2 * count):
        size = int(random.integers(5, 10))
        group = town(seed + number, size) if number % 2 else uneven(grid(size), number, 0.1)
        buildings += list(moved(group, degrees=random.uniform(0, 180), shift=400 * number))
        groups += [number] * size
        labels += ["乱" if number % 2 else "Row"] * size
    return buildings, groups, labels


def mirrored(polygons):
    return shapely.transform(np.array(polygons), lambda coordinates: coordinates * [-1, 1])
