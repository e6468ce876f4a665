"""The layers and the log of POI classification."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable

import numpy as np
from qgis.core import Qgis, QgsCategorizedSymbolRenderer, QgsVectorLayer

from ...core.streets.functions import PoiFunctions, PoiSettings
from ...core.streets.functions.mapping import FUNCTIONS
from ...core.wording import listed
from .. import support
from ..support import renderers, tr
from .function_colours import function_colours, function_label

_PALE_GREY = "#d9d9d9"
_MOST_LOGGED = 20


def write_pois(job: support.Job, rows: support.Rows, pois: PoiFunctions) -> str:
    """Write and style the wanted layers, and return the final name of the function field."""
    if job.wants("UNMATCHED"):
        _write_unmatched(job, pois)
    field = support.write_rows(job, "OUTPUT", rows, {"FUNCTION": pois.function})["FUNCTION"]
    present = sorted(pois.counts)
    if rows.wkb_type != Qgis.WkbType.NoGeometry:
        support.style_output(job, "OUTPUT", lambda layer: _by_function(layer, field, present))
    return field


def log_pois(job: support.Job, pois: PoiFunctions, settings: PoiSettings) -> None:
    """Say what became of the POIs, and warn of what looks like a mistake."""
    job.info(tr("Categories were read from: {fields}.").format(fields=", ".join(pois.fields)))
    unmatched = pois.unmatched.total()
    for log, template, counts in (
        (job.info, tr("{count} POIs have a function: {values}."), pois.counts),
        (job.info, tr("{count} POIs are known to have none: {values}."), pois.no_function),
        (job.warn, tr("{count} POIs match no row of the tables: {values}."), pois.unmatched),
    ):
        if counts:
            values = [f"{value} ({count})" for value, count in _by_count(counts)]
            log(template.format(count=counts.total(), values=listed(values, _MOST_LOGGED)))
    if pois.without_category:
        job.info(tr("{count} POIs have no category.").format(count=pois.without_category))
    if settings.preset != "custom" and unmatched > pois.counts.total() + pois.no_function.total():
        job.warn(tr("Most POIs are unmatched. Check that the preset fits the data's provider."))
    if settings.mapping is None or settings.preset == "custom":
        return
    if not pois.used_rules:
        job.warn(tr("The mapping table matches no POI, so the preset decided all of them."))
    if added := sorted(set(pois.counts) - set(FUNCTIONS)):
        message = tr("The mapping table adds classes of its own, {added}, to the preset's: {six}.")
        job.warn(message.format(added=listed(added, _MOST_LOGGED), six=", ".join(FUNCTIONS)))


def _by_count(counts: Counter[str]) -> list[tuple[str, int]]:
    return sorted(counts.items(), key=lambda item: (-item[1], item[0]))


def _write_unmatched(job: support.Job, pois: PoiFunctions) -> None:
    """Write the unknown categories in the form of a mapping table, for the user to fill in."""
    entries = _by_count(pois.unmatched)
    categories = [category for category, _ in entries]
    nothing = np.full(len(entries), None, dtype=object)
    columns = {
        "CATEGORY": np.array(categories, dtype=object),
        "FUNCTION": nothing,
        "COUNT": np.array([count for _, count in entries], dtype=np.int64),
    }
    support.write_table(job, "UNMATCHED", columns)


def _by_function(
    layer: QgsVectorLayer, field: str, functions: Iterable[str]
) -> QgsCategorizedSymbolRenderer:
    categories = [
        *((name, hue, function_label(name)) for name, hue in function_colours(functions).items()),
        (None, _PALE_GREY, tr("No function")),
    ]
    renderer = renderers.categorized(field, categories, layer.geometryType())
    # Benches and gardens go underneath.
    for index, category in enumerate(renderer.categories()[:-1]):
        symbol = category.symbol().clone()
        symbol.symbolLayer(0).setRenderingPass(1)
        renderer.updateCategorySymbol(index, symbol)
    renderer.setUsingSymbolLevels(True)
    return renderer
