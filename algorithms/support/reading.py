"""Reads layers into features for the output and valid shapes, in metres, for the core."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import chain, compress, islice

import numpy as np
import shapely
from qgis.core import (
    Qgis,
    QgsCoordinateReferenceSystem,
    QgsFeature,
    QgsFeatureIterator,
    QgsFeatureRequest,
    QgsFeatureSource,
    QgsProcessingException,
    QgsProcessingFeatureSource,
    QgsWkbTypes,
)

from ...core.arrays import Geometries
from ...core.errors import InputError
from ...core.work import Work, blocks
from .frame import Frame
from .geometry import repaired, to_qgis, to_shapely
from .job import Job
from .rows import Rows
from .translation import tr

_BATCH = 2000  # features between two chances to cancel
_MOST_BARRIERS = 5_000_000
_MOST_IDS_LISTED = 10
_SOURCE_TYPES = {
    Qgis.GeometryType.Point: Qgis.ProcessingSourceType.VectorPoint,
    Qgis.GeometryType.Line: Qgis.ProcessingSourceType.VectorLine,
    Qgis.GeometryType.Polygon: Qgis.ProcessingSourceType.VectorPolygon,
}


def open_source(job: Job, name: str, *, most: int) -> QgsProcessingFeatureSource:
    """Return the features that a parameter names, unless they are too many."""
    source = job.algorithm.parameterAsSource(job.parameters, name, job.context)
    if source is None:
        raise QgsProcessingException(job.algorithm.invalidSourceError(job.parameters, name))
    _refuse_too_many(source, most)
    return source


def read_attributes(job: Job, source: QgsProcessingFeatureSource) -> Rows:
    """Read rows to write again. Their geometry is neither checked nor converted to shapes."""
    batches = _batches(_unchecked(source), source.featureCount(), Work(progress=job.progress))
    features, crs = sorted(chain.from_iterable(batches), key=QgsFeature.id), source.sourceCrs()
    shapes = np.full(len(features), None, dtype=object)
    frame = Frame(crs, job.context.transformContext())
    return Rows(features, shapes, frame, source.fields(), source.wkbType(), crs)


def read_rows(job: Job, name: str, *, most: int, frame: Frame | None = None) -> Rows:
    """Read a source, into the frame of an earlier one if given.

    Invalid polygons follow the user's setting, and those that stay are repaired. The only invalid
    line is one with no length, which harms nothing: it gets no shape.
    """
    source = open_source(job, name, most=most)
    _refuse_other_geometry(job, name, source)
    work = Work(progress=job.progress)
    features, shapes, valid = _read_checked(job, source, work.part(0, 0.8))
    # A selection, or a database, can yield its rows in another order on every run.
    ids = np.fromiter(map(QgsFeature.id, features), dtype=np.int64, count=len(features))
    order = np.argsort(ids, kind="stable")
    features, shapes = [features[row] for row in order.tolist()], shapes[order]
    work.report(0.8)

    crs = source.sourceCrs()
    if not crs.isValid():
        job.warn(tr("The layer has no CRS, so its units are taken as metres."))
    frame = frame or Frame.around(shapes, crs, job.context.transformContext())
    placed = shapes
    if frame.local is not None or crs != frame.crs or not valid:
        placed = _valid_in_frame(shapes, crs, frame, work.part(0.8, 1))
    lost = shapely.is_missing(placed) & ~shapely.is_missing(shapes)
    _warn_of(
        job,
        tr("Features whose geometry cannot be repaired or projected get no result: {ids}."),
        list(compress(features, lost)),
    )
    job.feature_ids = job.feature_ids or ids[order].tolist()
    return Rows(features, placed, frame, source.fields(), source.wkbType(), crs)


def read_layers(job: Job, name: str, frame: Frame) -> Geometries:
    """Return all shapes of a list of layers, each in any CRS, in the frame.

    Invalid ones are repaired whatever the setting: Processing gives a list of layers no override.
    """
    found: list[object] = []
    layers = job.algorithm.parameterAsLayerList(job.parameters, name, job.context)
    for index, layer in enumerate(layers):
        work = Work(progress=job.progress).part(index / len(layers), (index + 1) / len(layers))
        if layer.type() != Qgis.LayerType.Vector:
            raise InputError("“{layer}” is not a vector layer.", layer=layer.name())
        _refuse_too_many(layer, _MOST_BARRIERS)
        features = layer.getFeatures(QgsFeatureRequest().setNoAttributes())
        for batch in _batches(features, layer.featureCount(), work):
            found.extend(_valid_in_frame(_shapes_of(batch), layer.crs(), frame, Work()))
    return np.array([shape for shape in found if shape is not None], dtype=object)


def _refuse_too_many(source: QgsFeatureSource, most: int) -> None:
    if source.featureCount() > most:
        raise InputError(
            "“{layer}” has {count:,} features, and the limit is {most:,}. Split it into regions.",
            layer=source.sourceName(),
            count=source.featureCount(),
            most=most,
        )


def _refuse_other_geometry(job: Job, name: str, source: QgsProcessingFeatureSource) -> None:
    """Dialogs offer only layers of the right kind, but scripts and file pickers pass any."""
    offered = job.algorithm.parameterDefinition(name).dataTypes()
    wanted = [kind for kind, source_type in _SOURCE_TYPES.items() if source_type in offered]
    found = QgsWkbTypes.geometryType(source.wkbType())
    if wanted and found not in {*wanted, Qgis.GeometryType.Unknown}:
        words = {
            Qgis.GeometryType.Point: tr("points"),
            Qgis.GeometryType.Line: tr("lines"),
            Qgis.GeometryType.Polygon: tr("polygons"),
            Qgis.GeometryType.Null: tr("no geometry"),
        }
        raise InputError(
            "“{layer}” has {found}. For “{input}”, choose a layer of {wanted}.",
            layer=source.sourceName(),
            found=words[found],
            input=job.label(name),
            wanted=" / ".join(words[kind] for kind in wanted),
        )


def _read_checked(
    job: Job, source: QgsProcessingFeatureSource, work: Work
) -> tuple[list[QgsFeature], Geometries, bool]:
    """Return the rows that the user's setting keeps, and whether all of them are valid."""
    setting = source.invalidGeometryCheck()
    if QgsWkbTypes.geometryType(source.wkbType()) == Qgis.GeometryType.Line:
        setting = Qgis.InvalidGeometryCheck.NoCheck
    kept: list[QgsFeature] = []
    kept_shapes = [np.empty(0, dtype=object)]
    invalid: list[QgsFeature] = []
    for features in _batches(_unchecked(source), source.featureCount(), work):
        shapes = _shapes_of(features)
        keep = np.ones(len(features), dtype=bool)
        for row in np.flatnonzero(~shapely.is_valid(shapes)):
            if problem := _problem(features[row]):
                if setting == Qgis.InvalidGeometryCheck.AbortOnInvalid:
                    raise _invalid_error(features[row], problem, source.sourceName())
                invalid.append(features[row])
                keep[row] = setting == Qgis.InvalidGeometryCheck.NoCheck
        kept.extend(compress(features, keep))
        kept_shapes.append(shapes[keep])
    if setting == Qgis.InvalidGeometryCheck.NoCheck:
        message = tr("Features with invalid geometry were analysed by a repaired copy: {ids}.")
    else:
        message = tr("Features with invalid geometry were skipped: {ids}.")
    _warn_of(job, message, invalid)
    return kept, np.concatenate(kept_shapes), not invalid


def _unchecked(source: QgsProcessingFeatureSource) -> QgsFeatureIterator:
    # QGIS's own check throws through Python's frames, which later crashes the interpreter.
    skip = Qgis.ProcessingFeatureSourceFlag.SkipGeometryValidityChecks
    return source.getFeatures(QgsFeatureRequest(), skip)


def _batches(features: QgsFeatureIterator, expected: int, work: Work) -> Iterator[list[QgsFeature]]:
    done = 0
    while batch := list(islice(features, _BATCH)):
        yield batch
        done += len(batch)
        work.report(done / max(expected, done))  # a provider's count can be wrong, or -1


def _shapes_of(features: list[QgsFeature]) -> Geometries:
    geometries = [feature.geometry() for feature in features]
    shapes = to_shapely(geometries)
    # Shapely refuses some that QGIS can mend, such as a ring left open.
    refused = np.flatnonzero(shapely.is_missing(shapes))
    shapes[refused] = repaired([geometries[row] for row in refused])
    return shapes


def _problem(feature: QgsFeature) -> str:
    geometry = feature.geometry()
    return "" if geometry.isEmpty() or geometry.isGeosValid() else geometry.lastError() or "?"


def _invalid_error(feature: QgsFeature, problem: str, layer: str) -> InputError:
    return InputError(
        "Feature {feature} of “{layer}” has invalid geometry ({problem}). Repair the layer with "
        "“Fix geometries”, or change “Invalid feature filtering” in this input's advanced options "
        "or in the Processing settings.",
        feature=feature.id(),
        layer=layer,
        problem=problem,
    )


def _valid_in_frame(
    shapes: Geometries, crs: QgsCoordinateReferenceSystem, frame: Frame, work: Work
) -> Geometries:
    # Repair comes last: projecting can break a shape, and mends one that spans the date line.
    placed = np.empty_like(shapes)
    for block in blocks(len(shapes), _BATCH):
        placed[block] = frame.from_crs(shapes[block], crs)
        invalid = block.start + np.flatnonzero(~shapely.is_valid(placed[block]))
        placed[invalid] = repaired(to_qgis(placed[invalid]))
        work.report(block.stop / max(len(shapes), 1))
    return placed


def _warn_of(job: Job, template: str, features: list[QgsFeature]) -> None:
    if features:
        ids = ", ".join(str(feature.id()) for feature in features[:_MOST_IDS_LISTED])
        if len(features) > _MOST_IDS_LISTED:
            ids = tr("{ids} and {count} more").format(
                ids=ids, count=len(features) - _MOST_IDS_LISTED
            )
        job.warn(template.format(ids=ids))
