"""Reads what needs no geometry: a layer's attributes, and small tables that users keep."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import islice
from pathlib import Path

import numpy as np
from qgis.core import (
    Qgis,
    QgsFeature,
    QgsFeatureRequest,
    QgsProcessingException,
    QgsProcessingFeatureSource,
    QgsVariantUtils,
)
from qgis.PyQt.QtCore import QVariant

from ...core.errors import InputError
from ...core.tables import Row, read_table, tidy_rows
from ...core.work import blocks
from .frame import Frame
from .job import Job
from .reading import Rows
from .table_entry import is_text_file

_BATCH = 5000  # features between two chances to cancel
_MADE_UP_NAME = re.compile(r"field_?\d+", re.IGNORECASE)


def open_source(job: Job, name: str) -> QgsProcessingFeatureSource:
    """Return the features that a parameter names."""
    source = job.algorithm.parameterAsSource(job.parameters, name, job.context)
    if source is None:
        raise QgsProcessingException(job.algorithm.invalidSourceError(job.parameters, name))
    return source


def read_attributes(job: Job, source: QgsProcessingFeatureSource, *, most: int) -> Rows:
    """Read rows to write again. Their geometry is neither checked nor converted to shapes."""
    expected = source.featureCount()
    if expected > most:
        raise InputError(
            "“{layer}” has {count:,} features, and the limit is {most:,}. Split it into regions.",
            layer=source.sourceName(),
            count=expected,
            most=most,
        )
    unchecked = source.getFeatures(
        QgsFeatureRequest(), Qgis.ProcessingFeatureSourceFlag.SkipGeometryValidityChecks
    )
    features: list[QgsFeature] = []
    while batch := list(islice(unchecked, _BATCH)):
        features += batch
        job.progress(len(features) / max(expected, len(features)))
    crs = source.sourceCrs()
    shapes = np.full(len(features), None, dtype=object)
    frame = Frame(crs, job.context.transformContext())
    return Rows(features, shapes, frame, source.fields(), source.wkbType(), crs)


def read_columns(job: Job, rows: Rows, fields: Sequence[str]) -> dict[str, list[object]]:
    """Return the values of several fields, with None for NULL, in one pass over the rows."""
    indices = [rows.fields.indexOf(field) for field in fields]
    columns: list[list[object]] = [[] for _ in fields]
    for block in blocks(len(rows), _BATCH):
        records = [feature.attributes() for feature in rows.features[block]]
        for column, index in zip(columns, indices, strict=True):
            # Only NULL stays wrapped, and asking its type is far quicker than asking QGIS.
            column += [None if type(each[index]) is QVariant else each[index] for each in records]
        job.progress(block.stop / max(len(rows), 1))
    return dict(zip(fields, columns, strict=True))


def read_cells(job: Job, name: str, *, most: int) -> list[Row]:
    """Return a text file, a sheet or a table layer as rows of text, its header among them."""
    value = job.plain_value(name)
    if is_text_file(value):
        # GDAL would take a title for the header, and drop the columns beyond it.
        return read_table(str(value))
    source = open_source(job, name)
    features = read_attributes(job, source, most=most).features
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
