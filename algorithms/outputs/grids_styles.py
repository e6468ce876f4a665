"""The colours, order, times and depths of a grid's result layers."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import partial

from qgis.core import (
    Qgis,
    QgsCategorizedSymbolRenderer,
    QgsColorRampShader,
    QgsDateTimeRange,
    QgsDoubleRange,
    QgsFeatureRequest,
    QgsGradientColorRamp,
    QgsPalettedRasterRenderer,
    QgsRasterLayer,
    QgsRasterShader,
    QgsSingleBandPseudoColorRenderer,
    QgsVectorLayer,
)
from qgis.PyQt.QtCore import QDate, QDateTime, QTime, QTimeZone
from qgis.PyQt.QtGui import QColor

from ...core.watermasses import MassModel
from .. import support
from ..grids.selection import Selection
from ..support import renderers, tr
from .masses import mass_colours, mass_labels, zone_colour

Classes = Sequence[tuple[int, str, str]]
_ZONE_OPACITY = 0.9
_PALE = "#f7f7f7"


@dataclass(frozen=True)
class _Bands:
    """When and how deep each plane is. Styles outlive the run, so they hold this and no file."""

    periods: list[tuple[datetime, datetime] | None]
    depths: list[float | None]

    def apply(self, layer: QgsRasterLayer, first: int = 1) -> None:
        periods = {
            band: QgsDateTimeRange(*map(_utc, period), includeEnd=False)
            for band, period in enumerate(self.periods, first)
            if period
        }
        if periods:
            temporal = layer.temporalProperties()
            temporal.setMode(Qgis.RasterTemporalMode.FixedRangePerBand)
            temporal.setFixedRangePerBand(periods)
            temporal.setIsActive(True)
        if len(set(self.depths)) > 1:
            heights = {band: -(depth or 0) for band, depth in enumerate(self.depths, first)}
            elevation = layer.elevationProperties()
            elevation.setMode(Qgis.RasterElevationMode.FixedRangePerBand)
            elevation.setFixedRangePerBand(
                {band: QgsDoubleRange(z, z) for band, z in heights.items()}
            )
            elevation.setEnabled(True)


def style_grids(job: support.Job, selection: Selection, model: MassModel, zones: list[int]) -> None:
    """Style the results. ``zones`` are the ids of the mixing zones that occur."""
    bands = _Bands(
        [selection.source.timeline.period(plane.step) for plane in selection.planes],
        [plane.level.depth for plane in selection.planes],
    )
    colours, names = mass_colours(model.k), model.zone_names
    masses = list(zip(range(1, model.k + 1), colours, mass_labels(model), strict=True))
    mixing = [(zone, zone_colour(names[zone - 1], model.k), names[zone - 1]) for zone in zones]
    # A layer shows one band at a time, so MEMBERSHIP is loaded once for each mass.
    shares = [partial(_membership, mass, colour, bands) for mass, colour in enumerate(colours)]
    support.style_output(job, "MEMBERSHIP", *shares, height=model.k)
    styles = {  # from the bottom of the map up
        "POLYGONS": partial(_polygons, masses, mixing, bands),
        "OUTPUT": partial(_classes, masses, 1.0, bands),
        "MIXING": partial(_classes, mixing, _ZONE_OPACITY, bands),
    }
    for height, (name, style) in enumerate(styles.items(), model.k + 1):
        support.style_output(job, name, style, height=height)


def _classes(
    classes: Classes, opacity: float, bands: _Bands, layer: QgsRasterLayer
) -> QgsPalettedRasterRenderer:
    palette = [
        QgsPalettedRasterRenderer.Class(value, QColor(colour), label)
        for value, colour, label in classes
    ]
    renderer = QgsPalettedRasterRenderer(layer.dataProvider(), 1, palette)
    renderer.setOpacity(opacity)
    bands.apply(layer)
    return renderer


def _membership(
    mass: int, colour: str, bands: _Bands, layer: QgsRasterLayer
) -> QgsSingleBandPseudoColorRenderer:
    first, strong = mass * len(bands.periods) + 1, QColor(colour).darker(130)
    ramp = QgsColorRampShader(0, 1, QgsGradientColorRamp(QColor(_PALE), strong))
    ends = ((0, QColor(_PALE), "0"), (1, strong, "1"))
    ramp.setColorRampItemList([QgsColorRampShader.ColorRampItem(*end) for end in ends])
    shader = QgsRasterShader(0, 1)
    shader.setRasterShaderFunction(ramp)
    renderer = QgsSingleBandPseudoColorRenderer(layer.dataProvider(), first, shader)
    renderer.setClassificationMin(0)
    renderer.setClassificationMax(1)
    bands.apply(layer, first)
    return renderer


def _polygons(
    masses: Classes, mixing: Classes, bands: _Bands, layer: QgsVectorLayer
) -> QgsCategorizedSymbolRenderer:
    categories = [(str(number), colour, label) for number, colour, label in masses]
    categories += [
        (name, colour, tr("Mixing {zone}").format(zone=name)) for _, colour, name in mixing
    ]
    renderer = renderers.categorized_fill("LABEL", categories)
    # The first band goes on top, as in the rasters, and its zones on top of its masses.
    clause = QgsFeatureRequest.OrderByClause
    renderer.setOrderBy(QgsFeatureRequest.OrderBy([clause("BAND", False), clause("KIND", True)]))
    renderer.setOrderByEnabled(True)
    if periods := [period for period in bands.periods if period]:
        # Looked up by band, since TIME can be a day that only the model's calendar has.
        starts, ends = (
            ",".join(f"'{time.isoformat()}Z'" for time in times)
            for times in zip(*periods, strict=True)
        )
        temporal = layer.temporalProperties()
        temporal.setMode(Qgis.VectorTemporalMode.FeatureDateTimeStartAndEndFromExpressions)
        temporal.setStartExpression(f'to_datetime(array({starts})["BAND" - 1])')
        temporal.setEndExpression(f'to_datetime(array({ends})["BAND" - 1])')
        temporal.setIsActive(True)
    return renderer


def _utc(time: datetime) -> QDateTime:
    day, clock = QDate(time.year, time.month, time.day), QTime(time.hour, time.minute, time.second)
    return QDateTime(day, clock, QTimeZone.utc())
