"""Writes results to the layers that the user asked for. Call these after the core has succeeded.

A column is a numpy array of integers, floats, booleans, text, days or times in UTC. NaN, NaT, None
and masked values are written as NULL. An array of objects counts as text, so mask integers that
have gaps.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray
from qgis.core import (
    Qgis,
    QgsCoordinateReferenceSystem,
    QgsFeature,
    QgsField,
    QgsFields,
    QgsGeometry,
    QgsPoint,
    QgsVectorLayer,
    QgsWkbTypes,
)
from qgis.PyQt.QtCore import QDateTime, QMetaType, Qt

from ...core.arrays import Floats, Geometries
from ...core.work import blocks
from .destinations import is_scratch
from .formats import Format, fid_is_key, rename_reserved
from .frame import Frame
from .geometry import to_qgis
from .job import Job
from .rows import Rows
from .sinks import Schema, open_sink
from .translation import tr

Columns: TypeAlias = Mapping[str, NDArray[Any]]

_BATCH = 5000  # features between two chances to cancel
_FIELD_TYPES = {
    "b": QMetaType.Type.Bool,
    "i": QMetaType.Type.LongLong,
    "u": QMetaType.Type.LongLong,
    "f": QMetaType.Type.Double,
    "U": QMetaType.Type.QString,
    "O": QMetaType.Type.QString,
    "M": QMetaType.Type.QDateTime,
}
_DAYS = np.dtype("datetime64[D]")


def write_rows(job: Job, name: str, rows: Rows, columns: Columns) -> dict[str, str]:
    """Write the input's own features with new columns, and return each column's final name."""
    return _write(
        job,
        name,
        features=lambda block: rows.features[block],
        count=len(rows),
        own_fields=rows.fields,
        columns=columns,
        wkb_type=rows.wkb_type,
        crs=rows.crs,
    )


def write_layer(
    job: Job,
    name: str,
    shapes: Geometries,
    columns: Columns,
    *,
    frame: Frame,
    wkb_type: Qgis.WkbType,
) -> dict[str, str]:
    """Write shapes of the frame in the input's CRS, and return each column's final name."""
    multipart = QgsWkbTypes.isMultiType(wkb_type)

    def features(block: slice) -> list[QgsFeature]:
        made = []
        for geometry in to_qgis(frame.to_input_crs(shapes[block])):
            if multipart:
                geometry.convertToMultiType()
            feature = QgsFeature()
            feature.setGeometry(geometry)
            made.append(feature)
        return made

    return _write(
        job,
        name,
        features=features,
        count=len(shapes),
        own_fields=QgsFields(),
        columns=columns,
        wkb_type=wkb_type,
        crs=frame.crs,
    )


def write_points(
    job: Job,
    name: str,
    points: Floats,
    columns: Columns,
    *,
    crs: QgsCoordinateReferenceSystem,
    aliases: Mapping[str, str] | None = None,
) -> dict[str, str]:
    """Write rows of x and y, with no geometry for NaN, and return each column's final name."""

    def features(block: slice) -> list[QgsFeature]:
        made = []
        for x, y in points[block].tolist():
            feature = QgsFeature()
            if not math.isnan(x + y):
                feature.setGeometry(QgsGeometry(QgsPoint(x, y)))
            made.append(feature)
        return made

    return _write(
        job,
        name,
        features=features,
        count=len(points),
        own_fields=QgsFields(),
        columns=columns,
        wkb_type=Qgis.WkbType.Point,
        crs=crs,
        aliases=aliases,
    )


def write_table(job: Job, name: str, columns: Columns) -> dict[str, str]:
    """Write columns with no geometry, and return each one's final name."""
    return _write(
        job,
        name,
        features=lambda block: [QgsFeature() for _ in range(block.start, block.stop)],
        count=len(next(iter(columns.values()))),
        own_fields=QgsFields(),
        columns=columns,
        wkb_type=Qgis.WkbType.NoGeometry,
        crs=QgsCoordinateReferenceSystem(),
    )


def _write(
    job: Job,
    name: str,
    *,
    features: Callable[[slice], list[QgsFeature]],
    count: int,
    own_fields: QgsFields,
    columns: Columns,
    wkb_type: Qgis.WkbType,
    crs: QgsCoordinateReferenceSystem,
    aliases: Mapping[str, str] | None = None,
) -> dict[str, str]:
    if not job.wants(name):
        return {}
    aliases = aliases or {}
    form = Format.of(str(job.plain_value(name)))
    # For most other destinations, QGIS would warn once for each alias that it leaves out.
    new_fields = _fields_for(columns, count, aliases if form.is_geopackage else {})
    if is_scratch(job, name):
        aliases = {**{field.name(): field.alias() for field in own_fields}, **aliases}
        own_fields = _without_aliases(own_fields)
    fields = form.combined(own_fields, new_fields)
    keeps_fid = False
    if form.is_geopackage:
        keeps_fid = not own_fields.isEmpty() and fid_is_key(own_fields, features(slice(0, count)))
        for old, new in rename_reserved(fields, keeps_fid=keeps_fid).items():
            message = tr("A GeoPackage reserves the name “{old}”, so that field is now “{new}”.")
            job.warn(message.format(old=old, new=new))

    with open_sink(job, name, Schema(fields, wkb_type, crs, keeps_fid)) as add:
        for block in blocks(count, _BATCH):
            batch = features(block)
            values = [form.cells(_python_values(column[block])) for column in columns.values()]
            _fill(batch, own_fields.count(), values)
            add(batch, block.stop / max(count, 1))
    destination = job.written[name]
    scratch_layer = job.context.temporaryLayerStore().mapLayer(destination)
    if scratch_layer is not None:
        for column, alias in aliases.items():
            scratch_layer.setFieldAlias(fields.indexOf(column), alias)

    if form.is_shapefile:  # which cuts names to ten letters
        fields = QgsFields(QgsVectorLayer(destination).fields())
    return dict(zip(columns, fields.names()[fields.count() - len(columns) :], strict=True))


def _fields_for(columns: Columns, count: int, aliases: Mapping[str, str]) -> QgsFields:
    fields = QgsFields()
    for name, column in columns.items():
        if column.shape != (count,):
            raise ValueError(f"column {name} has shape {column.shape} for {count} rows")
        kind = QMetaType.Type.QDate if column.dtype == _DAYS else _FIELD_TYPES[column.dtype.kind]
        field = QgsField(name, kind)
        field.setAlias(aliases.get(name, ""))
        fields.append(field)
    return fields


def _without_aliases(fields: QgsFields) -> QgsFields:
    plain = QgsFields()
    for field in fields.toList():
        field.setAlias("")
        plain.append(field)
    return plain


def _fill(features: list[QgsFeature], first_index: int, columns: list[list[object]]) -> None:
    if columns and not first_index:  # one call for each row, where there is nothing to keep
        for feature, values in zip(features, map(list, zip(*columns, strict=True)), strict=True):
            feature.setAttributes(values)
        return
    for feature in features:
        feature.resizeAttributes(first_index + len(columns))
    for index, column in enumerate(columns, first_index):
        for feature, value in zip(features, column, strict=True):
            feature.setAttribute(index, value)


def _python_values(column: NDArray[Any]) -> list[object]:
    """Return plain values, since QGIS drops a row that holds a numpy scalar."""
    if column.dtype.kind == "M":
        return _qt_times(column)
    if column.dtype.kind == "f":
        column = np.ma.masked_invalid(column)
    values: list[object] = column.tolist()
    if column.dtype.kind == "O":
        return [None if value is None else str(value) for value in values]
    return values


def _qt_times(column: NDArray[np.datetime64]) -> list[object]:
    distinct, rows = np.unique(column.astype("datetime64[ms]"), return_inverse=True)
    times = np.full(len(distinct), None)
    for index in np.flatnonzero(~np.isnat(distinct)):
        moment = QDateTime.fromMSecsSinceEpoch(int(distinct[index].astype("i8")), Qt.TimeSpec.UTC)
        times[index] = moment.date() if column.dtype == _DAYS else moment
    return times[rows].tolist()
