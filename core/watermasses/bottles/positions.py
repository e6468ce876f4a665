"""Latitudes and longitudes."""

from __future__ import annotations

import re
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from ...errors import InputError
from .cells import Cells
from .header import Header
from .labels import Label
from .values import Spelling, numbers

Degrees: TypeAlias = NDArray[np.float64]

_LIMITS = {"latitude": 90, "longitude": 360}
_WEST_OR_SOUTH = re.compile(r"(deg(rees?)?|°|º)?[ _]*(w|west|s|south)", re.IGNORECASE)


def decimal_marks(coordinates: list[Cells], header: Header) -> frozenset[str]:
    """Learn the decimal mark from the position, which is too small to have thousands."""
    marks = {mark for cells in coordinates for mark in ".," if mark in "".join(cells.texts)}
    # A spreadsheet sees a CTD cast's headers as text, and leaves their points alone.
    if header.separator == ";" and (header.cast or not marks):
        marks.add(",")
    return frozenset(marks or ".")


def degrees(cells: Cells, role: str, spelling: Spelling) -> Degrees:
    """Return a coordinate as the file gives it, and refuse what is no coordinate."""
    values, others = numbers(cells, spelling)
    others += [cells.texts[code] for code in cells.codes[np.abs(values) > _LIMITS[role]][:1]]
    if others:
        raise InputError(
            "“{value}” in line {line}, column {column}, is not in decimal degrees from −{limit} "
            "to {limit}. Correct it, or leave it empty.",
            limit=_LIMITS[role],
            **cells.place(others[0]),
        )
    return values


def points(
    longitude: tuple[Label, Degrees], latitude: tuple[Label, Degrees]
) -> tuple[Degrees, Degrees]:
    """Return degrees east, from -180 to 180, and north; NaN in both where either is missing."""
    east, north = (
        -values if _WEST_OR_SOUTH.fullmatch(label.unit) else values
        for label, values in (longitude, latitude)
    )
    east = np.where(np.abs(east) > 180, (east - np.copysign(360, east)).round(10), east)
    unknown = np.isnan(east + north)
    return np.where(unknown, np.nan, east), np.where(unknown, np.nan, north)
