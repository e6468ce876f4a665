"""Changes to a real group that keep its label."""

from __future__ import annotations

import numpy as np

from .stock import RECTANGLE, Group, Stock, frame_of, placed


def varied(stock: Stock, group: Group, pattern: str) -> Group:
    """Return the group with other spacing, proportions, detail or members."""
    frames = [frame_of(ring) for ring in group]
    middles = np.array([frame[0] for frame in frames])
    middles -= middles.mean()
    rings = [ring - frame[0] for ring, frame in zip(group, frames, strict=True)]
    if stock.chance(0.3):  # generalised, as many maps draw buildings
        rings = [placed(RECTANGLE, 0, *frame[1:]) for frame in frames]
    if pattern == "irregular" and stock.chance(0.5):  # a little more disorder keeps it irregular
        sides = np.array([np.sqrt(frame[2] * frame[3]) for frame in frames])
        middles += stock.shifts(0.15, len(group)) * sides
        changes = stock.turns(5 * stock.chance(0.5), len(group)) * stock.factors(0.1, len(group))
        rings = [ring * change for ring, change in zip(rings, changes, strict=True)]
    spacing = stock.between(0.85, 1.6) if stock.chance(0.6) else 1.0
    group = [ring + middle * spacing for ring, middle in zip(rings, middles, strict=True)]

    axis = np.exp(0.5j * np.angle((middles**2).sum()))
    if pattern != "curved" and stock.chance(0.5):
        # Along the walls, so that right angles stay right.
        direction = np.exp(0.25j * np.angle(sum(frame[1] ** 4 for frame in frames)))
        stretch = (
            stock.between(0.4, 2.5) if pattern in ("linear", "grid") else stock.between(0.7, 1.4)
        )
        group = [placed(ring / direction, 0, direction, stretch, 1) for ring in group]

    if pattern == "linear" and len(group) > 4 and stock.chance(0.4):
        order = np.argsort((middles / axis).real)
        count = stock.count(4, len(group))
        start = stock.random.integers(len(group) - count + 1)
        group = [group[index] for index in order[start : start + count]]
    elif len(group) > 8 and stock.chance(0.3):
        del group[stock.random.integers(len(group))]
    return stock.with_sheds(group, 2) if len(group) > 4 and stock.chance(0.15) else group
