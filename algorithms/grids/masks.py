"""The land masks of a NetCDF file."""

from __future__ import annotations

import re
from collections.abc import Iterable

import numpy as np

from .axes import Axes
from .variables import Variable

_ZERO_ON_LAND = r"(wetdry_)?mask(_rho|_u|_v)?|tmask|(sea|ocean)_?(binary_)?mask"
_ONE_ON_LAND = r"land_?(binary_)?mask|lsm"


def land_masks(
    field: Variable, axes: Axes, variables: Iterable[Variable]
) -> list[tuple[Variable, float]]:
    """Return the masks on a variable's grid, each with its value on land."""
    on_grid = (
        mask for mask in variables if {axes.row, axes.column} <= set(mask.sizes) <= set(field.sizes)
    )
    return [(mask, land) for mask in on_grid if (land := _land_value(mask)) is not None]


def _land_value(mask: Variable) -> float | None:
    by_name = [
        value
        for name in (mask.text("standard_name"), mask.name.lower())
        for value, pattern in enumerate((_ZERO_ON_LAND, _ONE_ON_LAND))
        if re.fullmatch(pattern, name)
    ]
    if not by_name or "flag_masks" in mask.attributes:  # bit fields also mark ice and lakes
        return None
    meanings = mask.text("flag_meanings").lower().split()
    values = np.atleast_1d(mask.attributes.get("flag_values", []))
    if "land" in meanings and len(values) == len(meanings) and values.dtype.kind in "iuf":
        return float(values[meanings.index("land")])
    return 1 if mask.text("option_1").lower() == "land" else by_name[0]
