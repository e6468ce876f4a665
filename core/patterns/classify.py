"""The entry function of pattern classification."""

from __future__ import annotations

from collections.abc import Sequence
from concurrent.futures import Executor
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Floats, Geometries, Ints
from ..work import Progress, working
from .features.graphs import Graphs, describe, pieces
from .features.shapes import INDICES
from .grouping import GroupSettings, group_buildings
from .members import members_of
from .model import PatternModel
from .result import Patterns
from .settings import PatternSettings
from .storage import load_model

# The last digits depend on how the linear algebra library splits its work.
_DECIMALS = 4


def classify_patterns(
    buildings: ArrayLike,
    groups: Sequence[object] | None = None,
    settings: PatternSettings | None = None,
    *,
    barriers: ArrayLike = (),
    grouping: GroupSettings | None = None,
    model: PatternModel | None = None,
    progress: Progress | None = None,
    executor: Executor | None = None,
) -> Patterns:
    """Label groups of valid shapely polygons, in any planar unit, with their pattern.

    ``groups`` names each building's group, or None. Without it, `group_buildings` finds the groups
    between the ``barriers``. The default ``model`` is the bundled one.

    >>> from shapely import box
    >>> row = [box(x, 0, x + 10, 12) for x in range(0, 90, 15)]
    >>> classify_patterns([*row, box(0, 99, 9, 109)], [1] * 6 + [2]).pattern.tolist()[-2:]
    ['linear', None]
    """
    settings, model = settings or PatternSettings(), model or load_model()
    shapes = np.asarray(buildings, dtype=object).ravel()
    with working(progress, executor) as whole:
        work = whole
        if groups is None:
            report = work.part(0, 0.4).report
            found = group_buildings(
                shapes, grouping, barriers=barriers, progress=report, executor=work.executor
            )
            groups, work = [number or None for number in found.group_id.tolist()], work.part(0.4, 1)
        members = members_of(shapes, groups, work.part(0, 0.05))
        parts = pieces(shapes[members.rows], members.group)
        results = work.part(0.05, 1).map(_classify, ((*part, model) for part in parts), len(parts))

    probabilities = np.vstack([np.empty((0, len(model.classes))), *(part[0] for part in results)])
    return Patterns(
        groups=list(groups),
        classes=model.classes,
        probabilities=np.round(probabilities, _DECIMALS),
        members=members,
        _graphs=[part[1] for part in results],
        _polygons=shapes,
        _irregular=model.irregular,
        _min_probability=settings.min_probability,
    )


def _classify(polygons: Geometries, group: Ints, model: PatternModel) -> tuple[Floats, Graphs]:
    graphs = describe(polygons, group)
    indices = {name: graphs.buildings[name] for name in INDICES}
    return model.probabilities(model.batch(graphs)), replace(graphs, buildings=indices, groups={})
