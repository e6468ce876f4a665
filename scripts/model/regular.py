"""Regular groups of kinds that the training split lacks: slabs, terraces, small grids, courts."""

from __future__ import annotations

import numpy as np

from clusterscape.core.arrays import Floats, Points

from .stock import RECTANGLE, Group, Stock, placed


def _frontage(
    stock: Stock, count: int, width: float, gap: float, noise: float
) -> tuple[Floats, Floats]:
    """Return the middles and widths of buildings along a line."""
    widths = width * stock.factors(noise * (1.8 if gap == 0 else 1), count)
    gaps = gap * stock.factors(1.5 * noise, count)
    return np.cumsum(widths + gaps) - gaps - widths / 2, widths


def _plot(stock: Stock, *, terraces: float) -> tuple[float, float, float]:
    """Draw a building's width and the gap beside it, for a depth of 1, and their unevenness."""
    noise = 0.0 if stock.chance(0.15) else stock.between(0.02, 0.2)
    if stock.chance(terraces):
        return stock.between(0.3, 2.2), 0.0, noise
    width = stock.between(0.1, 7) if stock.chance(0.6) else stock.between(0.5, 2)
    return width, min(width, 1) * stock.between(0.1, 4.5 if width < 0.4 else 2.5), noise


def _along(stock: Stock, count: int, bends: Floats, terraces: float) -> Group:
    """Line buildings up along a path that turns by ``bends`` between them."""
    width, gap, noise = _plot(stock, terraces=terraces)
    if bends.any() and width < 0.45:  # slabs side by side would cross on a bend
        width, gap = 1 / width**0.5, gap + 0.1
    middles, widths = _frontage(stock, count, width, gap, noise)
    heading = np.exp(1j * np.cumsum(bends))
    path: Points = np.cumsum(np.diff(middles, prepend=0) * heading * np.exp(-0.5j * bends))
    depths = stock.factors(noise, count)
    path += (
        1j
        * heading
        * ((depths - 1) / 2 * stock.chance(0.6) + stock.shifts(0.3 * noise, count).real)
    )
    facing = heading * stock.turns(12 * noise * (gap > 0), count)
    if gap > 0.3 * width and stock.chance(0.25):  # set at an angle to the street
        facing *= np.exp(1j * stock.random.uniform(-0.7, 0.7))
    elif gap == 0 and not bends.any() and stock.chance(0.25):  # stepped
        path += 1j * middles * stock.random.uniform(0, 0.5) / max(width, 1)
    units = [RECTANGLE] * count if gap == 0 and stock.chance(0.6) else stock.footprints(count)
    group = [
        placed(*building) for building in zip(units, path, facing, widths, depths, strict=True)
    ]
    if count > 4 and 0.5 < width < 2 and stock.chance(0.3):  # most houses have a garage behind
        side, behind = np.sqrt(width) * stock.between(0.3, 0.55), stock.between(0.5, 1.2)
        spots = path + facing * (width / 3 + 1j * (behind + side / 2 + stock.shifts(noise, count)))
        built = stock.random.random(count) < stock.random.uniform(0.4, 1.2)
        garages = zip(spots[built], facing[built], side * stock.factors(noise, count), strict=False)
        return group + [placed(RECTANGLE, spot, way, size, size) for spot, way, size in garages]
    return stock.with_sheds(group, 2) if count > 3 and stock.chance(0.2) else group


def row(stock: Stock) -> Group:
    """Return a straight row."""
    count = stock.count(3, 7) if stock.chance(0.55) else stock.count(5, 50)
    return _along(stock, count, np.zeros(count), terraces=0.25)


def curve(stock: Stock) -> Group:
    """Return an arc, an S or a row round a corner."""
    count = stock.count(5, 36)
    position, turn = np.linspace(-1, 1, count), stock.between(1.0, min(5, 0.6 * count))
    if count > 8 and stock.chance(0.25):
        bends = np.sin(np.pi * position) * min(turn, 2.5) * 1.8 / count * 2
    elif stock.chance(0.3):
        bends = np.exp(-(((position - stock.random.uniform(-0.3, 0.3)) * count / 4) ** 2))
        bends *= min(turn, 2.2) / bends.sum()
    else:
        bends = np.full(count, turn / count)
    return _along(stock, count, bends, terraces=0.2)


def grid(stock: Stock) -> Group:
    """Return parallel rows: as few as two of two, or large, dense and uneven."""
    small = stock.chance(0.55)
    rows, columns = (
        (stock.count(2, 4), stock.count(2, 5))
        if small
        else (stock.count(2, 10), stock.count(4, 16))
    )
    width, gap, noise = _plot(stock, terraces=0.12 * (columns > 3))
    if rows * columns < 8:
        noise /= 2
    elif rows * columns > 30 and stock.chance(0.4):
        noise = stock.random.uniform(0.15, 0.27)
    street = stock.between(0.15, 3.5 if width > 2 else 2.2) + 0.4 * (gap == 0)
    backyard = street * (stock.between(0.3, 1) if stock.chance(0.3) else 1)
    shear = stock.random.uniform(-0.5, 0.5) * min(width + gap, 1.5) * stock.chance(0.25)
    in_columns, ragged = gap > 0 and (small or stock.chance(0.6)), not small and stock.chance(0.3)
    units, group, y = iter(stock.footprints(rows * columns)), [], 0.0
    middles, _ = _frontage(stock, columns, width, gap, noise / 2)
    for number in range(rows):
        own, widths = _frontage(stock, columns, width, gap, noise)
        if in_columns:
            own, widths = middles, np.minimum(widths, width + 0.8 * gap)
        places = (
            own
            + number * shear
            + 1j * y
            + stock.shifts(0.25 * noise * min(gap, street, 1), columns)
        )
        kept = columns - ragged * stock.random.integers(columns // 3 + 1)
        sizes = zip(
            stock.turns(10 * noise, columns), widths, stock.factors(noise, columns), strict=True
        )
        group += [
            placed(next(units), at, *size) for at, size in zip(places[:kept], sizes, strict=False)
        ]
        y += 1 + (street if number % 2 else backyard)
    if len(group) > 8 and stock.chance(0.35):
        missing = stock.random.choice(len(group), stock.count(1, len(group) // 8), replace=False)
        group = [ring for index, ring in enumerate(group) if index not in missing]
    return stock.with_sheds(group, 2) if len(group) > 5 and stock.chance(0.1) else group


def court(stock: Stock) -> Group:
    """Return buildings round the four sides of a block: a few long ones, or many."""
    length = stock.between(3.5, 14)
    breadth = max(length / stock.between(1, 2.2), 3.2)
    few, noise = stock.chance(0.5), stock.between(0.03, 0.3)
    width = stock.between(2.5, 14) if few else stock.between(0.6, 2.2)
    gap = 0.0 if stock.chance(0.4) else stock.between(0.1, 0.8)
    taper = stock.random.uniform(-0.08, 0.08) * breadth * stock.chance(0.3)
    skew = stock.random.uniform(-0.12, 0.12) * breadth * stock.chance(0.2)
    corners = np.array(
        [0, length, length + skew + 1j * (breadth + taper), skew + 1j * (breadth - taper)]
    )
    pinwheel, group = stock.chance(0.3), []
    for side, (start, end) in enumerate(zip(corners, np.roll(corners, -1), strict=True)):
        before, after = (0, 1 + gap) if pinwheel else ((1 + gap) * (side % 2),) * 2
        span, heading = (
            max(abs(end - start) - before - after, 0.8),
            (end - start) / abs(end - start),
        )
        count = max(round(span / (width + gap)), 1)
        middles, widths = _frontage(stock, count, width, gap, noise)
        fit, depths = span / (middles[-1] + widths[-1] / 2), stock.factors(noise * 0.7, count)
        places = start + heading * (before + middles * fit + 0.5j * depths)
        buildings = zip(stock.footprints(count), places, widths * fit, depths, strict=True)
        group += [placed(unit, at, heading, wide, deep) for unit, at, wide, deep in buildings]
    if breadth > 4.2 and stock.chance(0.45):
        for _ in range(stock.count(1, max(len(group) // 2, 1))):
            x, y = stock.random.uniform(1.8, [length - 1.8, breadth - 1.8])
            spot = x + skew * y / breadth + 1j * y
            group.append(
                placed(RECTANGLE, spot, 1, stock.between(0.3, 1.3), stock.between(0.3, 1.1))
            )
    return group
