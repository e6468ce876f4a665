"""Collapses dual carriageways to one line down their middle."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from ...arrays import Bools, Floats, Ints, Points, cross, group_min
from ...work import Work
from .lines import Lines
from .strokes import Strokes
from .tags import Tags
from .twins import Samples, Twins, find_twins

# Cells on each side. The shift eases in slowly; the course is only rid of its kinks.
_SHIFT_WINDOW = 4
_COURSE_WINDOW = 2
_SLACK = 1e-6  # keeps a line's first vertex in its first cell, whatever the rounding


@dataclass(frozen=True)
class Stretches:
    """What is left of the strokes. All arrays are by end."""

    lines: Lines
    is_roundabout: Bools
    aim: Points
    is_loose: Bools
    """Whether the end was cut or moved, and so no longer marks a place where roads meet."""


def collapse_carriageways(strokes: Strokes, tags: Tags, reach: float, work: Work) -> Stretches:
    """Drop each twin carriageway, and move the one that stays halfway towards it."""
    samples = Samples.along(strokes.lines, work.part(0, 0.1))
    twins = find_twins(strokes, samples, tags, reach, work.part(0.1, 0.8))
    shift = _shifts(samples, twins)
    work.report(0.8)
    shift = _smoothed(shift, samples.line, _SHIFT_WINDOW)
    work.report(0.85)
    redrawn, cell = _redrawn(strokes.lines, samples, shift, twins.dropped)
    work.report(0.95)

    rest, vertex = redrawn.split(~twins.dropped[cell])
    tip = vertex[rest.ends]
    stroke = redrawn.line[tip]
    end = 2 * stroke + np.arange(len(tip)) % 2
    is_cut = tip != redrawn.ends[end]
    return Stretches(
        rest,
        strokes.is_roundabout[stroke],
        np.where(is_cut, np.nan, strokes.aim[end]),
        is_cut | (shift[cell[tip]] != 0),
    )


def _redrawn(lines: Lines, samples: Samples, shift: Points, dropped: Bools) -> tuple[Lines, Ints]:
    """Return the lines with a vertex wherever a cell moves or goes, and each vertex's cell."""
    moves = shift != 0
    changes = moves | dropped
    border = np.flatnonzero((changes[:-1] | changes[1:]) & (np.diff(samples.line) == 0))
    station = samples.station[border] + samples.length[border] / 2
    middle = _smoothed(samples.point, samples.line, _COURSE_WINDOW) + shift
    added = np.where(
        moves[border] & moves[border + 1],
        (middle[border] + middle[border + 1]) / 2,
        lines.at(station),
    )

    starts = samples.station - samples.length / 2 - _SLACK
    own_cell = np.searchsorted(starts, lines.station, side="right") - 1
    stays = ~moves[own_cell]
    stays[lines.ends] = True
    after = np.searchsorted(own_cell, border + 1)
    merged = Lines(
        np.insert(lines.points + shift[own_cell], after, added),
        np.insert(lines.line, after, samples.line[border]),
        np.insert(lines.row, after, lines.row[lines.vertex_before(station)]),
    )
    stays = np.insert(stays, after, True)
    return merged.only(stays), np.insert(own_cell, after, border + 1)[stays]


def _shifts(samples: Samples, twins: Twins) -> Points:
    """Return the way from each sample to the middle between the outermost carriageways."""
    direction, count = samples.direction, len(samples.line)
    offset: Floats = cross(
        direction[twins.keeper], samples.point[twins.twin] - samples.point[twins.keeper]
    )
    right = np.minimum(group_min(twins.keeper, offset, count), 0)
    left = -np.minimum(group_min(twins.keeper, -offset, count), 0)
    return 1j * direction * (left + right) / 2


def _smoothed(values: Points, line: Ints, window: int) -> Points:
    """Average along each line, as far to one side as to the other, so that no line shrinks."""
    change, weight = np.zeros_like(values), np.ones(len(values))
    for lag in range(1, window + 1):
        share = (line[2 * lag :] == line[: -2 * lag]) * (1 - lag / (window + 1))
        change[lag:-lag] += share * (values[2 * lag :] + values[: -2 * lag] - 2 * values[lag:-lag])
        weight[lag:-lag] += 2 * share
    return values + change / weight
