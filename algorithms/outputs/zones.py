"""The layers of street zoning."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
from qgis.core import Qgis, QgsCategorizedSymbolRenderer

from ...core.streets.zones import StreetZones
from ...core.streets.zones.result import Sections
from .. import support
from ..support import renderers, tr
from .function_colours import function_colours, function_label

DIVERSE_COLOUR, NO_DATA_COLOUR = "#3d4450", renderers.GREY
_ZONE_WIDTH, _NO_DATA_WIDTH = 1.1, 0.3


def write_zones(
    job: support.Job, streets: support.Rows, pois: support.Rows, zones: StreetZones
) -> None:
    """Write and style the wanted layers."""
    label, names = zones.label, street_columns(streets)

    def write(name: str, sections: Sections, columns: dict[str, np.ndarray]) -> None:
        located = {field: values[sections.street] for field, values in names.items()}
        located |= {"FROM_M": sections.from_m, "TO_M": sections.to_m}
        lines, kind = sections.lines(), Qgis.WkbType.LineString
        support.write_layer(job, name, lines, located | columns, frame=streets.frame, wkb_type=kind)
        support.style_output(job, name, lambda _: _renderer(zones))

    if job.wants("UNITS"):
        units, zone_id = zones.units()
        counts = _by_function("N", zones.functions, units.counts)
        write("UNITS", units, {"ZONE_ID": zone_id, "LABEL": label[zone_id - 1], **counts})
    if job.wants("ZONED_POIS"):
        zone, outside = zones.poi_zone - 1, zones.poi_zone == 0
        tags = {
            "ZONE_ID": zones.poi_zone,
            "STREET_ID": names["STREET_ID"][zones.street[zone]],
            "LABEL": label[zone],
        }
        masked = {field: np.ma.masked_where(outside, values) for field, values in tags.items()}
        support.write_rows(job, "ZONED_POIS", pois, masked)
    columns = {
        "KIND": zones.kind,
        "LABEL": label,
        "ZONE_ID": np.arange(1, len(zones) + 1),
        "POIS": zones.counts.sum(axis=1),
        "POIS_KM": zones.density,
        "GINI": zones.gini,
        "EVENNESS": zones.evenness,
        "SILHOUETTE": zones.silhouette,
        "STANDS_OUT": zones.over_represented,
        **_by_function("N", zones.functions, zones.counts),
        **_by_function("P", zones.functions, zones.shares),
    }
    write("OUTPUT", zones, columns)


def street_columns(streets: support.Rows) -> dict[str, np.ndarray]:
    """Return each street's id, which is its place from 1 if it has none, and any name."""
    columns: dict[str, np.ndarray] = {"STREET_ID": np.arange(1, len(streets) + 1)}
    if field := streets.find_field("STREET_ID"):
        ids = streets.values(field)
        missing = np.array([value is None for value in ids], dtype=bool)
        if all(isinstance(value, int) for value in ids[~missing]):
            ids[missing] = max(ids[~missing], default=0) + 1 + np.arange(missing.sum())
            ids = ids.astype(np.int64)
        columns["STREET_ID"] = ids
    if field := streets.find_field("NAME"):
        columns["NAME"] = streets.values(field)
    return columns


def zone_styles(zones: StreetZones) -> dict[str, tuple[list[str], str]]:
    """Return the colours and legend text of each label present: single ones first, then mixes."""
    colours = function_colours(zones.functions)
    labels, first = np.unique(zones.label.astype(str), return_index=True)
    styles = {}
    for index in np.argsort(zones.named[first].sum(axis=1), kind="stable"):
        if named := [
            f for f, on in zip(zones.functions, zones.named[first[index]], strict=True) if on
        ]:
            text = " + ".join(map(function_label, named))
            styles[str(labels[index])] = ([colours[function] for function in named], text)
    return styles | {
        "diverse": ([DIVERSE_COLOUR], tr("Diverse")),
        "no_data": ([NO_DATA_COLOUR], tr("No data")),
    }


def _renderer(zones: StreetZones) -> QgsCategorizedSymbolRenderer:
    return renderers.striped_lines(
        "LABEL",
        [
            (label, colours, _NO_DATA_WIDTH if label == "no_data" else _ZONE_WIDTH, text)
            for label, (colours, text) in zone_styles(zones).items()
        ],
    )


def _by_function(prefix: str, functions: Sequence[str], table: np.ndarray) -> dict[str, np.ndarray]:
    return {
        f"{prefix}_{name.upper()}": column for name, column in zip(functions, table.T, strict=True)
    }
