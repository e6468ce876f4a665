"""Reads the small tables that users keep, as they typed them."""

from __future__ import annotations

import re
from pathlib import Path

from qgis.core import (
    QgsVariantUtils,
)

from ...core.errors import InputError
from ...core.tables import Row, read_table, tidy_rows
from .job import Job
from .reading import open_source, read_attributes
from .table_entry import is_text_file

_MADE_UP_NAME = re.compile(r"field_?\d+", re.IGNORECASE)


def read_cells(job: Job, name: str, *, most: int) -> list[Row]:
    """Return a text file, a sheet or a table layer as rows of text, its header among them."""
    value = job.plain_value(name)
    if is_text_file(value):
        # GDAL would take a title for the header, and drop the columns beyond it.
        return read_table(str(value))
    source = open_source(job, name, most=most)
    features = read_attributes(job, source).features
    header = ["" if _MADE_UP_NAME.fullmatch(field) else field for field in source.fields().names()]
    is_sheet = Path(str(value).partition("|")[0]).suffix.lower() in {".xlsx", ".ods"}
    body = (
        # A sheet's feature ids are its row numbers, empty rows included.
        (feature.id() if is_sheet else number, map(_text, feature.attributes()))
        for number, feature in enumerate(features, 1)
    )
    rows = tidy_rows([(int(is_sheet), header), *body])
    if any("\N{REPLACEMENT CHARACTER}" in cell for row in rows for cell in row.cells):
        raise InputError(
            "“{layer}” has unreadable characters. Set its encoding in the layer's properties, or "
            "save it as “CSV UTF-8”.",
            layer=source.sourceName(),
        )
    return rows


def _text(value: object) -> str:
    return "" if QgsVariantUtils.isNull(value) else str(value)
