"""The constructing phase: which polygons are neighbours, and what lies between them."""

from __future__ import annotations

from dataclasses import dataclass, fields

import numpy as np
import shapely

from ..arrays import Bools, Floats, Geometries, Ints, expand, group_sum, ratio
from ..graphs import distinct_pairs
from ..triangulation import triangulate
from ..work import Work, blocks
from .bridges import Spans, measure_bridges
from .contacts import Contacts, covered_walls, identical_walls
from .footprints import Footprints
from .sampling import sample_walls, shorten_walls

_PAIRS_PER_PIECE = 10_000
# A gap below this share of a polygon's width is rounding error.
_NO_GAP = 1e-6
_NARROW = 0.61
# Exact distances take time by the product of the vertices. Detailed polygons are densely sampled.
_MOST_VERTEX_PAIRS = 10_000


@dataclass(frozen=True)
class Links:
    """Pairs of neighbours, ``first < second``, and their bridges. Touching ones have no gap."""

    first: Ints
    second: Ints
    least_gap: Floats
    mean_gap: Floats
    mean_edge: Floats
    """The mean length of the bridge's edges, taken triangle by triangle."""
    skeleton: Floats
    """The length of the bridge's skeleton, with any shared wall."""
    fill: Floats
    """The share of the pair's convex hull that the two and their bridge fill."""

    def __len__(self) -> int:
        return len(self.first)

    def __getitem__(self, index: Bools) -> Links:
        return Links(*(getattr(self, field.name)[index] for field in fields(self)))


def link_neighbours(footprints: Footprints, work: Work) -> Links:
    """Link the polygons that touch, or whose Voronoi cells meet."""
    width = footprints.width
    shared, exposed = identical_walls(footprints.walls)
    work.report(0.03)
    walls = shorten_walls(footprints.walls[exposed], width, footprints.perimeter, footprints.centre)
    covered, exposed = covered_walls(walls, footprints.polygons, width, work.part(0.08, 0.17))
    samples = sample_walls(walls[exposed])
    triangles = triangulate(samples.jittered, work.part(0.2, 0.6))
    spans = Spans.added(
        [
            _along_contact(shared, np.zeros(len(shared.length))),
            _across_cracks(covered, footprints.polygons, work.part(0.6, 0.62)),
            *measure_bridges(samples, triangles, work.part(0.62, 0.78)),
        ]
    )

    first, second = spans.first, spans.second
    narrower = np.minimum(width[first], width[second])
    least_gap = _checked_gaps(spans, narrower, footprints.polygons, work.part(0.78, 0.8))
    apart = least_gap > _NO_GAP * narrower
    filled = footprints.area[first] + footprints.area[second] + spans.area
    hull = _joint_hull_areas(footprints.polygons, first, second, work.part(0.8, 1))
    links = Links(
        first,
        second,
        least_gap=least_gap * apart,
        mean_gap=np.maximum(ratio(spans.gap_total, spans.skeleton), least_gap) * apart,
        mean_edge=np.maximum(ratio(spans.edge_total, spans.edge_count), least_gap) * apart,
        skeleton=spans.skeleton,
        fill=np.minimum(ratio(filled, hull, empty=1.0), 1),
    )
    return links[first != second]


def _across_cracks(covered: Contacts, polygons: Geometries, work: Work) -> Spans:
    first, second, pair = distinct_pairs(covered.first, covered.second)
    length = group_sum(pair, covered.length, len(first)) / 2  # found from both sides
    gap = _distances(polygons[first], polygons[second], work)
    return _along_contact(Contacts(first, second, length), gap)


def _checked_gaps(spans: Spans, width: Floats, polygons: Geometries, work: Work) -> Floats:
    """Measure narrow gaps exactly, since a corner can touch a wall between two samples."""
    vertices = shapely.get_num_coordinates(polygons).astype(np.int64)
    check = (spans.least_gap > 0) & (spans.least_gap < _NARROW * width)
    check &= vertices[spans.first] * vertices[spans.second] <= _MOST_VERTEX_PAIRS
    gap = spans.least_gap.copy()
    gap[check] = _distances(polygons[spans.first[check]], polygons[spans.second[check]], work)
    return gap


def _distances(first: Geometries, second: Geometries, work: Work) -> Floats:
    parts = blocks(len(first), _PAIRS_PER_PIECE // 10)
    pieces = ((first[part], second[part]) for part in parts)
    return np.concatenate(work.map(shapely.distance, pieces, len(parts)))


def _along_contact(contacts: Contacts, gap: Floats) -> Spans:
    return Spans(
        contacts.first,
        contacts.second,
        least_gap=gap,
        edge_count=np.ones(len(gap)),
        edge_total=gap,
        skeleton=contacts.length,
        gap_total=gap * contacts.length,
        area=gap * contacts.length,
    )


def _joint_hull_areas(polygons: Geometries, first: Ints, second: Ints, work: Work) -> Floats:
    """Return the area of each pair's convex hull."""
    parts = blocks(len(polygons), _PAIRS_PER_PIECE)
    hulls = work.part(0, 0.2).map(shapely.convex_hull, ((polygons[p],) for p in parts), len(parts))
    corners, owner = shapely.get_coordinates(np.concatenate(hulls), return_index=True)
    count = np.bincount(owner, minlength=len(polygons))
    start = np.cumsum(count) - count

    def piece(part: slice) -> tuple[Floats, Ints]:
        members = np.column_stack([first[part], second[part]]).ravel()
        member, position = expand(count[members] - 1)  # a ring repeats its first corner
        return corners[start[members][member] + position], member // 2

    parts = blocks(len(first), _PAIRS_PER_PIECE)
    return np.concatenate(work.part(0.2, 1).map(_hull_areas, map(piece, parts), len(parts)))


def _hull_areas(corners: Floats, pair: Ints) -> Floats:
    if not len(pair):
        return np.empty(0)
    # A line is the cheapest geometry to build from points.
    return np.asarray(shapely.area(shapely.convex_hull(shapely.linestrings(corners, indices=pair))))
