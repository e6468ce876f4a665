"""Joins pieces of one name, or of none, where they meet."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from ...arrays import Bools, Floats, Ints, Points, expand, group_mean
from ...work import Work
from .chains import pair_ends, string_together
from .lines import Lines
from .network import Network
from .roundabouts import find_roundabouts
from .settings import WIDEST_ANGLE, StreetSettings
from .tags import Tags

NEAR_LOOK = 5.0
FAR_LOOK = 30.0
_MOST_PARTNERS = 24  # keeps a node where thousands of lines meet from costing their square
_ANGLE_DECIMALS = 4


@dataclass(frozen=True)
class Strokes:
    """Stretches of street that keep one name."""

    lines: Lines
    is_roundabout: Bools
    is_dead_end: Bools
    """For each end, whether nothing else meets it."""
    aim: Points
    """For each end at a roundabout, that roundabout's centre; NaN for the others."""


def build_strokes(network: Network, tags: Tags, settings: StreetSettings, work: Work) -> Strokes:
    """Continue each piece in the straightest one of its name. A roundabout stays by itself."""
    pieces, node = network.pieces, network.node
    ring = np.repeat(find_roundabouts(network), 2)
    work.report(0.3)
    row = pieces.row[pieces.ends]
    name = tags.name.code[row]
    # A main road joins a minor one only later, if it cannot go on as a main road.
    kind = np.where(ring < 0, 2 * name + tags.is_major[row], -1 - ring)
    first, second = _pairs_meeting(node, kind)
    work.report(0.4)

    near, far = (
        turn(heading[first], heading[second])
        for heading in map(pieces.headings, (NEAR_LOOK, FAR_LOOK))
    )
    # A tight curve is smooth only from near by, and a fork or a kink is straight only from afar.
    least = np.minimum(near, far)
    limit = np.where(name[first] > 0, settings.name_angle, settings.angle)
    same_way = (second == first + 1) & (first % 2 == 1) & network.runs_on[first >> 1]
    limit[same_way] = WIDEST_ANGLE
    fits = np.flatnonzero((least <= limit) | (ring[first] >= 0))
    best = fits[np.argsort((near + 2 * far)[fits], kind="stable")]
    partner = pair_ends(first[best], second[best], len(node), work.part(0.5, 0.7))

    lines, end = string_together(pieces, partner, work.part(0.7, 1))
    is_dead_end = np.bincount(node)[node[end]] == 1
    return Strokes(lines, ring[end[::2]] >= 0, is_dead_end, _centres(network, ring)[node[end]])


def turn(heading: Points, other: Points) -> Floats:
    """Return the turn, in degrees, from the end with one heading into the end with the other."""
    return np.abs(np.angle(-heading * other.conj(), deg=True)).round(_ANGLE_DECIMALS)


def _pairs_meeting(node: Ints, kind: Ints) -> tuple[Ints, Ints]:
    order = np.lexsort((kind, node))
    group = np.cumsum((np.diff(node[order], prepend=-1) | np.diff(kind[order], prepend=0)) != 0)
    later = np.searchsorted(group, group, side="right") - np.arange(len(order)) - 1
    place, offset = expand(np.minimum(later, _MOST_PARTNERS))
    return order[place], order[place + offset + 1]


def _centres(network: Network, ring: Ints) -> Points:
    """Return the centre of the roundabout that each node is on, or NaN."""
    pieces = network.pieces
    ring_of_vertex = ring[2 * pieces.line]
    on_ring = np.flatnonzero((ring_of_vertex >= 0) & (pieces.step > 0))
    group, weight = ring_of_vertex[on_ring], pieces.step[on_ring]
    moment = weight * (pieces.points[on_ring] + pieces.points[on_ring + 1]) / 2
    ends = np.flatnonzero(ring >= 0)
    x, y, mass = (
        group_mean(group, part)[ring[ends]] for part in (moment.real, moment.imag, weight)
    )
    centres = np.full(network.node.max() + 1, np.nan, dtype=complex)
    centres[network.node[ends]] = (x + 1j * y) / mass
    return centres
