"""The layers of street zoning."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
from qgis.core import Qgis, QgsCategorizedSymbolRenderer

from ...core.streets.zones import StreetZones
from ...core.streets.zones.result import Sections
from .. import support
from ..support import renderers, tr
from ..support.formats import Format
from .function_colours import function_colours, function_label

DIVERSE_COLOUR, NO_DATA_COLOUR = "#6b7686", renderers.GREY
_ZONE_WIDTH, _NO_DATA_WIDTH = 1.1, 0.3
# After N_ or P_, a field name has this much left of PostgreSQL's 63 bytes and a shapefile's 10.
_STEM_BYTES, _SHAPEFILE_STEM_BYTES = 61, 8


def write_zones(
    job: support.Job, streets: support.Rows, pois: support.Rows, zones: StreetZones
) -> None:
    """Write and style the wanted layers."""
    label, names = zones.label, street_columns(streets)

    def write(name: str, sections: Sections, columns: dict[str, np.ndarray]) -> None:
        located = {field: values[sections.street] for field, values in names.items()}
        located |= {"FROM_M": sections.from_m, "TO_M": sections.to_m}
        lines, kind = sections.lines(lambda _: job.progress(0.0)), Qgis.WkbType.LineString
        support.write_layer(job, name, lines, located | columns, frame=streets.frame, wkb_type=kind)
        support.style_output(job, name, lambda _: _renderer(zones))

    if job.wants("UNITS"):
        units, zone_id = zones.units()
        counts = _by_function("N", _field_stems(job, "UNITS", zones.functions), units.counts)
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
    stems = _field_stems(job, "OUTPUT", zones.functions)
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
        **_by_function("N", stems, zones.counts),
        **_by_function("P", stems, zones.shares),
    }
    write("OUTPUT", zones, columns)


def street_columns(streets: support.Rows) -> dict[str, np.ndarray]:
    """Return each street's id, which is its place from 1 if it has none, and any name."""
    columns: dict[str, np.ndarray] = {"STREET_ID": np.arange(1, len(streets) + 1)}
    if field := streets.find_field("STREET_ID"):
        columns["STREET_ID"] = _completed(streets.values(field))
    if field := streets.find_field("NAME"):
        columns["NAME"] = streets.values(field)
    return columns


def _completed(ids: np.ndarray) -> np.ndarray:
    """Give each street without an id a number, on from the highest in use."""
    # A shapefile gives whole numbers back as reals.
    ids[:] = [int(each) if isinstance(each, float) and each.is_integer() else each for each in ids]
    missing = np.array([each is None for each in ids], dtype=bool)
    highest = max((int(each) for each in ids if str(each).isdecimal()), default=0)
    ids[missing] = highest + 1 + np.arange(missing.sum())
    return ids.astype(np.int64) if all(isinstance(each, int) for each in ids) else ids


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


def _field_stems(job: support.Job, output: str, functions: Sequence[str]) -> list[str]:
    """Return a different stem for the fields of each function, and log those that had to change."""
    # Left to itself, a shapefile cuts a name in the middle of a Chinese character.
    is_short = Format.of(str(job.plain_value(output))).is_shapefile
    room = _SHAPEFILE_STEM_BYTES if is_short else _STEM_BYTES
    stems: list[str] = []
    for function in functions:
        endings = ("", *map(str, range(2, len(functions) + 1)))
        name = function.upper()
        options = (name.encode()[: room - len(e)].decode(errors="ignore") + e for e in endings)
        stems.append(next(stem for stem in options if stem not in stems))
        if stems[-1] != name:
            message = tr("In “{output}”, the fields of “{function}” end in _{stem}.")
            job.info(message.format(output=job.label(output), function=function, stem=stems[-1]))
    return stems


def _by_function(prefix: str, stems: Sequence[str], table: np.ndarray) -> dict[str, np.ndarray]:
    return {f"{prefix}_{stem}": column for stem, column in zip(stems, table.T, strict=True)}
