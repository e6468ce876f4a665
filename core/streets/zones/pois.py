"""The POIs that take part: where they are, their functions and their weights."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import repeat

import numpy as np
import shapely

from ...arrays import Floats, Geometries, Ints, Points, as_points, group_sum
from ...errors import InputError
from ...shapes import is_present
from .settings import MOST_FUNCTIONS


@dataclass(frozen=True)
class Pois:
    """The input's ``rows`` that have a place, a function and a weight above zero."""

    rows: Ints
    point: Points
    function: Ints
    weight: Floats
    functions: tuple[str, ...]
    """The names, in alphabetical order."""


def usable_pois(
    geometries: Geometries, functions: Sequence[object], weights: Floats | None, *, balance: bool
) -> Pois:
    """Sift the POIs. Lines and polygons count by a point on them, and a NaN weight as 1."""
    weight = (
        np.ones(len(geometries)) if weights is None else np.where(np.isnan(weights), 1, weights)
    )
    if not len(functions) == len(weight) == len(geometries):
        raise InputError(
            "Each of {count} POIs needs one function and weight.", count=len(geometries)
        )
    if (bad := (weight < 0) | np.isinf(weight)).any():
        row = int(np.argmax(bad))
        raise InputError(
            "POI {row} has the weight {weight}. Use 0 or more.", row=row, weight=weight[row]
        )

    names, code = _encode(functions)
    rows = np.flatnonzero(is_present(geometries) & (code >= 0) & (weight > 0))
    points = geometries[rows]
    other = shapely.get_type_id(points) != shapely.GeometryType.POINT
    points[other] = shapely.point_on_surface(points[other])
    point = as_points(shapely.get_coordinates(points))
    rows, point = rows[np.isfinite(point)], point[np.isfinite(point)]
    if not len(rows):
        raise InputError(
            "No POI has both a place and a function. Choose the field that holds the functions, "
            "such as FUNCTION from “Classify POIs”."
        )

    function, weight = code[rows], weight[rows]
    if balance:
        weight = weight / np.sqrt(group_sum(function, weight)[function] / weight.sum())
    return Pois(rows, point, function, weight, names)


def _as_text(value: object) -> str:
    if isinstance(value, float):  # a code in a field of reals is still 1, and not 1.0
        return "" if np.isnan(value) else str(value).removesuffix(".0")
    return "" if value is None else str(value).strip()


def _encode(values: Sequence[object]) -> tuple[tuple[str, ...], Ints]:
    """Return the names, and each value's place among them or -1.

    Case and outer spaces do not make a new function.
    """
    tally = Counter(values)
    text = {value: _as_text(value) for value in tally}
    spelling: dict[str, str] = {}
    for value in sorted(text, key=lambda value: (-tally[value], text[value].swapcase())):
        spelling.setdefault(text[value].casefold(), text[value])
    spelling.pop("", None)
    if len(spelling) > MOST_FUNCTIONS:
        raise InputError(
            "The POIs have {count:,} different functions, and the limit is {most}. Map the raw "
            "categories to a few functions with “Classify POIs” first.",
            count=len(spelling),
            most=MOST_FUNCTIONS,
        )
    number = {key: index for index, key in enumerate(sorted(spelling))}
    code = {value: number.get(name.casefold(), -1) for value, name in text.items()}
    codes = np.fromiter(map(code.get, values, repeat(-1)), dtype=np.int64, count=len(values))
    return tuple(spelling[key] for key in number), codes
