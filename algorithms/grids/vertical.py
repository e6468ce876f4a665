"""The levels of a NetCDF file: at fixed depths, following the terrain, or of no known depth."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ...core.arrays import Floats
from ...core.errors import InputError, check_range
from ...core.watermasses.grids import depths
from .axes import METRES
from .source import Level
from .variables import Variable

# A decibar is a metre to within 2%.
_DEPTH_UNITS = METRES | dict.fromkeys(["dbar", "decibar", "decibars"], 1.0)
_FORMS = {
    "ocean_sigma_coordinate": 1,
    "ocean_s_coordinate": 1,
    "ocean_s_coordinate_g1": 1,
    "ocean_s_coordinate_g2": 2,
}


@dataclass(frozen=True)
class _Terrain:
    form: int
    s: Floats
    stretched: Floats
    critical: float
    bed: Variable
    surface: Variable | None


class Vertical:
    """The vertical axis, of ``count`` levels; 0 where there is none."""

    def __init__(
        self, count: int, axis: Variable | None, variables: Mapping[str, Variable]
    ) -> None:
        self._count, self._axis = count, axis
        self._terrain = _terrain(axis, variables) if axis else None

    @cached_property
    def _depths(self) -> list[float]:
        """The fixed depths in metres, or none."""
        axis = self._axis
        if (
            axis is None
            or axis.text("formula_terms")
            or axis.text("standard_name").startswith("ocean_")
        ):
            return []
        is_depth = axis.text("standard_name") == "depth" or re.fullmatch(
            r"z|depth\w*", axis.name.lower()
        )
        unit = _DEPTH_UNITS.get(axis.units) if axis.units else float(bool(is_depth))
        values = np.abs(axis.read())
        is_fraction = not axis.units and len(values) > 1 and values.max() <= 1
        return (values * unit).tolist() if unit and not is_fraction else []

    def levels(self, depth: float | None, to: float | None, number: int | None) -> list[Level]:
        """Return the levels for a depth, a range of depths, or a level's number from 1."""
        by_depth = depth is not None or to is not None
        if number is not None:
            if by_depth:
                raise InputError("Give either a depth or LEVEL, not both.")
            check_range("LEVEL", number, 1, max(self._count, 1))
            return [Level(self._depths[number - 1] if self._depths else None, number - 1)]
        if self._depths:
            return [Level(chosen) for chosen in depths.choose_depths(self._depths, depth, to)]
        if not self._count:
            return flat_levels(depth, to)
        if not by_depth:
            return [Level(place=self._top())]
        if self._terrain is None:
            raise InputError(
                "The file's {count} levels are not in metres, and it lacks what would convert "
                "them. Leave the depth empty, and choose LEVEL from 1 to {count}.",
                count=self._count,
            )
        deepest = float(np.nanmax(self._terrain.bed.read()))
        return [Level(chosen) for chosen in depths.choose_terrain_depths(deepest, depth, to)]

    def at(
        self, level: Level, read: Callable[[int], Floats], where: Mapping[str, int | slice]
    ) -> Floats:
        """Return the values on a level, given how to read the file's own within ``where``."""
        if level.place is not None or level.depth is None:
            return read(level.place or 0)
        terrain = self._terrain
        if terrain is None:
            return depths.at_depth(
                level.depth, sorted(enumerate(self._depths), key=lambda pair: pair[1]), read
            )
        bed = terrain.bed.read(where)
        bed[bed <= 0] = np.nan
        surface = np.nan_to_num(terrain.surface.read(where)) if terrain.surface else 0.0
        levels = (
            (
                index,
                depths.s_level_depth(
                    terrain.form,
                    terrain.s[index],
                    terrain.stretched[index],
                    terrain.critical,
                    bed=bed,
                    surface=surface,
                ),
            )
            for index in np.argsort(-terrain.s).tolist()
        )
        return np.where(bed >= level.depth, depths.at_depth(level.depth, levels, read), np.nan)

    def _top(self) -> int:
        if self._axis is None:
            return 0
        values = self._axis.read()
        rises = self._axis.text("positive").lower() == "up" or values.max() <= 0
        return int(values.argmax() if rises else values.argmin())


def flat_levels(depth: float | None, to: float | None) -> list[Level]:
    """Return the one level of data with no vertical axis, and refuse a depth below it."""
    if depth or to:
        raise InputError("The data has no depth axis. Leave the depth empty.")
    return [Level()]


def _terrain(axis: Variable, variables: Mapping[str, Variable]) -> _Terrain | None:
    names = dict(re.findall(r"(\w+): *(\S+)", axis.text("formula_terms")))
    form = _FORMS.get(axis.text("standard_name"))
    if axis.name in {"s_rho", "s_w"}:  # ROMS, whose own names outlast a tool that drops attributes
        names = {"C": f"Cs_{axis.name[2]}", "eta": "zeta", "depth": "h", "depth_c": "hc"} | names
        form = int(variables["Vtransform"].read().item()) if "Vtransform" in variables else form
    terms = {term: variables[name] for term, name in names.items() if name in variables}
    if form is None or "depth" not in terms:
        return None
    s = axis.read()
    if axis.text("standard_name") == "ocean_sigma_coordinate":
        return _Terrain(form, s, s, 0.0, terms["depth"], terms.get("eta"))
    if "depth_c" not in terms or not ("C" in terms or {"a", "b"} <= terms.keys()):
        return None
    stretched = (
        terms["C"].read()
        if "C" in terms
        else depths.stretching(s, terms["a"].read().item(), terms["b"].read().item())
    )
    return _Terrain(
        form, s, stretched, terms["depth_c"].read().item(), terms["depth"], terms.get("eta")
    )
