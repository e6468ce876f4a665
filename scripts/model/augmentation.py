"""More groups to train on, made from the training split alone."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np
import shapely

from clusterscape.core.arrays import as_coordinates, as_points, expand, run_starts

from . import irregular, regular
from .data import Labelled
from .stock import Group, Stock, unit_footprint
from .variations import varied

# Real groups are repeated, so that they and not the made ones settle the doubtful cases.
_COPIES, _VARIATIONS = 2, 4
_MADE = (
    ("linear", regular.row, 1200),
    ("curved", regular.curve, 600),
    ("grid", regular.grid, 1200),
    ("regular_contour", regular.court, 700),
    ("irregular", irregular.village, 900),
    ("irregular", irregular.old_quarter, 400),
    ("irregular", irregular.slabs, 400),
)
_LARGE = 20


def augmented(data: Labelled, seed: int) -> Labelled:
    """Return new training groups, numbered after those of ``data``."""
    patterns, groups = zip(*new_groups(data[data.split == "train"], seed), strict=True)
    rings = [ring for group in groups for ring in group]
    ring_of = expand(np.array([len(ring) for ring in rings]))[0]
    polygons = shapely.polygons(
        shapely.linearrings(as_coordinates(np.concatenate(rings)), indices=ring_of)
    )
    group = expand(np.array([len(group) for group in groups]))[0]
    new = Labelled(
        polygons,
        group + data.group.max() + 1,
        np.array(patterns)[group],
        np.full(len(group), "train"),
    )
    return new[shapely.is_valid(polygons)]


def new_groups(train: Labelled, seed: int) -> Iterator[tuple[str, Group]]:
    """Yield each new group with its pattern."""
    real = list(_groups(train))
    units = [(pattern, [unit_footprint(ring) for ring in group]) for pattern, group in real]
    stock = Stock(
        regular=[group for pattern, group in units if pattern in ("linear", "curved", "grid")],
        irregular=[group for pattern, group in units if pattern == "irregular"],
        random=np.random.default_rng(seed),
    )
    for pattern, group in real:
        yield from [(pattern, group)] * _COPIES
        # Small irregular groups get more, to stand against the many small regular ones below.
        for _ in range(_VARIATIONS * (2 if pattern == "irregular" else 1)):
            yield pattern, varied(stock, group, pattern)
        if len(group) >= _LARGE and pattern != "curved" and stock.chance(0.5):
            yield "irregular", irregular.jumbled(stock, group)
    for pattern, make, count in _MADE:
        for _ in range(count):
            yield pattern, make(stock)


def _groups(data: Labelled) -> Iterator[tuple[str, Group]]:
    data = data[np.argsort(data.group, kind="stable")]
    shells = shapely.get_exterior_ring(shapely.get_geometry(data.polygons, 0))
    for rows in np.split(np.arange(len(shells)), run_starts(data.group)[1:]):
        yield (
            data.pattern[rows[0]],
            [as_points(shapely.get_coordinates(s))[:-1] for s in shells[rows]],
        )
