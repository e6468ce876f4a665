"""Irregular groups: large ones, lest size give the label away, and small ones of like buildings."""

from __future__ import annotations

import numpy as np

from clusterscape.core.arrays import Points

from .stock import Group, Ring, Stock, frame_of, placed


def _blob(stock: Stock, points: Points) -> np.ndarray:
    """Rank points by their distance from the middle of a random, lobed shape."""
    points = points.real * stock.between(0.6, 1.6) + 1j * points.imag
    waves = np.arange(2, 6)
    phases = np.angle(points)[:, None] * waves + stock.random.uniform(0, 7, len(waves))
    return np.argsort(np.abs(points) * np.exp(np.cos(phases) @ stock.random.uniform(0.03, 0.2, 4)))


def village(stock: Stock) -> Group:
    """Pack real footprints at random: loosely or densely, facing any way or a few ways."""
    count = stock.count(5, 130)
    disorder = stock.between(4, 60)
    # Buildings that all face one way are irregular only if their sizes differ much.
    sides = np.sort(
        stock.factors(stock.random.uniform(0.15 if disorder > 20 else 0.35, 0.6), count)
    )[::-1]
    aspects = stock.factors(stock.random.uniform(0.15, 0.55), count) * stock.between(1, 1.7)
    radii = sides * np.sqrt(aspects**2 + aspects**-2) * 0.36
    radius = np.sqrt((radii**2).sum()) * stock.between(1.2, 2.8)
    spots = (stock.random.uniform(-2, 2, (count * 60, 2)) @ np.array([1, 1j])) * radius
    spots = spots[_blob(stock, spots)][: count * 12]
    spots = stock.random.permutation(spots)
    room, places = np.full(len(spots), np.inf), []
    for own in radii:
        spot = spots[np.argmax(np.minimum(room, own))]
        places.append(spot)
        room = np.minimum(room, np.abs(spots - spot) - own)
    swirl = np.exp(1j * (np.array(places) * stock.shifts(0.3 / radius, 1)).real)
    facing = swirl * stock.turns(disorder, count) * 1j ** stock.random.integers(2, size=count)
    units = stock.footprints(count, alike=False)
    return [
        placed(*b)
        for b in zip(units, places, facing, sides * aspects, sides / aspects, strict=True)
    ]


def old_quarter(stock: Stock) -> Group:
    """Split ground into uneven plots, and build wall to wall on most of those in a lobed shape."""
    count, askew = stock.count(10, 130), stock.random.uniform(0.03, 0.16)
    plots: list[Ring] = [np.array([-1 - 1j, 1 - 1j, 1 + 1j, -1 + 1j])]
    urges = [1.0]
    while len(plots) < 4 * count:
        index = int(np.argmax(urges))
        a, b, c, d = plots.pop(index)
        del urges[index]
        if abs(b - a) * stock.between(0.6, 1.6) < abs(c - b):
            a, b, c, d = b, c, d, a
        at = stock.random.uniform(0.3, 0.7) + stock.random.uniform(-askew, askew, 2)
        near, far = a + (b - a) * at[0], d + (c - d) * at[1]
        for plot in (np.array([a, near, far, d]), np.array([near, b, c, far])):
            plots.append(plot)
            urges.append(abs(plot[2] - plot[0]) * abs(plot[3] - plot[1]) * stock.factors(0.7, 1)[0])
    ranked = _blob(stock, np.array([plot.mean() for plot in plots]))
    chosen = stock.random.choice(
        ranked[: int(count * stock.random.uniform(1.15, 1.7))], count, replace=False
    )
    warp, alleys = stock.shifts(0.15, 1)[0], stock.random.uniform(0, 0.25) * stock.chance(0.6)
    group = []
    for index, unit in zip(chosen, stock.footprints(count, alike=False), strict=True):
        a, b, c, d = plots[index]
        inset = unit * (1 - alleys * stock.random.random()) + (0.5 + 0.5j)
        u, v = inset.real, inset.imag
        ring = (a + (b - a) * u) * (1 - v) + (d + (c - d) * u) * v
        group.append(ring + warp * ring**2)
    return group


def slabs(stock: Stock) -> Group:
    """Scatter slabs that are alike and square to each other, but form no row, grid or court."""
    count, length = stock.count(5, 16), stock.between(1.5, 5)
    lengths = length * stock.factors(stock.random.uniform(0.1, 0.35), count)
    facing = 1j ** (stock.random.random(count) < stock.random.uniform(0, 0.5))
    halves = np.where(facing == 1, lengths + 1j, 1 + 1j * lengths) / 2 + (0.2 + 0.2j)
    places = np.zeros(1, dtype=complex)
    while len(places) < count:
        spot = stock.random.choice(places) + stock.shifts(length * 0.8, 1)[0]
        apart, needed = places - spot, halves[: len(places)] + halves[len(places)]
        if ((np.abs(apart.real) > needed.real) | (np.abs(apart.imag) > needed.imag)).all():
            places = np.append(places, spot)
    buildings = zip(stock.footprints(count), places, facing, lengths, strict=True)
    return [placed(*building, 1) for building in buildings]


def jumbled(stock: Stock, group: Group) -> Group:
    """Shake a large real group until nothing of its order is left."""
    count = len(group)
    middles = np.array([frame_of(ring)[0] for ring in group])
    side = float(np.median([np.abs(ring - ring.mean()).mean() for ring in group]))
    places = middles * 1.5 + stock.shifts(side * stock.between(1.2, 2.5), count)
    changes = stock.turns(60, count) * stock.factors(stock.random.uniform(0.15, 0.5), count)
    kept = _blob(stock, places - places.mean())[: int(count * 0.8)]
    return [places[i] + (group[i] - middles[i]) * changes[i] for i in kept]
