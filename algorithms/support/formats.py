"""What GeoPackages, shapefiles and CSV files need changed before they can hold a layer safely."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass

from qgis.core import QgsFeature, QgsFields, QgsProcessingUtils
from qgis.PyQt.QtCore import QMetaType

# A signed number is no formula.
_FORMULA = re.compile(r"(?![-+][\d.,]+([eE][-+]?\d+)?$)\s*[-+=@]")
_WHOLE = (QMetaType.Type.Int, QMetaType.Type.LongLong)


@dataclass(frozen=True)
class Format:
    """The format of a destination, as far as it matters."""

    is_geopackage: bool
    is_shapefile: bool
    is_csv: bool

    @classmethod
    def of(cls, destination: str) -> Format:
        """Tell the format from a path, or from the address of a table."""
        text = destination.lower()
        return cls(".gpkg" in text, text.endswith((".shp", ".dbf")), text.endswith(".csv"))

    def combined(self, own: QgsFields, new: QgsFields) -> QgsFields:
        """Return the input's fields and the new ones, renamed where they clash."""
        safe = QgsFields(new)
        for index, name in enumerate(self.cells(new.names())):
            safe.rename(index, name)
        fields = QgsFields()
        for field in QgsProcessingUtils.combineFields(own, safe).toList():
            if self.is_shapefile and field.type() == QMetaType.Type.LongLong:
                field.setLength(field.length() or 18)  # wider whole numbers come back as reals
            fields.append(field)
        return fields

    def cells(self, values: list[object]) -> list[object]:
        """Put an apostrophe before text that a spreadsheet would run from a CSV as a formula."""
        if not self.is_csv:
            return values
        return [f"'{v}" if isinstance(v, str) and _FORMULA.match(v) else v for v in values]


def fid_is_key(fields: QgsFields, features: Sequence[QgsFeature]) -> bool:
    """Tell whether the first field is ``fid``, with a different whole number in every row."""
    # QGIS writes a key that is not the first field to the wrong column.
    if fields.indexOf("fid") != 0 or fields.at(0).type() not in _WHOLE:
        return False
    values = (feature.attribute(0) for feature in features)
    return len({each for each in values if isinstance(each, int) and each >= 0}) == len(features)


def rename_reserved(fields: QgsFields, *, keeps_fid: bool) -> dict[str, str]:
    """Rename the fields that a GeoPackage takes for its key and geometry. Return the changes."""
    reserved = {"geom"} if keeps_fid else {"geom", "fid"}
    changes = {}
    for index, name in enumerate(fields.names()):
        if name.lower() in reserved:
            options = (f"{name}_{number}" for number in range(2, fields.count() + 2))
            changes[name] = next(each for each in options if fields.lookupField(each) < 0)
            fields.rename(index, changes[name])
    return changes
