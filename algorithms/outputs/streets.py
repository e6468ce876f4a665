"""The layer of built streets."""

from __future__ import annotations

import numpy as np
from qgis.core import Qgis, QgsCategorizedSymbolRenderer

from ...core.streets.roads import Streets
from .. import support
from ..support import renderers

_WIDTH = 0.6  # millimetres


def write_streets(job: support.Job, streets: Streets, frame: support.Frame) -> None:
    """Write the streets, styled so that those which meet differ in colour."""
    columns = {
        "STREET_ID": np.arange(1, streets.count + 1),
        "NAME": streets.name,
        "ALL_NAMES": streets.all_names,
        "CLASS": streets.road_class,
        "LENGTH_M": streets.length.round(2),
    }
    names = support.write_layer(
        job, "OUTPUT", streets.lines, columns, frame=frame, wkb_type=Qgis.WkbType.LineString
    )
    support.style_output(job, "OUTPUT", lambda _: _coloured_streets(names["STREET_ID"], streets))


def _coloured_streets(field: str, streets: Streets) -> QgsCategorizedSymbolRenderer:
    colours = streets.colours(len(renderers.PALETTE))
    categories = []
    for index, colour in enumerate(renderers.PALETTE):
        if ids := (np.flatnonzero(colours == index) + 1).tolist():
            categories.append((ids, [colour], _WIDTH, renderers.ids_label(ids)))
    return renderers.striped_lines(field, categories)
