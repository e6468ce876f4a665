"""Opens a layer to write, so that a run that stops leaves no part of it behind."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from qgis.core import (
    Qgis,
    QgsCoordinateReferenceSystem,
    QgsFeature,
    QgsFeatureSink,
    QgsFields,
    QgsProcessingContext,
    QgsProcessingException,
    QgsProcessingOutputLayerDefinition,
    QgsProcessingUtils,
    QgsProperty,
)
from qgis.PyQt import sip

from ...core.errors import InputError
from .destinations import file_of, is_scratch
from .drafts import draft_of
from .job import Job

Add = Callable[[list[QgsFeature], float], None]
"""Writes features, given with the share of the layer that is then done."""


@dataclass(frozen=True)
class Schema:
    """What a new layer holds."""

    fields: QgsFields
    wkb_type: Qgis.WkbType
    crs: QgsCoordinateReferenceSystem
    keeps_fid: bool = False
    """Whether the field ``fid`` can serve as a GeoPackage's key."""


@contextmanager
def open_sink(job: Job, name: str, schema: Schema) -> Iterator[Add]:
    """Yield the way to add features. The destination joins `Job.written` once it is whole."""
    job.progress(0.0)
    given, path = job.parameters[name], file_of(job, name)
    if not isinstance(given, QgsProcessingOutputLayerDefinition):
        given = QgsProcessingOutputLayerDefinition(str(job.plain_value(name)))
    if path is None or given.useRemapping():
        # A table of a database has no draft, so once it is begun it is finished.
        with _sink(job, name, given, schema, can_cancel=is_scratch(job, name)) as (add, written):
            yield add
        job.written[name] = written
        return

    with draft_of(path, job.label(name)) as draft:
        instead = QgsProcessingOutputLayerDefinition(given)
        instead.sink, instead.destinationProject = QgsProperty.fromValue(str(draft)), None
        with _sink(job, name, instead, schema, can_cancel=True) as (add, _):
            yield add
    if schema.wkb_type == Qgis.WkbType.NoGeometry and path.suffix.lower() == ".shp":
        path = path.with_suffix(".dbf")  # a table is only this part of a shapefile
    job.written[name] = str(path)
    if given.destinationProject is not None:
        details = QgsProcessingContext.LayerDetails(
            given.destinationName or job.label(name),
            given.destinationProject,
            name,
            QgsProcessingUtils.LayerHint.Vector,
        )
        job.context.addLayerToLoadOnCompletion(str(path), details)


@contextmanager
def _sink(
    job: Job,
    name: str,
    target: QgsProcessingOutputLayerDefinition,
    schema: Schema,
    *,
    can_cancel: bool,
) -> Iterator[tuple[Add, str]]:
    # Without a new key, a database drops every row whose key repeats.
    flags = QgsFeatureSink.SinkFlags()
    if not schema.keeps_fid or target.useRemapping():
        flags |= QgsFeatureSink.SinkFlag.RegeneratePrimaryKey
    sink, destination = job.algorithm.parameterAsSink(
        {name: target}, name, job.context, schema.fields, schema.wkb_type, schema.crs, flags
    )
    if sink is None:
        raise QgsProcessingException(job.algorithm.invalidSinkError(job.parameters, name))

    def add(features: list[QgsFeature], done: float) -> None:
        if not (sink.addFeatures(features, QgsFeatureSink.Flag.FastInsert) and sink.flushBuffer()):
            raise InputError(
                "Could not write “{output}”: {cause}",
                output=job.label(name),
                cause=sink.lastError(),
            )
        if can_cancel:
            job.progress(done)

    try:
        yield add, destination
    finally:
        sip.delete(sink)  # closes the file now, even while a traceback refers to this frame
