"""The layer of samples with their water masses."""

from __future__ import annotations

from collections.abc import Mapping

import numpy as np
from qgis.core import (
    Qgis,
    QgsCategorizedSymbolRenderer,
    QgsExpression,
    QgsFeatureRequest,
    QgsProperty,
    QgsRendererCategory,
    QgsSymbol,
    QgsSymbolLayer,
    QgsVectorLayer,
)
from qgis.PyQt.QtGui import QColor

from ...core.watermasses import MassModel, Prediction
from .. import support
from ..support import renderers, tr
from .masses import mass_colours, mass_labels


def write_samples(job: support.Job, rows: support.Rows, model: MassModel, found: Prediction) -> str:
    """Write and style OUTPUT, and return the final name of the id field."""
    columns = {
        "MASS_ID": np.ma.masked_equal(found.mass_id, 0),
        **{f"H_{number}": values for number, values in enumerate(found.membership.T, 1)},
        "MIXING": np.array([None, *model.zone_names], dtype=object)[found.zone],
    }
    names = support.write_rows(job, "OUTPUT", rows, columns)
    if rows.wkb_type != Qgis.WkbType.NoGeometry:
        support.style_output(job, "OUTPUT", lambda layer: _renderer(layer, model, names))
    return names["MASS_ID"]


def _renderer(
    layer: QgsVectorLayer, model: MassModel, names: Mapping[str, str]
) -> QgsCategorizedSymbolRenderer:
    """Colour samples by mass, and ring those in a mixing zone."""
    mixing = f"{QgsExpression.quotedColumnRef(names['MIXING'])} IS NOT NULL"
    ringed = QgsProperty.fromExpression(f"if({mixing}, 'black', 'transparent')")

    def category(value: object, colour: str, label: str, ring: QgsProperty) -> QgsRendererCategory:
        symbol = QgsSymbol.defaultSymbol(layer.geometryType())
        symbol.setColor(QColor(colour))
        if layer.geometryType() != Qgis.GeometryType.Line:
            symbol.symbolLayer(0).setStrokeWidth(0.35)
            symbol.symbolLayer(0).setDataDefinedProperty(QgsSymbolLayer.Property.StrokeColor, ring)
        return QgsRendererCategory(value, symbol, label)

    masses = zip(mass_colours(model.k), mass_labels(model), strict=True)
    categories = [category(number, *mass, ringed) for number, mass in enumerate(masses, 1)]
    categories.append(category(0, "white", tr("Ringed: mixing"), QgsProperty.fromValue("black")))
    categories.append(category(None, renderers.GREY, tr("No result"), ringed))
    renderer = QgsCategorizedSymbolRenderer(names["MASS_ID"], categories)
    # A cast's bottles share one point, and the top one hides the rest.
    has_result = f"{QgsExpression.quotedColumnRef(names['MASS_ID'])} IS NOT NULL"
    on_top = QgsFeatureRequest.OrderByClause(f"if({mixing}, 2, if({has_result}, 1, 0))")
    renderer.setOrderBy(QgsFeatureRequest.OrderBy([on_top]))
    renderer.setOrderByEnabled(True)
    return renderer
