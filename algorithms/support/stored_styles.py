"""Keeps a style with a result's file: inside a GeoPackage, and else in a .qml beside it.

Only styles stored here are ever replaced or removed. The layers opened here belong to no project
and are closed at once, so all of this is safe on the worker thread.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeAlias

from qgis.core import (
    QgsFeatureRenderer,
    QgsMapLayer,
    QgsProcessingOutputLayerDefinition,
    QgsProcessingParameterFeatureSink,
    QgsProcessingParameterRasterDestination,
    QgsProcessingUtils,
    QgsProviderRegistry,
    QgsRasterLayer,
    QgsRasterRenderer,
    QgsReadWriteContext,
    QgsVectorLayer,
)
from qgis.PyQt import sip
from qgis.PyQt.QtXml import QDomDocument

from .job import Job
from .translation import tr

Style: TypeAlias = Callable[[QgsMapLayer], "QgsFeatureRenderer | QgsRasterRenderer"]
"""Makes the renderer for a written layer, and may set the layer's times and heights.

It is called on the worker thread for a file, and on the main thread for a layer that is loaded.
"""

_NAME = "Clusterscape"
# Files that differ only in their ending share one .qml, so the mark says whose it is.
_MARK = "<!-- Clusterscape style for {ending} -->\n"
_MARKED = re.compile(_MARK.format(ending=r"(\.\w+)").encode())
_KINDS = QgsMapLayer.StyleCategory
_STORED = _KINDS.Symbology | _KINDS.Rendering | _KINDS.Temporal | _KINDS.Elevation


def store_style(job: Job, name: str, style: Style | None) -> None:
    """Store the style of a written destination, or with None only remove an earlier run's."""
    job.styled.add(name)
    path = _lasting_file(job, name)
    if path is None:
        return
    try:
        if path.suffix.lower() == ".gpkg":
            _store_inside(job, name, style)
        else:
            _store_beside(job, name, style, path)
    except OSError as error:  # the data is whole, so this does not fail the run
        message = tr("The style of “{output}” was not saved: {cause}")
        job.warn(message.format(output=job.label(name), cause=error))


def remove_stale_styles(job: Job) -> None:
    """Keep the layers that were written without a style from opening in an earlier run's."""
    for name in job.written.keys() - job.styled:
        store_style(job, name, None)


def _lasting_file(job: Job, name: str) -> Path | None:
    """Return a layer's file, unless it is temporary or the rows were added to the user's own."""
    kinds = (QgsProcessingParameterFeatureSink, QgsProcessingParameterRasterDestination)
    value = job.parameters.get(name)
    if not isinstance(job.algorithm.parameterDefinition(name), kinds) or (
        isinstance(value, QgsProcessingOutputLayerDefinition) and value.useRemapping()
    ):
        return None
    path = Path(job.written[name].partition("|")[0])
    is_temporary = path.is_relative_to(QgsProcessingUtils.tempFolder(job.context))
    return path if path.suffix and not is_temporary and path.is_file() else None


def _store_inside(job: Job, name: str, style: Style | None) -> None:
    with _opened(job, name) as layer:
        if style is None:
            count, ids, names, *_ = layer.listStylesInDatabase()
            for style_id, style_name in list(zip(ids, names, strict=True))[: max(count, 0)]:
                if style_name == _NAME:
                    layer.deleteStyleFromDatabase(style_id)
            return
        qml = _qml(layer, style)
    # The layer's own method also makes an SLD, which is slow for thousands of ids.
    registry = QgsProviderRegistry.instance()
    if not registry.saveStyle("ogr", job.written[name], qml, "", _NAME, "", "", True, ""):
        raise OSError(tr("The GeoPackage is locked or cannot be changed."))


def _store_beside(job: Job, name: str, style: Style | None, path: Path) -> None:
    sidecar = path.with_suffix(".qml")
    if _is_anothers(sidecar, path):
        if style is not None:
            raise OSError(
                tr("{path} holds another style. Remove it, or choose another name.").format(
                    path=sidecar
                )
            )
        return
    sidecar.unlink(missing_ok=True)
    if style is not None:
        with _opened(job, name) as layer:
            if not layer.isSpatial():  # such as points that were written to a CSV
                return
            qml = _MARK.format(ending=path.suffix) + _qml(layer, style)
        sidecar.write_bytes(qml.encode())


def _is_anothers(sidecar: Path, path: Path) -> bool:
    """Tell whether a .qml is the user's, or belongs to another result that still exists."""
    if not sidecar.exists():
        return False
    mark = _MARKED.match(sidecar.read_bytes())
    if mark is None:
        return True
    owner = path.with_suffix(mark[1].decode())
    return owner != path and owner.exists()


@contextmanager
def _opened(job: Job, name: str) -> Iterator[QgsMapLayer]:
    definition = job.algorithm.parameterDefinition(name)
    is_raster = isinstance(definition, QgsProcessingParameterRasterDestination)
    kind, provider = (QgsRasterLayer, "gdal") if is_raster else (QgsVectorLayer, "ogr")
    options = kind.LayerOptions()
    options.loadDefaultStyle = False
    options.skipCrsValidation = True  # it can open a dialog
    layer = kind(job.written[name], name, provider, options)
    try:
        if not layer.isValid():
            raise OSError(tr("QGIS cannot open the file."))
        yield layer
    finally:
        sip.delete(layer)


def _qml(layer: QgsMapLayer, style: Style) -> str:
    layer.setRenderer(style(layer))
    document = QDomDocument()
    layer.exportNamedStyle(document, QgsReadWriteContext(), _STORED)
    return str(document.toString())
