"""The form's entry for a table that is either a layer or a typed text file."""

from __future__ import annotations

from pathlib import Path

from qgis.core import QgsProcessingContext, QgsProcessingParameterFeatureSource

from .form import TABLE, Entry


def table_entry(name: str, label: str, *, help: str) -> Entry:
    """Ask for a table, or none. Read it with `tables.read_cells`."""
    parameter = _Table(name, label, [TABLE], optional=True)
    parameter.setHelp(help)
    return parameter


def is_text_file(value: object) -> bool:
    """Tell whether a parameter's value is the path of a delimited text file."""
    if not isinstance(value, str | Path):
        return False
    return Path(value).suffix.lower() in {".csv", ".tsv", ".txt"} and Path(value).is_file()


class _Table(QgsProcessingParameterFeatureSource):
    def checkValueIsAcceptable(
        self, value: object, context: QgsProcessingContext | None = None
    ) -> bool:
        # Processing would refuse a text file that GDAL cannot open, and give no reason.
        return is_text_file(value) or super().checkValueIsAcceptable(value, context)
