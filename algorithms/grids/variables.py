"""The arrays of a NetCDF file: their attributes, their unpacked values, and their choice."""

from __future__ import annotations

import re
from collections.abc import Mapping
from functools import cached_property
from typing import Any

import numpy as np
from osgeo import gdal

from ...core.arrays import Floats
from ...core.errors import InputError
from .chunks import ChunkReader

_UNDECLARED_FILL = 1e30
# The standard names, as a pattern, and then the usual names, best first.
_TEMPERATURE = (
    r"sea_(water|surface)_(\w+_)?temperature",
    "temp temperature thetao votemper water_temp theta t_an pottmp toce to sst analysed_sst tos t",
)
_SALINITY = (
    r"sea_(water|surface)_(\w+_)?salinity",
    "salt salinity so vosaline sal psal s_an saln soce sss sos s",
)


class Variable:
    """A numeric array."""

    def __init__(self, array: gdal.MDArray) -> None:
        self.array, self._chunks = array, ChunkReader(array)
        self.name: str = array.GetName()
        self.sizes: dict[str, int] = {
            axis.GetName(): axis.GetSize() for axis in array.GetDimensions()
        }

    @cached_property
    def attributes(self) -> dict[str, Any]:
        """All attributes, with those that GDAL would hide."""
        return {item.GetName(): item.Read() for item in self.array.GetAttributes(["SHOW_ALL=YES"])}

    def text(self, attribute: str) -> str:
        """Return an attribute as text, or nothing."""
        return str(self.attributes.get(attribute) or "").strip()

    @property
    def units(self) -> str:
        """The units, in lower case."""
        return str(self.array.GetUnit() or "").strip().lower()

    def read(self, where: Mapping[str, int | slice] | None = None) -> Floats:
        """Return unpacked values, NaN where missing; all of them, unless ``where`` is given.

        The result has the dimensions given as slices, in their order there. Any that ``where``
        does not name is read at its first index.
        """
        where = where or {name: slice(0, size) for name, size in self.sizes.items()}
        raw = self._chunks.read([where.get(name, 0) for name in self.sizes])
        own = list(self.sizes)
        kept = [own.index(name) for name in where if name in own and isinstance(where[name], slice)]
        raw = np.moveaxis(raw, kept, range(len(kept))).reshape([raw.shape[axis] for axis in kept])
        return self._unpack(raw)

    def _unpack(self, raw: np.ndarray) -> Floats:
        scale, offset = self.array.GetScale(), self.array.GetOffset()
        fills = [self.array.GetNoDataValueAsDouble(), *self._numbers("missing_value")]
        values = unpack(raw, scale, offset, fills)
        limits = self._numbers("valid_range")
        least, most = (
            limits[:1] or self._numbers("valid_min"),
            limits[1:] or self._numbers("valid_max"),
        )
        for given, is_outside in ((least, np.less), (most, np.greater)):
            # CF puts limits in packed units, yet many packed files give them as real numbers.
            if given and raw.dtype.kind != "f" and isinstance(given[0], float):
                values[
                    is_outside(values, given[0]) & (np.abs(values - given[0]) > abs(scale or 0))
                ] = np.nan
            elif given:
                values[is_outside(raw, given[0])] = np.nan
        return values

    def _numbers(self, attribute: str) -> list[float]:
        value = self.attributes.get(attribute)
        items = value if isinstance(value, tuple | list) else [value]
        return [item for item in items if isinstance(item, int | float)]


def unpack(
    raw: np.ndarray, scale: float | None, offset: float | None, fills: list[float | None]
) -> Floats:
    """Return stored values as real ones, with NaN for the fill values."""
    values = np.array(raw, dtype=float, order="C")
    values[~(np.abs(values) < _UNDECLARED_FILL)] = np.nan
    for fill in set(fills):
        if fill is not None and abs(fill) < _UNDECLARED_FILL:
            # A fill stated in double precision must still match single-precision data.
            values[raw == (raw.dtype.type(fill) if raw.dtype.kind == "f" else fill)] = np.nan
    if scale not in {None, 1}:
        values *= scale
    if offset:
        values += offset
    return values


def variables_of(dataset: gdal.Dataset) -> dict[str, Variable]:
    """Return the numeric arrays of a file's root group, by name."""
    group = dataset.GetRootGroup()
    arrays = (group.OpenMDArray(name) for name in group.GetMDArrayNames(["SHOW_ALL=YES"]) or [])
    return {
        array.GetName(): Variable(array)
        for array in arrays
        if array.GetDataType().GetClass() == gdal.GEDTC_NUMERIC
    }


def choose_variables(variables: Mapping[str, Variable], typed: str) -> list[Variable]:
    """Return those named, in any letter case, or else temperature and salinity."""
    fields = [variable for variable in variables.values() if len(variable.sizes) > 1]
    present = ", ".join(variable.name for variable in fields) or "–"
    names = [name for name in re.split(r"[\s,;，；、]+", typed) if name]
    if not names:
        found = [usual for kind in (_TEMPERATURE, _SALINITY) if (usual := _usual(fields, *kind))]
        if len(found) < 2:
            raise InputError(
                "Temperature and salinity were not both found. Name the variables in VARIABLES, "
                "from: {present}.",
                present=present,
            )
        return found
    by_name = {field.name.lower(): field for field in fields} | {
        field.name: field for field in fields
    }
    for name in names:
        if name not in by_name and name.lower() not in by_name:
            raise InputError(
                "There is no variable “{name}”. The file has: {present}.",
                name=name,
                present=present,
            )
    return list(dict.fromkeys(by_name.get(name) or by_name[name.lower()] for name in names))


def is_salinity(variable: Variable) -> bool:
    """Tell whether a variable is salinity, by its standard or usual name."""
    return _usual([variable], *_SALINITY) is not None


def _usual(fields: list[Variable], standard: str, usual: str) -> Variable | None:
    names = usual.split()

    def preference(field: Variable) -> tuple[int, int]:
        name = field.name.lower()
        return -len(field.sizes), names.index(name) if name in names else len(names)

    matches = [
        field
        for field in fields
        if field.name.lower() in names or re.fullmatch(standard, field.text("standard_name"))
    ]
    return min(matches, key=preference, default=None)
