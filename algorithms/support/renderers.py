"""Colours, and the renderers that results are drawn with.

A renderer looks its attribute up as a field before it parses it, so any name is safe unquoted.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import pairwise

from qgis.core import (
    Qgis,
    QgsCategorizedSymbolRenderer,
    QgsExpression,
    QgsFillSymbol,
    QgsGraduatedSymbolRenderer,
    QgsLineSymbol,
    QgsMarkerSymbol,
    QgsProperty,
    QgsRendererCategory,
    QgsRendererRange,
    QgsSimpleLineSymbolLayer,
    QgsSingleSymbolRenderer,
    QgsSymbol,
    QgsSymbolLayer,
)
from qgis.PyQt.QtCore import Qt
from qgis.PyQt.QtGui import QColor

from ...core.wording import listed
from .translation import tr

GREY = "#bdbdbd"
PALETTE = (
    "#2b6fd6",  # blue
    "#f58a1f",  # orange
    "#2e9e48",  # green
    "#d62839",  # red
    "#8e44c9",  # violet
    "#f0d125",  # yellow
    "#27c6dc",  # cyan
    "#f78cc6",  # pink
    "#86532b",  # brown
    "#a5dd55",  # lime
    "#1b2a6b",  # navy
    "#0b6b68",  # teal
)
"""Colours to tell apart, none of them like `GREY`."""

_IDS_IN_LEGEND = 4
_FADED = 0.35
_DASH = 2.0  # millimetres
_WEIGHT_BREAKS = (0.0, 0.2, 0.4, 0.6, 0.8, 1.0)
_WEIGHT_COLOURS = ("#c9d3dc", "#94b4d1", "#5a8fc2", "#2f5fa3", "#14285e")


def categorized_fill(
    field: str, categories: Iterable[tuple[object, str, str]], *, opacity: float = 1.0
) -> QgsCategorizedSymbolRenderer:
    """Fill polygons by (value, colour, label) rows. The value None takes NULL and all others."""
    return QgsCategorizedSymbolRenderer(
        field,
        [
            QgsRendererCategory(value, _fill(colour, opacity), label)
            for value, colour, label in categories
        ],
    )


def categorized(
    field: str, categories: Iterable[tuple[object, str, str]], geometry: Qgis.GeometryType
) -> QgsCategorizedSymbolRenderer:
    """Colour any geometry as `categorized_fill` does. Points of the value None are drawn small."""
    if geometry == Qgis.GeometryType.Polygon:
        return categorized_fill(field, categories)

    def symbol(value: object, colour: str) -> QgsSymbol:
        if geometry == Qgis.GeometryType.Line:
            return QgsLineSymbol.createSimple({"line_color": colour})
        return _dot(colour, colour, 0.8) if value is None else _dot(colour, _darker(colour), 1.6)

    return QgsCategorizedSymbolRenderer(
        field,
        [
            QgsRendererCategory(value, symbol(value, colour), label)
            for value, colour, label in categories
        ],
    )


def ids_label(ids: Sequence[int]) -> str:
    """Return the legend's text for the ids that share a colour."""
    return listed(ids, _IDS_IN_LEGEND)


def coloured_groups(
    field: str, colours: Sequence[int], *, opacity: float = 1.0
) -> QgsCategorizedSymbolRenderer:
    """Fill the groups with ids from 1 by their places in `PALETTE`, and grey where that is -1.

    A category lists all ids of one colour, which keeps the legend short for any number of groups.
    """
    members: dict[int, list[int]] = {}
    for group_id, colour in enumerate(colours, 1):
        members.setdefault(colour, []).append(group_id)
    members.pop(-1, None)
    categories: list[tuple[object, str, str]] = [
        (ids, PALETTE[colour], ids_label(ids)) for colour, ids in members.items()
    ]
    return categorized_fill(field, [*categories, (None, GREY, tr("Alone"))], opacity=opacity)


def fade_where(renderer: QgsCategorizedSymbolRenderer, field: str, value: str, label: str) -> None:
    """Draw the features paler whose field has a value, and say so in the legend."""
    is_faded = f"{QgsExpression.quotedColumnRef(field)} = {QgsExpression.quotedValue(value)}"
    for index, category in enumerate(renderer.categories()):
        symbol = category.symbol().clone()
        colour = symbol.color().name()
        fill = QgsProperty.fromExpression(f"if({is_faded}, '{_paler(colour)}', '{colour}')")
        symbol.symbolLayer(0).setDataDefinedProperty(QgsSymbolLayer.Property.FillColor, fill)
        renderer.updateCategorySymbol(index, symbol)
    renderer.addCategory(QgsRendererCategory(label, _fill(_paler(PALETTE[0]), 1.0), label))


def plain_dots() -> QgsSingleSymbolRenderer:
    """Draw orange dots, which stand out on the blue sea of a base map."""
    return QgsSingleSymbolRenderer(_dot(PALETTE[1], "#333333", 2))


def plain_lines() -> QgsSingleSymbolRenderer:
    """Draw thin, dark lines."""
    return QgsSingleSymbolRenderer(
        QgsLineSymbol.createSimple({"color": "#222222", "width": "0.25"})
    )


def striped_lines(
    field: str, categories: Iterable[tuple[object, Sequence[str], float, str]]
) -> QgsCategorizedSymbolRenderer:
    """Draw lines by (value, colours, width, label) rows. Several colours alternate in dashes."""
    renderer = QgsCategorizedSymbolRenderer(field, [])
    for value, colours, width, label in categories:
        symbol = QgsLineSymbol([])
        symbol.deleteSymbolLayer(0)
        for index, colour in enumerate(colours):
            line = QgsSimpleLineSymbolLayer(QColor(colour), width)
            line.setPenCapStyle(Qt.PenCapStyle.FlatCap)
            line.setPenJoinStyle(Qt.PenJoinStyle.RoundJoin)
            # Each colour covers one dash fewer than the one under it.
            line.setUseCustomDashPattern(index > 0)
            line.setCustomDashVector([_DASH * (len(colours) - index), _DASH * index])
            line.setRenderingPass(int(width * 10))  # wide lines go over thin ones at crossings
            symbol.appendSymbolLayer(line)
        renderer.addCategory(QgsRendererCategory(value, symbol, label))
    renderer.setUsingSymbolLevels(True)
    return renderer


def weighted_lines(field: str) -> QgsGraduatedSymbolRenderer:
    """Draw lines darker and wider as a weight goes from 0 to 1."""
    ranges = []
    for (low, high), colour in zip(pairwise(_WEIGHT_BREAKS), _WEIGHT_COLOURS, strict=True):
        symbol = QgsLineSymbol.createSimple({"line_color": colour, "capstyle": "round"})
        symbol.setWidth(0.1 + 0.6 * low)
        ranges.append(QgsRendererRange(low, high, symbol, f"{low:.1f} – {high:.1f}"))
    return QgsGraduatedSymbolRenderer(field, ranges)


def _paler(colour: str) -> str:
    # Mixed with white, since transparency would let the input layer's colour through.
    channels = QColor(colour).getRgb()[:3]
    return QColor(*(round(255 - _FADED * (255 - channel)) for channel in channels)).name()


def _darker(colour: str) -> str:
    return str(QColor(colour).darker(135).name())


def _dot(colour: str, outline: str, size: float) -> QgsMarkerSymbol:
    style = {"color": colour, "outline_color": outline, "size": str(size)}
    return QgsMarkerSymbol.createSimple(style)


def _fill(colour: str, opacity: float) -> QgsFillSymbol:
    # An outline of the fill's own hue keeps small buildings coloured when zoomed out.
    symbol = QgsFillSymbol.createSimple(
        {"color": colour, "outline_color": _darker(colour), "outline_width": "0.1"}
    )
    symbol.setOpacity(opacity)
    return symbol
