"""The constructing phase: which polygons are neighbours, and what lies between them."""

from __future__ import annotations

from dataclasses import dataclass, fields

import numpy as np

from ..arrays import Bools, Floats, Geometries, Ints, group_sum, ratio
from ..footprints import Footprints
from ..graphs import distinct_pairs
from ..triangulation import triangulate
from ..work import Work
from .bridges import Spans, measure_bridges
from .contacts import Contacts, identical_walls
from .pairs import are_detailed, joint_hull_areas, least_gaps
from .sampling import sample_boundaries

# A gap below this share of a polygon's width is rounding error.
_NO_GAP = 1e-6
# Below this share of a polygon's width, the samples are too far apart to give the gap.
_NARROW = 0.61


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
    facing: Floats
    """The bridge's breadth: its skeleton between parallel walls, and little where it grazes."""
    fill: Floats
    """The share of the pair's convex hull that the two and their bridge fill."""

    def __len__(self) -> int:
        return len(self.first)

    def __getitem__(self, index: Bools) -> Links:
        return Links(*(getattr(self, field.name)[index] for field in fields(self)))


def link_neighbours(footprints: Footprints, work: Work) -> Links:
    """Link the polygons that touch, or whose Voronoi cells meet."""
    width = footprints.width
    shared, exposed = identical_walls(footprints.walls, work.part(0, 0.03))
    samples, covered = sample_boundaries(
        footprints, footprints.walls[exposed], work.part(0.03, 0.2)
    )
    triangles = triangulate(samples.jittered, work.part(0.2, 0.6))
    spans = Spans.added(
        [
            _along_contact(shared, np.zeros(len(shared.length))),
            _across_cracks(covered, footprints.polygons, work.part(0.6, 0.62)),
            *measure_bridges(samples, triangles, work.part(0.62, 0.78)),
        ],
        work.part(0.78, 0.78),
    )

    first, second = spans.first, spans.second
    narrower = np.minimum(width[first], width[second])
    least_gap = _checked_gaps(spans, narrower, footprints.polygons, work.part(0.78, 0.8))
    apart = least_gap > _NO_GAP * narrower
    filled = footprints.area[first] + footprints.area[second] + spans.area
    hull = joint_hull_areas(footprints.polygons, first, second, work.part(0.8, 1))
    links = Links(
        first,
        second,
        least_gap=least_gap * apart,
        mean_gap=np.maximum(ratio(spans.gap_total, spans.skeleton), least_gap) * apart,
        mean_edge=np.maximum(ratio(spans.edge_total, spans.edge_count), least_gap) * apart,
        skeleton=spans.skeleton,
        facing=spans.skeleton * np.minimum(ratio(spans.area, spans.gap_total, empty=1.0), 1),
        fill=np.minimum(ratio(filled, hull, empty=1.0), 1),
    )
    return links[first != second]


def _across_cracks(covered: Contacts, polygons: Geometries, work: Work) -> Spans:
    first, second, pair = distinct_pairs(covered.first, covered.second)
    length = group_sum(pair, covered.length, len(first)) / 2  # found from both sides
    gap = least_gaps(polygons, first, second, work)
    return _along_contact(Contacts(first, second, length), gap)


def _checked_gaps(spans: Spans, width: Floats, polygons: Geometries, work: Work) -> Floats:
    """Measure narrow gaps exactly, since a corner can touch a wall between two samples."""
    check = (spans.least_gap > 0) & (spans.least_gap < _NARROW * width)
    check &= ~are_detailed(polygons, spans.first, spans.second)  # these are densely sampled
    gap = spans.least_gap.copy()
    gap[check] = least_gaps(polygons, spans.first[check], spans.second[check], work)
    return gap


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
