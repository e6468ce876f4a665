"""Gives a result its style: now if Processing loads it, and later if it is a file."""

from __future__ import annotations

from collections.abc import Sequence

from qgis.core import (
    QgsMapLayer,
    QgsProcessingContext,
    QgsProcessingFeedback,
    QgsProcessingLayerPostProcessorInterface,
    QgsRasterLayer,
)

from .job import Job
from .stored_styles import Style, store_style

# QGIS keeps only the C++ half of a post-processor, and a model discards the algorithm that made
# it, so the Python half waits here.
_waiting: set[_Styler] = set()


def style_output(
    job: Job, name: str, *styles: Style, layer_name: str | None = None, height: int = 0
) -> None:
    """Style a vector or raster destination, if it was written.

    A raster with several styles is loaded once for each, and its file keeps the first.
    ``layer_name`` replaces the destination's label, but not a name that a user or a model gave.
    A layer of greater ``height`` goes higher in the map.
    """
    if name not in job.written:
        return
    store_style(job, name, styles[0])
    destination = job.written[name]
    if not job.context.willLoadLayerOnCompletion(destination):
        return
    layers = _load_copies(job, destination, len(styles)) if len(styles) > 1 else [destination]
    for place, (layer, style) in enumerate(zip(layers, styles, strict=True)):
        details = job.context.layerToLoadOnCompletionDetails(layer)
        styler = _Styler(style)
        _waiting.add(styler)
        details.setPostProcessor(styler)
        details.layerSortKey = height - place
        if layer_name is not None and details.name == job.label(name):
            details.name = layer_name


def _load_copies(job: Job, path: str, count: int) -> Sequence[str]:
    """Have numbered layers of a raster loaded in its place, and return their ids."""
    waiting = job.context.layersToLoadOnCompletion()
    whole = waiting.pop(path)
    job.context.setLayersToLoadOnCompletion(waiting)
    ids = []
    for number in range(1, count + 1):
        layer = QgsRasterLayer(path, f"{whole.name} {number}")
        details = QgsProcessingContext.LayerDetails(layer.name(), whole.project, whole.outputName)
        details.forceName = True
        job.context.temporaryLayerStore().addMapLayer(layer)
        job.context.addLayerToLoadOnCompletion(layer.id(), details)
        ids.append(layer.id())
    return ids


class _Styler(QgsProcessingLayerPostProcessorInterface):
    def __init__(self, style: Style) -> None:
        super().__init__()
        self._style = style

    def postProcessLayer(
        self,
        layer: QgsMapLayer,
        _context: QgsProcessingContext,
        _feedback: QgsProcessingFeedback,
    ) -> None:
        _waiting.discard(self)
        layer.setRenderer(self._style(layer))
        layer.triggerRepaint()
