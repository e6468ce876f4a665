"""Joins stretches into streets: across changes of name, gaps and roundabouts."""

from __future__ import annotations

import numpy as np
from scipy.spatial import KDTree

from ...arrays import Bools, Ints, Points, as_coordinates, cross, dot
from ...work import Work, blocks
from .carriageways import Stretches
from .chains import pair_ends, string_together
from .lines import Lines, unit
from .settings import StreetSettings
from .strokes import FAR_LOOK, NEAR_LOOK, turn
from .tags import Tags
from .twins import SPACING

_NEAREST_ENDS = 12
_ENDS_PER_BLOCK = 50_000
_SIDESTEP = 5.0  # metres that two ends may be out of line, on top of what the angle allows
_OVERSHOOT = 2.0
_LOOSE_OVERSHOOT = 1.5 * SPACING
_TOUCHING = 0.01
_STEEPEST_BRIDGE = 45.0


def bridge_stretches(
    stretches: Stretches, tags: Tags, settings: StreetSettings, work: Work
) -> Lines:
    """Pair the ends that face each other, the most alike first, and string them together."""
    lines, is_loose = stretches.lines, stretches.is_loose
    tip = lines.points[lines.ends]
    # An arm of a roundabout counts as running on to its centre, where it meets the others.
    is_arm = ~np.isnan(stretches.aim)
    place = np.where(is_arm, stretches.aim, tip)
    far = unit(place - lines.inside_ends(FAR_LOOK))
    near = np.where(is_arm, far, lines.headings(NEAR_LOOK))
    reach = np.where(is_loose, max(settings.gap, settings.carriageway_distance), settings.gap)
    usable = np.flatnonzero(~stretches.is_roundabout)
    first, second = _near_pairs(place, usable, reach.max() + _TOUCHING, work.part(0, 0.5))

    row = lines.row[lines.ends]
    name, is_major = tags.name.code[row], tags.is_major[row]
    same_name = (name[first] == name[second]) & (name[first] > 0)
    limit = np.where(same_name, settings.name_angle, settings.angle)
    near_turn, far_turn = turn(near[first], near[second]), turn(far[first], far[second])
    gap, loose = place[second] - place[first], is_loose[first] | is_loose[second]
    course = unit(far[first] - far[second])
    ahead, aside, distance = dot(course, gap), np.abs(cross(course, gap)), np.abs(gap)
    sidestep = _SIDESTEP + loose * settings.carriageway_distance * np.where(same_name, 0.75, 0.4)
    slope = np.tan(np.radians(np.minimum(limit, _STEEPEST_BRIDGE)))
    shorter = np.minimum(lines.length[first >> 1], lines.length[second >> 1])
    fits = np.flatnonzero(
        (np.where(distance > _TOUCHING, far_turn, np.minimum(near_turn, far_turn)) <= limit)
        & (distance <= np.maximum(reach[first], reach[second]) + _TOUCHING)
        & (-ahead <= np.minimum(np.where(loose, _LOOSE_OVERSHOOT, _OVERSHOOT), shorter / 2))
        & (aside <= sidestep + slope * ahead.clip(0))
    )
    # A metre of gap weighs as much as two degrees of turn.
    cost = ((near_turn + 2 * far_turn) / 3 + 2 * distance + aside).round(3)[fits]
    first, second = first[fits], second[fits]
    tier = _tiers(first, second, same_name[fits], distance[fits] <= _TOUCHING, is_major)
    best = np.lexsort((cost, tier))
    partner = pair_ends(first[best], second[best], len(tip), work.part(0.6, 0.7))

    streets, end = string_together(_eased(lines, partner, far, is_arm), partner, work.part(0.7, 1))
    return _closed(streets, (partner[end[::2]] >= 0) | stretches.is_roundabout[end[::2]])


def _tiers(first: Ints, second: Ints, same_name: Bools, touching: Bools, is_major: Bools) -> Ints:
    """Rank pairs of ends by what they share, 0 for the best."""
    can_go_on = np.zeros(len(is_major), dtype=bool)
    can_go_on[first[touching]] = can_go_on[second[touching]] = True
    # A name must not jump a bridge or a square that would carry the street on anyway.
    jumps = ~touching & can_go_on[first] & can_go_on[second]
    alike = is_major[first] == is_major[second]
    return np.select(
        [jumps, same_name & alike, is_major[first] & alike, same_name], [4, 0, 1, 2], 3
    )


def _near_pairs(place: Points, ends: Ints, radius: float, work: Work) -> tuple[Ints, Ints]:
    coordinates = as_coordinates(place[ends])
    tree, firsts, seconds = KDTree(coordinates), [], []
    for block in blocks(len(ends), _ENDS_PER_BLOCK):
        nearest = tree.query(coordinates[block], _NEAREST_ENDS, distance_upper_bound=radius)[1]
        own = np.arange(block.start, block.stop)[:, None]
        one, rank = np.nonzero((nearest > own) & (nearest < len(ends)))
        firsts.append(ends[block.start + one])
        seconds.append(ends[nearest[one, rank]])
        work.report(block.stop / max(len(ends), 1))
    return np.concatenate(firsts), np.concatenate(seconds)


def _eased(lines: Lines, partner: Ints, heading: Points, is_arm: Bools) -> Lines:
    """Cut back the ends that overlap or lie side by side, so that their joint is no zigzag."""
    tip = lines.points[lines.ends]
    gap = np.where(partner >= 0, tip[partner] - tip, 0)
    course = unit(heading - heading[partner])
    aside = np.abs(cross(course, gap))
    # Arms flare in opposite directions, so the width of the roundabout does not ease their joint.
    cut = np.where(is_arm, 1.5 * aside, aside - dot(course, gap) / 2).clip(0)
    cut = np.minimum(cut, 0.49 * np.repeat(lines.length, 2))
    station = lines.station[lines.ends] + cut * np.tile([1, -1], len(lines))
    points = lines.points.copy()
    points[lines.ends[cut > 0]] = lines.at(station[cut > 0])
    kept = (station[::2][lines.line] <= lines.station) & (
        lines.station <= station[1::2][lines.line]
    )
    kept[lines.ends] = True
    return Lines(points, lines.line, lines.row).only(kept)


def _closed(lines: Lines, is_ring: Bools) -> Lines:
    first, stop = lines.first[is_ring], lines.last[is_ring] + 1
    return Lines(
        np.insert(lines.points, stop, lines.points[first]),
        np.insert(lines.line, stop, lines.line[first]),
        np.insert(lines.row, stop, lines.row[first]),
    )
