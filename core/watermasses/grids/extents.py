"""Longitudes, which repeat, and the part of a grid that an extent holds."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from ...arrays import Bools, Floats, Ints


class Extent(NamedTuple):
    """A rectangle. In degrees, a west above the east crosses the date line."""

    west: float
    east: float
    south: float
    north: float

    def holds(self, x: Floats, y: Floats, *, in_degrees: bool) -> Bools:
        """Tell which points lie inside or on the edge. The two arrays broadcast."""
        if in_degrees:
            width = self.east - self.west
            across = wrap(x, self.west) - self.west <= (width if width >= 0 else width % 360)
        else:
            across = (x >= min(self.west, self.east)) & (x <= max(self.west, self.east))
        return across & ((y >= self.south) & (y <= self.north))


def wrap(longitude: Floats, west: Floats | float = -180.0) -> Floats:
    """Return the same longitudes within the 360° east of ``west``."""
    return longitude - 360 * np.floor((longitude - west) / 360)


def span(chosen: Bools) -> slice:
    """Return the run from the first chosen item to the last."""
    places = np.flatnonzero(chosen)
    return slice(int(places[0]), int(places[-1]) + 1)


def longitude_window(longitude: Floats, chosen: Bools) -> tuple[Ints, Floats]:
    """Return the columns that cover the chosen ones from west to east, and their longitudes.

    A whole globe runs from −180°. A part is kept in one piece, and may run past 180°.

    >>> [a.tolist() for a in longitude_window(np.array([45.0, 135, 225, 315]), np.ones(4, bool))]
    [[2, 3, 0, 1], [-135.0, -45.0, 45.0, 135.0]]
    """
    unwrapped = np.unwrap(longitude, period=360)
    order = np.argsort(unwrapped)
    steps = np.diff(unwrapped[order]) if len(order) > 1 else np.ones(1)
    # Some files repeat their first columns at the end.
    order = order[unwrapped[order] < unwrapped.min() + 360 - steps.min() / 2]
    is_global = 360 - np.ptp(unwrapped[order]) < 1.5 * steps.max()
    if is_global and chosen[order].all():
        order = np.roll(order, -int(wrap(unwrapped[order]).argmin()))
    elif is_global:
        places = np.flatnonzero(chosen[order])
        order = np.roll(order, -places[np.diff(places, prepend=places[-1] - len(order)).argmax()])
    columns = order[span(chosen[order])]
    west = wrap(unwrapped[columns[:1]])
    return columns, west + (unwrapped[columns] - unwrapped[columns[0]]) % 360


def western_limit(longitude: Floats) -> float:
    """Return a meridian east of which scattered longitudes lie in one piece; −180 for a globe."""
    occupied = np.flatnonzero(np.bincount((wrap(longitude) + 180).astype(int)))
    gaps = np.diff(occupied, prepend=occupied[-1] - 360)
    return float(occupied[gaps.argmax()] - 180) if gaps.max() > 10 else -180.0
