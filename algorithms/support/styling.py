"""Gives a result its style when Processing loads it."""

from __future__ import annotations

from collections.abc import Callable
from typing import TypeAlias

from qgis.core import (
    QgsFeatureRenderer,
    QgsMapLayer,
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
    destination = job.written.get(name, "")
    details = dress_layer(job, destination, lambda layer: layer.setRenderer(style(layer)))
    if details is not None and layer_name is not None and details.name == job.label(name):
        details.name = layer_name


def dress_layer(
    job: Job, destination: str, dress: Callable[[QgsMapLayer], object]
) -> QgsProcessingContext.LayerDetails | None:
    """Have a layer of any kind set up when it is loaded. Return how it will be, if it will."""
    if not job.context.willLoadLayerOnCompletion(destination):
        return None
    details = job.context.layerToLoadOnCompletionDetails(destination)
    styler = _Styler(dress)
    _waiting.add(styler)
    details.setPostProcessor(styler)
    return details


class _Styler(QgsProcessingLayerPostProcessorInterface):
    def __init__(self, dress: Callable[[QgsMapLayer], object]) -> None:
        super().__init__()
        self._dress = dress

    def postProcessLayer(
        self,
        layer: QgsMapLayer,
        _context: QgsProcessingContext,
        _feedback: QgsProcessingFeedback,
    ) -> None:
        _waiting.discard(self)
        self._dress(layer)
        layer.triggerRepaint()
