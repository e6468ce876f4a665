"""The entry function of street building."""

from __future__ import annotations

import numpy as np
from numpy.typing import ArrayLike

from ...work import Progress, Work
from .bridging import bridge_stretches
from .carriageways import collapse_carriageways
from .network import build_network
from .result import Streets, describe_streets
from .settings import StreetSettings
from .strokes import build_strokes
from .tags import Tag, Tags


def build_streets(
    ways: ArrayLike,
    settings: StreetSettings | None = None,
    *,
    names: ArrayLike | None = None,
    classes: ArrayLike | None = None,
    one_way: ArrayLike | None = None,
    progress: Progress | None = None,
) -> Streets:
    """Join shapely lines, in metres, into long streets with one line for both carriageways.

    ``names``, ``classes`` and ``one_way`` each have a value, or None, for each way.

    >>> from shapely import LineString
    >>> ends = [[(0, 0), (90, 0)], [(200, 0), (90, 0)], [(90, 0), (90, 50)]]
    >>> streets = build_streets([LineString(way) for way in ends], names=["High", "High", None])
    >>> streets.length.tolist(), streets.name.tolist()
    ([200.0, 50.0], ['High', None])
    """
    settings = settings or StreetSettings()
    shapes = np.asarray(ways, dtype=object).ravel()
    work = Work(progress=progress)
    columns = [(values, len(shapes)) for values in (names, classes, one_way)]
    tags = Tags(*work.part(0, 0.05).map(Tag.read, columns, len(columns)))
    selected = tags.select(settings.classes)

    network = build_network(shapes, np.flatnonzero(selected), tags, work.part(0.05, 0.3))
    strokes = build_strokes(network, tags, settings, work.part(0.3, 0.5))
    reach = settings.carriageway_distance
    stretches = collapse_carriageways(strokes, tags, reach, work.part(0.5, 0.85))
    lines = bridge_stretches(stretches, tags, settings, work.part(0.85, 0.95))
    work.report(0.95)
    return describe_streets(lines, tags, tags.class_counts(~selected))
