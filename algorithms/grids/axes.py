"""Finds which dimensions of a NetCDF variable are east, north, time and depth."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from osgeo import osr

from ...core.errors import InputError
from ...core.watermasses.grids.calendars import decode_times
from ...core.watermasses.grids.timeline import Timeline
from .projections import is_lonlat, lonlat, reference
from .source import Coordinates
from .variables import Variable

METRES = {
    **dict.fromkeys(["m", "meter", "meters", "metre", "metres"], 1.0),
    **dict.fromkeys(["km", "kilometer", "kilometers", "kilometre", "kilometres"], 1000.0),
    **dict.fromkeys(["cm", "centimeter", "centimeters", "centimetre", "centimetres"], 0.01),
    "100 km": 100_000.0,
}
# Patterns of units, of standard names, and of the names of variables or bare dimensions.
_SIGNS = {
    "lon": (r"degrees?[_ ]?e(ast)?", "longitude", r"(nav_|t)?lon(g|gitude)?(_\w+)?"),
    "lat": (r"degrees?[_ ]?n(orth)?", "latitude", r"(nav_|t)?lat(itude)?(_\w+)?"),
    "x": ("", "projection_x_coordinate|grid_longitude", "x|xc|rlon|easting"),
    "y": ("", "projection_y_coordinate|grid_latitude", "y|yc|rlat|northing"),
    "t": (r"\w+ since .*", "time", r"t|\w*time\w*|months?|days?|years?|steps?|records?"),
    "z": ("", r"depth|ocean_\w+", r"z|z_\w+|\w*depth\w*|lev(el)?s?|nav_lev|s_rho|s_w|sigma|layer"),
}
_MOST_CURVILINEAR_CELLS = 16_000_000


@dataclass(frozen=True)
class Axes:
    """The names of a variable's dimensions, and what lies along them."""

    row: str
    column: str
    time: str
    level: str
    """Like `time`, empty where there is none."""
    coordinates: Coordinates
    timeline: Timeline
    vertical: Variable | None


def find_axes(field: Variable, variables: Mapping[str, Variable]) -> Axes:
    """Work out a variable's axes, and refuse one that is no grid."""
    listed = field.text("coordinates").split()
    # A dimension's own variable speaks first, then those that the field lists, then any other.
    near = sorted(
        (
            other
            for other in variables.values()
            if other is not field and set(other.sizes) <= set(field.sizes)
        ),
        key=lambda other: (other.name not in field.sizes, other.name not in listed),
    )
    row, column, coordinates = _horizontal(field, near)
    rest = [name for name in field.sizes if name not in {row, column}]
    along = {name: _along(name, near, listed) for name in rest}
    roles = {name: _role(name, along[name]) for name in rest}
    time = next((name for name in rest if roles[name] == "t"), "")
    levels = [name for name in rest if name != time and field.sizes[name] > 1]
    if len(levels) > 1:
        raise InputError(
            "“{name}” has more dimensions than time, depth and the map: {dimensions}. Cut the "
            "file to one value of the others.",
            name=field.name,
            dimensions=", ".join(field.sizes),
        )
    level = next(iter(levels or [name for name in rest if roles[name] == "z"]), "")
    clock, dates = along.get(time), None
    if clock:
        dates = decode_times(clock.read().tolist(), clock.units, clock.text("calendar"))
    timeline = Timeline(field.sizes.get(time, 1), dates)
    return Axes(row, column, time, level, coordinates, timeline, along.get(level))


def _along(dimension: str, near: list[Variable], listed: list[str]) -> Variable | None:
    lines = (other for other in near if list(other.sizes) == [dimension])
    return next(
        (line for line in lines if line.name in {dimension, *listed} or _role(line.name, line)),
        None,
    )


def _role(name: str, variable: Variable | None) -> str:
    clues = (variable.units, variable.text("standard_name")) if variable else ("", "")
    for place, clue in enumerate((*clues, name.lower())):
        for role, patterns in _SIGNS.items():
            if clue and re.fullmatch(patterns[place], clue):
                return role
    if variable is None:
        return ""
    return variable.text("axis").lower() or ("z" if variable.text("positive") else "")


def _stated_crs(field: Variable, near: list[Variable]) -> osr.SpatialReference | None:
    if stated := field.array.GetSpatialRef():
        return reference(stated.ExportToWkt(["FORMAT=WKT2"]))
    # GDAL 3.10, as in QGIS 3.40, does not read a rotated pole.
    mapping = next((v.attributes for v in near if v.name == field.text("grid_mapping")), {})
    if not {"grid_north_pole_latitude", "grid_north_pole_longitude"} <= mapping.keys():
        return None
    return reference(
        f"+proj=ob_tran +o_proj=longlat +datum=WGS84 +o_lat_p={mapping['grid_north_pole_latitude']}"
        f" +o_lon_p={mapping.get('north_pole_grid_longitude', 0)}"
        f" +lon_0={180 + float(mapping['grid_north_pole_longitude'])}"
    )


def _horizontal(field: Variable, near: list[Variable]) -> tuple[str, str, Coordinates]:
    def find(role: str, rank: int) -> Variable | None:
        return next((v for v in near if len(v.sizes) == rank and _role(v.name, v) == role), None)

    crs = _stated_crs(field, near)
    # Arrays come first: beside them, a tripolar grid's axes are only nominal.
    x, y = find("lon", 2), find("lat", 2)
    if x and y and x.sizes == y.sizes:
        row, column = x.sizes
        if x.sizes[row] * x.sizes[column] > _MOST_CURVILINEAR_CELLS:
            raise InputError(
                "A curvilinear grid can have at most {most:,} cells on a level. Cut the file.",
                most=_MOST_CURVILINEAR_CELLS,
            )
        whole = {name: slice(0, size) for name, size in x.sizes.items()}
        east, north = x.read(whole), y.read(whole)
        # NEMO leaves 0 or −1 in both arrays where no processor computed the land.
        unknown = ~(np.abs(north) <= 90) | np.isnan(east)
        for blank in (0, -1):
            if (is_blank := (east == blank) & (north == blank)).sum() > 1:
                unknown |= is_blank
        east[unknown] = north[unknown] = np.nan
        return row, column, Coordinates(east, north, crs)

    x, y = find("lon", 1), find("lat", 1)
    if x and y and x.sizes.keys() != y.sizes.keys():
        return next(iter(y.sizes)), next(iter(x.sizes)), Coordinates(x.read(), y.read(), lonlat())

    x, y = find("x", 1), find("y", 1)
    if x and y and x.sizes.keys() != y.sizes.keys():
        is_angular = crs is not None and (is_lonlat(crs) or crs.IsDerivedGeographic())
        unit = crs.GetLinearUnits() if crs else 1
        scale = METRES[x.units] / unit if x.units in METRES and not is_angular else 1
        coordinates = Coordinates(x.read() * scale, y.read() * scale, crs)
        return next(iter(y.sizes)), next(iter(x.sizes)), coordinates
    raise InputError(
        "The file is no grid: “{name}” lies along {dimensions}, with no longitude and latitude "
        "axes. For profiles or other points, use “Water masses from samples”.",
        name=field.name,
        dimensions=", ".join(field.sizes),
    )
