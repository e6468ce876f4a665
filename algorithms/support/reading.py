"""Reads layers into features for the output and valid shapes, in metres, for the core."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import compress, islice

import numpy as np
import shapely
from numpy.typing import NDArray
from qgis.core import (
    Qgis,
    QgsCoordinateReferenceSystem,
    QgsFeature,
    QgsFeatureIterator,
    QgsFeatureRequest,
    QgsFields,
    QgsProcessingException,
    QgsProcessingFeatureSource,
    QgsVariantUtils,
    QgsWkbTypes,
)

from ...core.errors import InputError
from ...core.work import Progress, Work, blocks
from .frame import Frame
from .geometry import Shapes, repaired, to_qgis, to_shapely
from .job import Job
from .translation import tr

_BATCH = 2000  # features between two chances to cancel
_MOST_IDS_LISTED = 10
_NEVER_NULL = frozenset({str, int, float, bool})


@dataclass(frozen=True)
class Rows:
    """The features of a source, and for each a valid shape in the frame, or None."""

    features: list[QgsFeature]
    shapes: Shapes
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
        index = self.fields.lookupField(field)
        if index < 0:
            raise InputError(
                "The layer has no field “{field}”. Its fields are: {fields}.",
                field=field,
                fields=", ".join(self.fields.names()),
            )
        values: list[object] = []
        for block in blocks(len(self), _BATCH):
            values += [feature.attribute(index) for feature in self.features[block]]
            Work(progress=progress).report(block.stop / max(len(self), 1))
        # Asking QGIS takes longer than reading the value, and these types are never NULL.
        present = (
            value if type(value) in _NEVER_NULL or not QgsVariantUtils.isNull(value) else None
            for value in values
        )
        return np.fromiter(present, dtype=object, count=len(self))

    def numbers(self, field: str, progress: Progress | None = None) -> NDArray[np.float64]:
        """Return a field as numbers, also those held as text, with NaN for anything else."""
        return np.array([_as_number(value) for value in self.values(field, progress)], np.float64)

    def column(self, field: str) -> NDArray[np.float64 | np.object_]:
        """Return `numbers` for a field of a numeric type, and `values` for any other."""
        index = self.fields.lookupField(field)
        is_numeric = index >= 0 and self.fields.at(index).isNumeric()
        return self.numbers(field) if is_numeric else self.values(field)


def read_rows(job: Job, name: str, *, most: int, frame: Frame | None = None) -> Rows:
    """Read a source, into the frame of an earlier one if given.

    Invalid polygons follow the user's setting, and those that stay are repaired. The only invalid
    line is one with no length, which harms nothing: it gets no shape.
    """
    source = job.algorithm.parameterAsSource(job.parameters, name, job.context)
    if source is None:
        raise QgsProcessingException(job.algorithm.invalidSourceError(job.parameters, name))
    if source.featureCount() > most:
        raise InputError(
            "“{layer}” has {count:,} features, and the limit is {most:,}. Split it into regions.",
            layer=source.sourceName(),
            count=source.featureCount(),
            most=most,
        )
    work = Work(progress=job.progress)
    features, shapes, valid = _read_checked(job, source, work.part(0, 0.8))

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
    job.feature_ids = job.feature_ids or [feature.id() for feature in features]
    return Rows(features, placed, frame, source.fields(), source.wkbType(), crs)


def read_layers(job: Job, name: str, frame: Frame) -> Shapes:
    """Return all shapes of a list of layers, each in any CRS, in the frame.

    Invalid ones are repaired whatever the setting: Processing gives a list of layers no override.
    """
    found: list[object] = []
    layers = job.algorithm.parameterAsLayerList(job.parameters, name, job.context)
    for index, layer in enumerate(layers):
        work = Work(progress=job.progress).part(index / len(layers), (index + 1) / len(layers))
        if layer.type() != Qgis.LayerType.Vector:
            raise InputError("“{layer}” is not a vector layer.", layer=layer.name())
        features = layer.getFeatures(QgsFeatureRequest().setNoAttributes())
        for _, shapes in _batches(features, layer.featureCount(), work):
            found.extend(_valid_in_frame(shapes, layer.crs(), frame, Work()))
    return np.array([shape for shape in found if shape is not None], dtype=object)


def _read_checked(
    job: Job, source: QgsProcessingFeatureSource, work: Work
) -> tuple[list[QgsFeature], Shapes, bool]:
    """Return the rows that the user's setting keeps, and whether all of them are valid."""
    # QGIS's own check throws through Python's frames, which later crashes the interpreter.
    unchecked = source.getFeatures(
        QgsFeatureRequest(), Qgis.ProcessingFeatureSourceFlag.SkipGeometryValidityChecks
    )
    setting = source.invalidGeometryCheck()
    if QgsWkbTypes.geometryType(source.wkbType()) == Qgis.GeometryType.Line:
        setting = Qgis.InvalidGeometryCheck.NoCheck
    kept: list[QgsFeature] = []
    kept_shapes = [np.empty(0, dtype=object)]
    invalid: list[QgsFeature] = []
    for features, shapes in _batches(unchecked, source.featureCount(), work):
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


def _batches(
    features: QgsFeatureIterator, expected: int, work: Work
) -> Iterator[tuple[list[QgsFeature], Shapes]]:
    done = 0
    while batch := list(islice(features, _BATCH)):
        geometries = [feature.geometry() for feature in batch]
        shapes = to_shapely(geometries)
        # Shapely refuses some that QGIS can mend, such as a ring left open.
        refused = np.flatnonzero(shapely.is_missing(shapes))
        shapes[refused] = repaired([geometries[row] for row in refused])
        yield batch, shapes
        done += len(batch)
        work.report(done / max(expected, done))  # a provider's count can be wrong, or -1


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
    shapes: Shapes, crs: QgsCoordinateReferenceSystem, frame: Frame, work: Work
) -> Shapes:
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


def _as_number(value: object) -> float:
    try:
        return float(value)  # type: ignore[arg-type]
    except (TypeError, ValueError):
        return math.nan
