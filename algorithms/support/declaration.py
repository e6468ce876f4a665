"""What a sink will hold, as far as that is known before the run."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TypeAlias

from qgis.core import (
    Qgis,
    QgsField,
    QgsFields,
    QgsProcessingAlgorithm,
    QgsProcessingUtils,
)
from qgis.PyQt.QtCore import QMetaType

WHOLE, REAL = QMetaType.Type.LongLong, QMetaType.Type.Double
TEXT, BOOLEAN = QMetaType.Type.QString, QMetaType.Type.Bool

_Properties: TypeAlias = QgsProcessingAlgorithm.VectorProperties


@dataclass(frozen=True)
class Declaration:
    """The fields that every run writes. Those that depend on the data or an option are left out."""

    fields: Mapping[str, QMetaType.Type]
    source: str = ""
    """The input whose CRS the sink has, if any."""
    wkb_type: Qgis.WkbType | None = None
    """None where the sink holds the source's own features, with the fields added."""

    def properties(self, sources: Mapping[str, _Properties]) -> _Properties:
        """Describe the sink to QGIS, given what it knows of the inputs."""
        known = _Properties()
        source = sources.get(self.source, _Properties())
        if self.source and source.availability != Qgis.ProcessingPropertyAvailability.Available:
            return known
        fields = QgsFields()
        for name, kind in self.fields.items():
            fields.append(QgsField(name, kind))
        if self.wkb_type is None:
            known.fields = QgsProcessingUtils.combineFields(source.fields, fields)
            known.wkbType = source.wkbType
        else:
            known.fields, known.wkbType = fields, self.wkb_type
        known.crs = source.crs
        known.availability = Qgis.ProcessingPropertyAvailability.Available
        return known
