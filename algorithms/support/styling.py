"""Gives a result its style when Processing loads it."""

from __future__ import annotations

from collections.abc import Callable
from typing import TypeAlias

from qgis.core import (
    QgsFeatureRenderer,
    QgsProcessingContext,
    QgsProcessingFeedback,
    QgsProcessingLayerPostProcessorInterface,
    QgsVectorLayer,
)

from .job import Job

Style: TypeAlias = Callable[[QgsVectorLayer], QgsFeatureRenderer]
"""Makes the renderer for a written layer. It is called later, on the main thread."""

# QGIS keeps only the C++ half of a post-processor, and a model discards the algorithm that made
# it, so the Python half waits here.
_waiting: set[_Styler] = set()


def style_output(job: Job, name: str, style: Style, *, layer_name: str | None = None) -> None:
    """Style a destination, if it was written and will be loaded.

    ``layer_name`` replaces the destination's label, but not a name that a user or a model gave.
    """
    destination = job.written.get(name)
    if destination is None or not job.context.willLoadLayerOnCompletion(destination):
        return
    details = job.context.layerToLoadOnCompletionDetails(destination)
    if layer_name is not None and details.name == job.label(name):
        details.name = layer_name
    styler = _Styler(style)
    _waiting.add(styler)
    details.setPostProcessor(styler)


class _Styler(QgsProcessingLayerPostProcessorInterface):
    def __init__(self, style: Style) -> None:
        super().__init__()
        self._style = style

    def postProcessLayer(
        self,
        layer: QgsVectorLayer,
        _context: QgsProcessingContext,
        _feedback: QgsProcessingFeedback,
    ) -> None:
        _waiting.discard(self)
        layer.setRenderer(self._style(layer))
        layer.triggerRepaint()
