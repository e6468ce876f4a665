"""What users do without the plugin. The peers run in different places, so each imports its own."""

# ruff: noqa: PLC0415

from __future__ import annotations

import json
import sys
from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import Any

import numpy as np
import shapely

from clusterscape.core.arrays import Bools, Floats
from clusterscape.core.streets.zones.settings import ROBUST

from ..case import TEMPORARY, Parameters

Zone = tuple[int, float, float, str]
"""The street's row, the two ends in metres, and the label."""

# Times ln(POIs): the best of five values, on average, on a seed that is not scored.
_PENALTY = 0.5
_FEWEST_POIS = 5
_LEAST_SHARE_IN_A_MIX = 0.2


def copy_layers(parameters: Parameters) -> Callable[[], object]:
    """Prepare the least that any tool must do: to read and write each input."""
    from qgis import processing

    layers = [value for value in parameters.values() if "|layername=" in str(value)]
    return lambda: [
        processing.run("native:savefeatures", {"INPUT": layer, "OUTPUT": TEMPORARY})
        for layer in layers
    ]


def join_and_segment(parameters: Parameters) -> Callable[[], object]:
    """Prepare geopandas' spatial join, then projection and KernelCPD on each street."""
    import geopandas  # type: ignore[import-untyped]

    sources = (parameters[name].split("|layername=") for name in ("STREETS", "POIS"))
    streets, pois = (geopandas.read_file(path, layer=layer) for path, layer in sources)
    return lambda: list(_zones(streets, pois))


def print_planted_zones() -> None:
    """Zone the planted streets whose arguments are on standard input, as they are and shuffled."""
    from geopandas import GeoDataFrame

    from .planted import plant

    planted = plant(**json.load(sys.stdin))
    streets = GeoDataFrame(geometry=planted.streets)
    zones = [
        list(_zones(streets, GeoDataFrame({"FUNCTION": functions}, geometry=planted.pois)))
        for functions in (planted.functions, planted.shuffled_functions())
    ]
    json.dump(zones, sys.stdout)


def _zones(streets: Any, pois: Any) -> Iterator[Zone]:  # noqa: ANN401  # geopandas is untyped
    from ruptures import KernelCPD  # type: ignore[import-not-found]

    code, names = pois["FUNCTION"].factorize(sort=True)
    pairs = pois.sjoin(streets.buffer(ROBUST.buffer, cap_style="flat").to_frame("geometry"))
    poi, street = pairs.index.to_numpy(), pairs["index_right"].to_numpy()
    lines = streets.geometry.to_numpy()
    position = shapely.line_locate_point(lines[street], pairs.geometry.to_numpy())
    order = np.lexsort((position, street))
    street, position, signal = street[order], position[order], np.eye(len(names))[code[poi[order]]]
    names, lengths = names.to_numpy(), shapely.length(lines)

    for row, (first, last) in enumerate(pairwise(street.searchsorted(np.arange(len(lines) + 1)))):
        own, along, ends = signal[first:last], position[first:last], [last - first]
        if len(own) >= 2 * _FEWEST_POIS:
            search = KernelCPD("linear", min_size=_FEWEST_POIS)
            ends = search.fit_predict(own, pen=_PENALTY * np.log(len(own)))
        borders = [0, *((along[end - 1] + along[end]) / 2 for end in ends[:-1]), lengths[row]]
        for (start, end), metres in zip(pairwise([0, *ends]), pairwise(borders), strict=True):
            yield row, *metres, "+".join(names[_named(own[start:end].sum(axis=0))])


def _named(counts: Floats) -> Bools:
    share = counts / (counts.sum() or 1)
    return share >= (ROBUST.theta if share.max() >= ROBUST.theta else _LEAST_SHARE_IN_A_MIX)
