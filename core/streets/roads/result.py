"""The streets, with their attributes, in a canonical order and direction."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
import shapely
from numpy.typing import NDArray

from ...arrays import Floats, Geometries, Ints, as_coordinates, group_argmax, group_sum, run_starts
from ...colouring import colour_groups
from ..direction import runs_backward
from .lines import Lines
from .tags import Tag, Tags

_SIDE_BY_SIDE = 30.0


@dataclass(frozen=True)
class Streets:
    """Streets, longest first. Each runs from its western end, or anticlockwise if it is a ring."""

    lines: Geometries
    length: Floats
    name: NDArray[np.object_]
    """The name that holds for the greatest length, or None."""
    all_names: NDArray[np.object_]
    """Every name in order along the street, parted by semicolons, or None."""
    road_class: NDArray[np.object_]
    """The class that holds for the greatest length, or None."""
    left_out: dict[str, int]
    """The number of input rows of each class that was not kept, commonest first."""

    @property
    def count(self) -> int:
        """The number of streets."""
        return len(self.lines)

    def colours(self, count: int) -> Ints:
        """Give each street one of ``count`` colours, unlike those of the streets at its ends."""
        tips = np.column_stack([shapely.get_point(self.lines, at) for at in (0, -1)]).ravel()
        tree = shapely.STRtree(self.lines)
        tip, street = tree.query(tips, predicate="dwithin", distance=_SIDE_BY_SIDE)
        # With its two ends as its members, no street is a group of one, which would be grey.
        return colour_groups(np.arange(len(tips)) // 2, tip, 2 * street, count)


def describe_streets(lines: Lines, tags: Tags, left_out: dict[str, int]) -> Streets:
    """Order and turn finished lines, and look up their names and classes."""
    lines = lines.without_repeats()
    backward = runs_backward(lines.points, lines.line)
    start = lines.points[np.where(backward, lines.last, lines.first)]
    order = np.lexsort((start.imag, start.real.round(2), -lines.length.round(2)))
    # A vertex speaks for the segment after it, so tags are measured before any line is turned.
    name, road_class = (_longest(lines, tag)[order] for tag in (tags.name, tags.road_class))
    all_names = _in_order(lines, tags.name, backward.tolist())[order]
    lines = lines.arranged(order, backward[order])
    shapes = shapely.linestrings(as_coordinates(lines.points), indices=lines.line)
    return Streets(shapes, lines.length, name, all_names, road_class, left_out)


def _longest(lines: Lines, tag: Tag) -> NDArray[np.object_]:
    keys, group = np.unique(lines.line * len(tag.texts) + tag.code[lines.row], return_inverse=True)
    line, code = np.divmod(keys, len(tag.texts))
    length = np.where(code > 0, group_sum(group, lines.step).round(2), -1)
    return tag.texts[code[group_argmax(line, length)]]


def _in_order(lines: Lines, tag: Tag, backward: list[bool]) -> NDArray[np.object_]:
    code = tag.code[lines.row]
    starts = run_starts(lines.line * len(tag.texts) + code)
    starts = starts[code[starts] > 0]
    found: dict[int, list[str]] = {}
    for line, text in zip(lines.line[starts].tolist(), tag.texts[code[starts]], strict=True):
        found.setdefault(line, []).append(text)
    joined = np.full(len(lines), None, dtype=object)
    for line, texts in found.items():
        joined[line] = "; ".join(dict.fromkeys(texts[::-1] if backward[line] else texts))
    return joined
