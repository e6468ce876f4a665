"""Adds a legend to a picture of a map."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from qgis.core import (
    QgsLayerTree,
    QgsLayerTreeModel,
    QgsLegendRenderer,
    QgsLegendSettings,
    QgsMapLayer,
    QgsRenderContext,
)
from qgis.PyQt.QtCore import QSizeF
from qgis.PyQt.QtGui import QColor, QImage, QPainter

_PIXELS_PER_MM = 144 / 25.4
_SYMBOL_MM = (12, 4)  # long enough to show each colour of a dashed line


def add_legend(layers: Sequence[QgsMapLayer], path: Path) -> None:
    """Widen a picture by some layers' legend, so that the legend hides nothing."""
    tree = QgsLayerTree()
    for layer in layers:
        tree.addLayer(layer)
    model, settings = QgsLayerTreeModel(tree), QgsLegendSettings()
    settings.setSymbolSize(QSizeF(*_SYMBOL_MM))
    settings.setBoxSpace(6)
    legend, picture = QgsLegendRenderer(model, settings), QImage(str(path))
    width = picture.width() + round(legend.minimumSize().width() * _PIXELS_PER_MM)
    page = picture.copy(0, 0, width, picture.height())
    page.fill(QColor("white"))

    painter = QPainter(page)
    painter.drawImage(0, 0, picture)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.translate(picture.width(), 0)
    painter.scale(_PIXELS_PER_MM, _PIXELS_PER_MM)
    context = QgsRenderContext.fromQPainter(painter)
    context.setScaleFactor(_PIXELS_PER_MM)
    legend.drawLegend(context)
    painter.end()
    if not page.save(str(path)):
        raise OSError(f"could not write {path}")
