"""Finds the stretches that run beside a longer stroke of the same street."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from scipy.spatial import KDTree

from ...arrays import Bools, Floats, Ints, Points, dot, expand, group_min, group_sum
from ...work import Work, blocks
from .lines import Lines, unit
from .strokes import Strokes
from .tags import Tags

SPACING = 10.0
_PARALLEL = np.cos(np.radians(25))
_SHORTEST_TWIN = 50.0
_LONGEST_STUB = 1.5 * SPACING
_SAMPLES_PER_PIECE = 50_000
_MOST_ROUNDS = 8
# Shares of the carriageway distance. Two-way roads have no twins, only redrawn copies, and
# nameless minor ones are as likely to be two lanes with a row of houses between them.
_TWO_WAY_REACH = 0.125
_MINOR_REACH = 0.5


@dataclass(frozen=True)
class Samples:
    """The strokes, cut into equal cells of at most `SPACING`."""

    line: Ints
    station: Floats
    """Where each cell's middle is."""
    length: Floats
    point: Points
    direction: Points

    @classmethod
    def along(cls, lines: Lines, work: Work) -> Samples:
        """Cut lines into cells."""
        counts = np.ceil(lines.length.round(3) / SPACING).astype(np.int64).clip(1)
        line, offset = expand(counts)
        length = (lines.length / counts)[line]
        start = lines.station[lines.first][line] + offset * length
        middle = start + length / 2
        work.report(0.3)
        direction = unit(lines.at(start + length) - lines.at(start))
        work.report(0.7)
        return cls(line, middle, length, lines.at(middle), direction)


@dataclass(frozen=True)
class Twins:
    """The samples that go, and pairs of one that goes and one abreast of it that stays."""

    dropped: Bools
    twin: Ints
    keeper: Ints


@dataclass(frozen=True)
class _Company:
    """How each sample lies to the greater strokes of its street."""

    near: Bools
    alongside: Bools
    """Near, and not beyond the stroke's end."""
    beside: Bools
    """Alongside and parallel."""
    folded: Bools
    """Near an earlier part of its own stroke."""


def find_twins(strokes: Strokes, samples: Samples, tags: Tags, reach: float, work: Work) -> Twins:
    """Find second carriageways, with their flares and crossovers."""
    twin, keeper = _pairs_in_reach(strokes, samples, tags, reach, work.part(0, 0.7))
    heading, count = samples.direction[keeper], len(samples.line)
    level = np.abs(dot(heading, samples.point[twin] - samples.point[keeper])) <= 0.6 * SPACING
    work.report(0.7)
    abreast = level & (np.abs(dot(heading, samples.direction[twin])) >= _PARALLEL)
    folded = _marked(twin[samples.line[twin] == samples.line[keeper]], count)

    def covered(dropped: Bools) -> Bools:
        stays = ~dropped[keeper]
        near, alongside, beside = (
            _marked(twin[pairs], count) for pairs in (stays, stays & level, stays & abreast)
        )
        return _long_runs(strokes, samples, _Company(near, alongside, beside, folded), reach)

    # What goes cannot stand in for a third road, so the choice settles from the longest down.
    dropped = covered(np.zeros(count, dtype=bool))
    for done in range(_MOST_ROUNDS):
        work.report(0.7 + 0.3 * done / _MOST_ROUNDS)
        before, dropped = dropped, covered(dropped)
        if np.array_equal(before, dropped):
            break
    else:
        dropped &= covered(dropped)
    facing = abreast & dropped[twin] & ~dropped[keeper]
    return Twins(dropped, twin[facing], keeper[facing])


def _pairs_in_reach(
    strokes: Strokes, samples: Samples, tags: Tags, reach: float, work: Work
) -> tuple[Ints, Ints]:
    """Return near samples of one street: each on the lesser stroke, and on the greater."""
    lines, line = strokes.lines, samples.line
    row = lines.row[lines.vertex_before(samples.station)]
    name, one_way, is_major = tags.name.code, tags.one_way, tags.is_major
    street = np.where(name > 0, name, -tags.road_class.code)[row]
    if one_way.any():
        share = np.where(one_way, 1, _TWO_WAY_REACH)
    else:
        share = np.where((name > 0) | is_major, 1, _MINOR_REACH)
    rank = np.argsort(np.argsort(-lines.length.round(3), kind="stable"))

    usable = np.flatnonzero(~strokes.is_roundabout[line] & (reach > 0))
    usable = usable[np.argsort(samples.point.real[usable])]
    x = samples.point.real[usable]
    # Samples that face each other can be half a cell out of step.
    radius = float(np.hypot(reach, SPACING / 2))
    twins, keepers = [], []
    for block in blocks(len(usable), _SAMPLES_PER_PIECE):
        stop = np.searchsorted(x, x[block].max(initial=-np.inf) + radius, side="right")
        strip = usable[block.start : stop]
        point = samples.point[strip]
        # A third axis holds different streets apart.
        tree = KDTree(np.column_stack([point.real, point.imag, street[strip] * 2 * radius]))
        pairs = tree.query_pairs(radius, output_type="ndarray")
        one, other = np.sort(strip[pairs[pairs[:, 0] < block.stop - block.start]], axis=1).T
        distance = np.abs(samples.point[one] - samples.point[other])
        allowed = reach * np.maximum(share[row[one]], share[row[other]])
        # A one-way stroke that comes back beside itself has turned at the end of a dual road,
        # unless it is a minor one with room for houses in the bend: that is a hairpin.
        returns = (
            one_way[row[one]]
            & one_way[row[other]]
            & (is_major[row[one]] | (distance <= _MINOR_REACH * reach))
            & (dot(samples.direction[one], samples.direction[other]) < 0)
        )
        fits = ((line[one] != line[other]) | returns) & (distance <= np.hypot(allowed, SPACING / 2))
        one, other = one[fits], other[fits]
        is_lesser = rank[line[one]] > rank[line[other]]
        twins.append(np.where(is_lesser, one, other))
        keepers.append(np.where(is_lesser, other, one))
        work.report(block.stop / max(len(usable), 1))
    return np.concatenate(twins), np.concatenate(keepers)


def _long_runs(strokes: Strokes, samples: Samples, company: _Company, reach: float) -> Bools:
    """Tell which samples near a greater stroke run beside it for long enough to be its twin."""
    index, lines = np.flatnonzero(company.near), strokes.lines
    line, station, length = samples.line[index], samples.station[index], samples.length[index]
    opens = (np.diff(index, prepend=-2) > 1) | (np.diff(line, prepend=-1) != 0)
    run, stroke = np.cumsum(opens) - 1, line[opens]

    def measure(marks: Bools) -> tuple[Floats, Floats, Floats]:
        """Return the first and last station, and the length, of each run's marked samples."""
        has, count = marks[index], len(stroke)
        low, high = (sign * group_min(run[has], sign * station[has], count) for sign in (1, -1))
        return low, high, group_sum(run, length * has, count)

    low, high, parallel = measure(company.beside)
    outer_low, outer_high, alongside = measure(company.alongside)
    at_start = outer_low - lines.station[lines.first[stroke]] <= _LONGEST_STUB
    at_stop = lines.station[lines.last[stroke]] - outer_high <= _LONGEST_STUB
    whole = lines.length[stroke]
    is_through = ~strokes.is_dead_end.reshape(-1, 2).any(axis=1)[stroke]
    is_crossover = is_through & (whole <= reach) & (alongside >= 0.9 * whole)
    is_twin = (parallel >= _SHORTEST_TWIN) | (
        at_start & at_stop & (is_crossover | (parallel >= whole / 2))
    )
    # A twin goes up to where it turns away, but its flares and its U-turn would be left as hooks.
    low = np.where(at_start, -np.inf, np.minimum(low, measure(company.folded)[0]))
    high = np.where(at_stop, np.inf, high)
    goes = is_twin[run] & (low[run] <= station) & (station <= high[run])
    return _marked(index[goes], len(samples.line))


def _marked(index: Ints, count: int) -> Bools:
    marks = np.zeros(count, dtype=bool)
    marks[index] = True
    return marks
