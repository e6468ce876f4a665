"""Turns ways into a network: pieces of road between junctions, each piece once."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
import shapely

from ...arrays import Bools, Floats, Geometries, Ints, Points, as_points
from ...errors import InputError
from ...graphs import distinct_pairs
from ...work import Work, blocks
from ..direction import runs_backward
from .lines import Lines
from .settings import MOST_KILOMETRES
from .tags import Tags

_WAYS_PER_BLOCK = 50_000
_NODE_DECIMALS = 3
_SHARPEST_BEND = 150.0


@dataclass(frozen=True)
class Network:
    """Pieces that meet only at their ends."""

    pieces: Lines
    node: Ints
    """The node at each end."""
    runs_on: Bools
    """For each piece, whether its way continues in the next piece."""


def build_network(shapes: Geometries, rows: Ints, tags: Tags, work: Work) -> Network:
    """Cut some rows' lines at the vertices that they share, and where they turn back."""
    ways = _ways(shapes, rows, work.part(0, 0.3))
    if not len(ways):
        raise InputError("There is no road to build streets from. Choose a layer with lines.")
    if (kilometres := ways.length.sum() / 1000) > MOST_KILOMETRES:
        raise InputError(
            "The roads are {length:,.0f} km long, and the limit is {most:,} km. "
            "Check the layer's CRS, or split the layer into regions.",
            length=kilometres,
            most=MOST_KILOMETRES,
        )
    ways = _in_canonical_order(ways, tags, work.part(0.3, 0.5))
    node = _nodes(ways.points, work.part(0.5, 0.7))

    segments = np.delete(np.arange(len(node)), ways.last)
    low, high, edge = distinct_pairs(node[segments], node[segments + 1])
    work.report(0.85)
    is_new = np.zeros(len(node), dtype=bool)
    is_new[segments[np.unique(edge, return_index=True)[1]]] = True
    degree = np.bincount(np.concatenate([low, high]))
    forward = np.diff(ways.points, append=0)
    turns_back = np.abs(np.angle(forward * np.roll(forward, 1).conj(), deg=True)) > _SHARPEST_BEND
    pieces, vertex = ways.split(is_new, (degree[node] > 2) | turns_back)
    runs_on = vertex[pieces.last] == np.roll(vertex[pieces.first], -1)
    work.report(1)
    return Network(pieces, node[vertex[pieces.ends]], runs_on)


def _ways(shapes: Geometries, rows: Ints, work: Work) -> Lines:
    points, sizes, owners = [], [], []
    for block in blocks(len(rows), _WAYS_PER_BLOCK):
        parts, owner = shapes[rows[block]], rows[block]
        while (shapely.get_type_id(parts) >= shapely.GeometryType.MULTIPOINT).any():
            parts, index = shapely.get_parts(parts, return_index=True)
            owner = owner[index]
        with np.errstate(invalid="ignore"):
            length = shapely.length(parts)
        usable = (shapely.get_dimensions(parts) == 1) & (length > 0) & np.isfinite(length)
        points.append(as_points(shapely.get_coordinates(parts[usable])))
        sizes.append(shapely.get_num_coordinates(parts[usable]))
        owners.append(owner[usable])
        work.report(block.stop / max(len(rows), 1))
    line = np.repeat(np.arange(sum(map(len, sizes))), np.concatenate(sizes))
    return Lines(np.concatenate(points), line, np.concatenate(owners)[line]).without_repeats()


def _nodes(points: Points, work: Work) -> Ints:
    """Give equal points one number. Three short sorts leave chances to cancel."""
    x, y = work.part(0, 0.7).map(_ranks, [(points.real,), (points.imag,)], 2)
    node = _ranks(x << 32 | y)
    work.report(1)
    return node


def _ranks(values: Floats | Ints) -> Ints:
    return np.unique(values.round(_NODE_DECIMALS), return_inverse=True)[1]


def _in_canonical_order(ways: Lines, tags: Tags, work: Work) -> Lines:
    """Turn and sort the ways by what they are, so that the input's order decides nothing.

    Named and long ways come first, since the first of two duplicates stays.
    """
    work.report(0)
    backward, row = runs_backward(ways.points, ways.line), ways.row[ways.first]
    start = ways.points[np.where(backward, ways.last, ways.first)]
    second = ways.points[np.where(backward, ways.last - 1, ways.first + 1)]
    name = tags.name.code[row]
    keys = [~tags.one_way[row], tags.road_class.code[row], name, second, start]
    keys += [-ways.length.round(_NODE_DECIMALS), name == 0]
    order = np.arange(len(ways))
    for done, key in enumerate(keys, 1):
        work.report(done / len(keys))
        order = order[np.argsort(key[order], kind="stable")]
    return ways.arranged(order, backward[order])
