"""The usual gap between polygons in each part of a layer: the robust method's measuring rod.

Twelve metres is a street in an old town and a side garden in a suburb, so a gap means something
only beside the gaps around it. Nothing here is a length in metres or a statistic of the whole
layer, which is why neither the scale nor a far outlier changes a result.
"""

from __future__ import annotations

import numpy as np

from ..arrays import Bools, Floats, group_min, group_sum, ratio, run_positions
from ..footprints import Footprints
from ..graphs import adjacency, both_ways, components
from ..work import Work
from .levels import DECIMALS
from .neighbours import Links
from .similarity import smaller_over_larger

_NEAREST = 3
# Smaller neighbours, such as a house's shed, say nothing about the spacing of its own kind.
_LEAST_PEER_AREA = 0.31
# A neighbour counts in full when it faces this share of the polygon's side.
_FULL_FACING = 0.15
# A polygon looks this many times its nearest gap, or its side, into the distance.
_REACH = 3.6
# A row has two near neighbours. The third, across the street, counts as no further than this.
_CAP_IN_GAPS, _CAP_IN_SIDES = 1.75, 2.5
_SMOOTHING_STEPS = 32
# Villas amid terraces keep most of their own spacing.
_OWN_SHARE = 0.85
# Polygons whose centres and areas differ by less than this share are one thing drawn twice.
_COPY_TOLERANCE = 0.05


def usual_gaps(footprints: Footprints, links: Links, gap: Floats, work: Work) -> Floats:
    """Return the mean gap to the nearest peers, averaged over some 100 polygons around each."""
    count, side = len(footprints), footprints.side
    distinct = ~_join_copies(footprints, links)
    links, gap = links[distinct], gap[distinct]
    node, neighbour = both_ways(links.first, links.second)
    gaps = np.tile(gap, 2)
    reach = _REACH * np.maximum(group_min(node, gaps, count), side) * (1 + 10.0**-DECIMALS)

    is_peer = footprints.area[neighbour] >= _LEAST_PEER_AREA * footprints.area[node]
    peers = np.flatnonzero(is_peer & (gaps <= reach[node]))
    work.report(0.2)
    nearness = np.round(gaps[peers] / side[node[peers]] * 10**DECIMALS).clip(max=2**40 - 1)
    peers = peers[np.argsort(node[peers] << 40 | nearness.astype(np.int64), kind="stable")]
    work.report(0.5)
    peers = peers[run_positions(node[peers]) < _NEAREST]
    node, gaps, facing = node[peers], gaps[peers], np.tile(links.facing, 2)[peers]

    cap = _CAP_IN_GAPS * group_min(node, gaps, count) + _CAP_IN_SIDES * side
    vote = np.minimum(facing / (_FULL_FACING * side[node]), 1) * np.sqrt(side[node])
    total = group_sum(node, vote * np.minimum(gaps, cap[node]), count)
    votes = group_sum(node, vote, count)

    near = gap <= np.minimum(reach[links.first], reach[links.second])
    matrix = adjacency(links.first[near], links.second[near], count)
    sources = 1 + np.diff(matrix.indptr)
    own = ratio(total, votes)
    for step in range(_SMOOTHING_STEPS):
        work.report(0.6 + 0.4 * step / _SMOOTHING_STEPS)
        total, votes = (matrix @ total + total) / sources, (matrix @ votes + votes) / sources
    usual = np.maximum(ratio(total, votes), _OWN_SHARE * own)

    # Two polygons alone are no evidence that their gap is usual; a crowd of them is.
    crowd = components(links.first[near], links.second[near], count)
    return np.minimum(usual, _REACH * side * (np.bincount(crowd)[crowd] - 1))


def _join_copies(footprints: Footprints, links: Links) -> Bools:
    """Tell which links join a polygon to its copy, which says nothing about the spacing."""
    first, second = links.first, links.second
    shift = np.abs(footprints.centre[first] - footprints.centre[second]) / footprints.side[first]
    growth = 1 - smaller_over_larger(footprints.area, first, second)
    copies: Bools = (links.least_gap == 0) & (np.maximum(shift, growth) < _COPY_TOLERANCE)
    return copies
