"""Refuses a destination that would destroy an input or another, or that cannot be written."""

from __future__ import annotations

import os
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from qgis.core import (
    QgsDataSourceUri,
    QgsFileUtils,
    QgsMapLayer,
    QgsProcessingParameterFeatureSource,
    QgsProcessingParameterFile,
    QgsProcessingParameterMultipleLayers,
    QgsProviderRegistry,
)

from ...core.errors import InputError
from .destinations import file_of, is_scratch
from .drafts import draft_folder
from .job import Job
from .table_entry import is_text_file


@dataclass(frozen=True)
class _Place:
    """A table in a file or database. With no table, the whole file."""

    container: str
    table: str = ""

    def overlaps(self, other: _Place) -> bool:
        tables = {self.table.casefold(), other.table.casefold()}
        return (len(tables) == 1 or "" in tables) and _same_file(self.container, other.container)


def refuse_overwriting(job: Job) -> None:
    """Raise before any work is done. Another table in the same GeoPackage is fine."""
    taken = list(_inputs(job))
    for definition in job.algorithm.destinationParameterDefinitions():
        target = _target(job, definition.name())
        if target is None:
            continue
        for name, place in taken:
            if target.overlaps(place):
                raise InputError(
                    "“{output}” would overwrite “{other}” in {path}. Choose another destination.",
                    output=definition.description(),
                    other=job.label(name),
                    path=target.container,
                )
        taken.append((definition.name(), target))
        if not target.table or Path(target.container).suffix.lower() == ".gpkg":
            _refuse_unwritable(Path(target.container), definition.description())


def _refuse_unwritable(path: Path, label: str) -> None:
    if not path.parent.is_dir():
        raise InputError(
            "The folder of “{output}” does not exist: {path}. Create it, or choose another.",
            output=label,
            path=path,
        )
    with draft_folder(path, label):
        pass


def _inputs(job: Job) -> Iterator[tuple[str, _Place]]:
    layer_kinds = (QgsProcessingParameterFeatureSource, QgsProcessingParameterMultipleLayers)
    for definition in job.algorithm.parameterDefinitions():
        name = definition.name()
        value = job.plain_value(name)
        if value is None or definition.isDestination():
            continue
        if isinstance(definition, QgsProcessingParameterFile) or is_text_file(value):
            yield name, _Place(str(value))
        elif isinstance(definition, layer_kinds):
            for layer in job.algorithm.parameterAsLayerList({name: value}, name, job.context):
                yield from ((name, place) for place in _places_of(layer))


def _places_of(layer: QgsMapLayer) -> list[_Place]:
    registry = QgsProviderRegistry.instance()
    parts = registry.decodeUri(layer.providerType(), layer.source())
    if not parts.get("path"):
        return [_table_at(layer.source())] if parts.get("table") else []
    # A file opened with no table named could be any of its tables, so it counts as all of them.
    table = parts.get("layerName") or ""
    sidecars = QgsFileUtils.sidecarFilesForPath(parts["path"])
    return [_Place(parts["path"], table), *map(_Place, sidecars)]


def _target(job: Job, name: str) -> _Place | None:
    if is_scratch(job, name):
        return None
    if path := file_of(job, name):
        return _Place(str(path))
    # ogr:dbname='city.gpkg' table="clusters" (geom)
    return _table_at(str(job.plain_value(name)).partition(":")[2].removeprefix("//"))


def _table_at(text: str) -> _Place:
    uri = QgsDataSourceUri(text)
    return _Place(uri.database(), ".".join(filter(None, [uri.schema(), uri.table()])))


def _same_file(first: str, second: str) -> bool:
    try:
        return Path(first).samefile(second)
    except OSError:  # one of them does not exist yet
        return os.path.realpath(first) == os.path.realpath(second)
