"""The layers of pattern classification."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from itertools import cycle

import numpy as np
from qgis.core import Qgis, QgsCategorizedSymbolRenderer

from ...core.patterns import Patterns
from .. import support
from ..support import renderers, tr

# Most groups in a town are irregular, so a quiet colour lets the patterns stand out.
_IRREGULAR_COLOUR = "#7d5550"
# Ten letters each, as a Shapefile allows.
_INDEX_FIELDS = {
    "area": "I_AREA",
    "perimeter": "I_PERIM",
    "mean_radius": "I_RADIUS",
    "rectangle_orientation": "I_RECT_DIR",
    "wall_orientation": "I_WALL_DIR",
    "compactness": "I_COMPACT",
    "rectangularity": "I_RECT",
    "elongation": "I_ELONG",
    "concavity": "I_CONCAVE",
    "density": "I_DENSITY",
}


def write_patterns(
    job: support.Job, rows: support.Rows, found: Patterns, *, add_groups: bool
) -> str:
    """Write and style the wanted layers, and return the final name of the pattern field."""
    group_id = _id_column(found.members.keys)
    if job.wants("OUTLINES"):
        _write_outlines(job, rows, found, group_id)
    if job.wants("TREES"):
        trees, kind = found.trees(), Qgis.WkbType.LineString
        links = {"GROUP_ID": group_id[trees.group], "LENGTH_M": trees.length}
        support.write_layer(
            job, "TREES", found.tree_lines(), links, frame=rows.frame, wkb_type=kind
        )
        support.style_output(job, "TREES", lambda _: renderers.plain_lines())

    columns: dict[str, np.ndarray] = {
        "PATTERN": found.pattern,
        "P_REGULAR": found.p_regular,
        "REGULARITY": found.regularity,
    }
    if add_groups:
        columns["GROUP_ID"] = np.ma.masked_equal(
            [number or 0 for number in found.groups], 0
        ).astype(int)
    if job.boolean("ADD_INDICES"):
        columns |= {_INDEX_FIELDS[name]: values for name, values in found.indices().items()}
    names = support.write_rows(job, "OUTPUT", rows, columns)
    support.style_output(job, "OUTPUT", lambda _: _renderer(found.classes, names, 1.0))
    return names["PATTERN"]


def _write_outlines(
    job: support.Job, rows: support.Rows, found: Patterns, group_id: np.ndarray
) -> None:
    columns = {
        "GROUP_ID": group_id,
        "BUILDINGS": np.bincount(found.members.group),
        **{name.upper(): found.by_group[name] for name in ("pattern", "p_regular", "regularity")},
    }
    for name, probability in zip(found.classes, found.probabilities.T, strict=True):
        field = f"P_{name.upper()}"
        # P_REGULAR is taken: it is that of a class “regular” only against “irregular” alone.
        columns[f"{field}_CLASS" if field in columns else field] = probability
    outlines, kind = found.outlines(progress=job.progress), Qgis.WkbType.MultiPolygon
    names = support.write_layer(job, "OUTLINES", outlines, columns, frame=rows.frame, wkb_type=kind)
    support.style_output(job, "OUTLINES", lambda _: _renderer(found.classes, names, 0.3))


def _id_column(keys: Sequence[object]) -> np.ndarray:
    """Keep numbers as numbers, so that the ids join to the group field."""
    for kind, dtype in ((int, np.int64), (float, np.float64)):
        if all(isinstance(key, kind) for key in keys):
            return np.array(keys, dtype=dtype)
    return np.fromiter(keys, object, len(keys))


def split_label(split: str) -> str:
    """Return the name of a training split in the user's language."""
    return {"train": tr("train"), "valid": tr("valid"), "test": tr("test")}[split]


def _renderer(
    classes: Sequence[str], names: Mapping[str, str], opacity: float
) -> QgsCategorizedSymbolRenderer:
    blue, orange, green, _, violet, *others = renderers.PALETTE
    known = {
        "linear": (blue, tr("Linear")),
        "curved": (violet, tr("Curved")),
        "grid": (green, tr("Grid")),
        "regular_contour": (orange, tr("Regular contour")),
        "regular": (blue, tr("Regular")),
        "irregular": (_IRREGULAR_COLOUR, tr("Irregular")),
    }
    categories: list[tuple[object, str, str]] = [
        (name, *known[key]) for key in known for name in classes if name.casefold() == key
    ]
    used = [colour for _, colour, _ in categories]
    spare = cycle(
        [colour for colour in (blue, orange, green, violet, *others) if colour not in used]
    )
    categories += [(name, next(spare), name) for name in classes if name.casefold() not in known]
    categories.append((None, renderers.GREY, tr("No group")))
    renderer = renderers.categorized_fill(names["PATTERN"], categories, opacity=opacity)
    renderers.fade_where(renderer, names["REGULARITY"], "uncertain", tr("Paler: uncertain"))
    return renderer
