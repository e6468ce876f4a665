"""The default rules: local scales, coarse edges led by their close links, and local moves."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from ..arrays import Floats, Ints, group_sum
from ..footprints import Footprints
from ..graphs import both_ways
from ..work import Work
from .levels import Level, Moves
from .neighbours import Links
from .similarity import smaller_over_larger
from .spacing import usual_gaps

# Distance similarity is one half at this many usual gaps, plus this share of the smaller side.
# Gaps vary more among scattered polygons, whose usual gap is several sides, than in a town.
_SPARSENESS, _HALF_IN_GAPS = (1.5, 4.0), (1.2, 2.0)
_HALF_IN_SIDES = 0.02
# Keeps the support of a corner link above zero, and that of a shared wall finite.
_SUPPORT_FLOOR = 0.05


def measure(footprints: Footprints, links: Links, work: Work) -> tuple[dict[str, Floats], Floats]:
    """Return the four similarities of each link, on fixed or local scales, and its support."""
    first, second = links.first, links.second
    gap = (2 * links.least_gap + links.mean_gap) / 3
    usual = usual_gaps(footprints, links, gap, work)
    side = np.minimum(footprints.side[first], footprints.side[second])
    # The denser end sets the scale, so a lone barn is far from a row and not the reverse.
    half = usual * np.interp(usual / footprints.side, _SPARSENESS, _HALF_IN_GAPS)
    relative = gap / (np.minimum(half[first], half[second]) + _HALF_IN_SIDES * side)
    similarities = {
        "distance": 1 / (1 + relative**2),
        "connectivity": _connectivity(links.skeleton, footprints.perimeter, first, second),
        "size": smaller_over_larger(footprints.area, first, second),
        "shape": links.fill,
    }
    return similarities, (links.skeleton + _SUPPORT_FLOOR * side) / (relative + _SUPPORT_FLOOR) ** 4


def contract(level: Level, parent: Ints, shares: dict[str, float]) -> Level:
    """Return the next level, with size and connectivity measured again between its nodes.

    Two blocks that each mix houses and sheds are then alike, and houses stay unlike sheds.
    """
    coarse = replace(level, weight=level.weight - _remeasured(level, shares)).contracted(parent)
    return replace(coarse, weight=coarse.weight + _remeasured(coarse, shares))


def moves(level: Level, cluster: Ints, phi: float) -> Moves:
    """Offer moves across edges of weight ≥ φ, to the cluster that pulls a node the hardest.

    A cluster's pull is the sum of support × (weight − φ) over those edges. Its size plays no part.
    """
    strong = level.weight >= phi
    node, neighbour = both_ways(level.first[strong], level.second[strong])
    pull = np.tile((level.support * (level.weight - phi))[strong], 2)
    home = cluster[node] == cluster[neighbour]
    held = group_sum(node[home], pull[home], len(level))

    node, neighbour = node[~home], neighbour[~home]
    _, index, target = np.unique(
        node * len(level) + cluster[neighbour], return_index=True, return_inverse=True
    )
    pulled, held = group_sum(target, pull[~home], len(index)), held[node[index]]
    return Moves(node[index], neighbour[index], (pulled - held) / (pulled + held + 1e-300))


def _connectivity(skeleton: Floats, perimeter: Floats, first: Ints, second: Ints) -> Floats:
    return np.minimum(skeleton / np.minimum(perimeter[first], perimeter[second]), 1)


def _remeasured(level: Level, shares: dict[str, float]) -> Floats:
    size = smaller_over_larger(level.area / level.size, level.first, level.second)
    connectivity = _connectivity(level.skeleton, level.perimeter, level.first, level.second)
    return shares["size"] * size + shares["connectivity"] * connectivity
