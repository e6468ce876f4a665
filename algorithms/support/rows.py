"""The rows of an input, held for the analysis and to be written again."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import repeat

import numpy as np
from numpy.typing import NDArray
from qgis.core import Qgis, QgsCoordinateReferenceSystem, QgsFeature, QgsFields, QgsVariantUtils

from ...core.arrays import Geometries
from ...core.errors import InputError
from ...core.work import Progress, Work, blocks
from .frame import Frame

_BATCH = 5000  # features between two chances to cancel
# Asking QGIS whether a value is NULL takes longer than reading it, and these types never are.
_NEVER_NULL = frozenset({str, int, float, bool})


@dataclass(frozen=True)
class Rows:
    """The features of a source, and for each a valid shape in the frame, or None."""

    features: list[QgsFeature]
    shapes: Geometries
    frame: Frame
    fields: QgsFields
    wkb_type: Qgis.WkbType
    crs: QgsCoordinateReferenceSystem

    def __len__(self) -> int:
        return len(self.features)

    def find_field(self, *names: str) -> str:
        """Return the first of some names that a field has, in any letter case, or else ''."""
        indexes = (self.fields.lookupField(name) for name in names)
        return next((self.fields.at(index).name() for index in indexes if index >= 0), "")

    def values(self, field: str, progress: Progress | None = None) -> NDArray[np.object_]:
        """Return a field's values, with None for NULL."""
        return np.fromiter(self.columns([field], progress)[field], dtype=object, count=len(self))

    def columns(
        self, fields: Sequence[str], progress: Progress | None = None
    ) -> dict[str, list[object]]:
        """Return the values of several fields, with None for NULL."""
        indexes = {field: self._index(field) for field in fields}
        columns: dict[str, list[object]] = {field: [] for field in fields}
        for block in blocks(len(self), _BATCH):
            for field, index in indexes.items():
                columns[field] += [
                    value
                    if type(value) in _NEVER_NULL or not QgsVariantUtils.isNull(value)
                    else None
                    for value in map(QgsFeature.attribute, self.features[block], repeat(index))
                ]
            Work(progress=progress).report(block.stop / max(len(self), 1))
        return columns

    def numbers(self, field: str, progress: Progress | None = None) -> NDArray[np.float64]:
        """Return a field as numbers, also those held as text, with NaN for anything else."""
        return np.array([_as_number(value) for value in self.values(field, progress)], np.float64)

    def column(self, field: str) -> NDArray[np.float64 | np.object_]:
        """Return `numbers` for a field of a numeric type, and `values` for any other."""
        is_numeric = self.fields.at(self._index(field)).isNumeric()
        return self.numbers(field) if is_numeric else self.values(field)

    def _index(self, field: str) -> int:
        index: int = self.fields.lookupField(field)
        if index < 0:
            raise InputError(
                "The layer has no field “{field}”. Its fields are: {fields}. In a CSV file or a "
                "sheet, the names must be in the first row: remove any title above them.",
                field=field,
                fields=", ".join(self.fields.names()),
            )
        return index


def _as_number(value: object) -> float:
    try:
        return float(value)  # type: ignore[arg-type]
    except (TypeError, ValueError):
        return math.nan
