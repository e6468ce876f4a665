"""POIs projected onto streets."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from scipy.spatial import KDTree

from ...arrays import (
    Floats,
    Ints,
    Points,
    as_coordinates,
    concatenated,
    dot,
    expand,
    group_min,
    run_starts,
    whole_runs,
)
from ...errors import InputError
from ...walls import Walls
from ...work import Work
from .settings import MOST_STOPS
from .tracks import DECIMALS, Tracks

_SEGMENTS_PER_PIECE = 8_000
_SHORTEST_CUT = 40.0
_LEAF = 24  # points; larger leaves than scipy's own are quicker to build and no slower to search


@dataclass(frozen=True)
class Stops:
    """One entry for each POI on each street that it is near, in order along the tracks."""

    poi: Ints
    track: Ints
    position: Floats
    distance: Floats

    def __getitem__(self, index: Ints) -> Stops:
        return Stops(self.poi[index], self.track[index], self.position[index], self.distance[index])

    def nearest(self) -> Ints:
        """Return the entry of each POI's nearest street, in their order here."""
        count = int(self.poi.max()) + 1
        closest = np.flatnonzero(
            self.distance == group_min(self.poi, self.distance, count)[self.poi]
        )
        first = np.full(count, len(self.poi))
        np.minimum.at(first, self.poi[closest], closest)
        return closest[first[self.poi[closest]] == closest]


@dataclass(frozen=True)
class _Segments:
    lines: Walls
    """Their owners are tracks."""
    street: Ints
    position: Floats
    """Of each segment's start, along its track."""
    limit: Floats
    """The track's length; NaN for a ring, which has no ends."""

    def __getitem__(self, part: slice) -> _Segments:
        return _Segments(self.lines[part], self.street[part], self.position[part], self.limit[part])


def project(tracks: Tracks, points: Points, buffer: float, work: Work) -> Stops:
    """Project the points that are within a buffer with flat ends."""
    segments = _segments(tracks, max(2 * buffer, _SHORTEST_CUT))
    work.report(0)
    tree = KDTree(as_coordinates(points), _LEAF, balanced_tree=False, compact_nodes=False)
    parts = whole_runs(segments.street, _SEGMENTS_PER_PIECE)

    found, total = [], 0
    pieces = ((segments[part], tree, buffer) for part in parts)
    for stops in work.results(_project_piece, pieces, len(parts)):
        found.append(stops)
        if (total := total + len(stops.poi)) > MOST_STOPS:
            raise InputError(
                "More than {most:,} pairs of a POI and a street are within the buffer. Lower "
                "BUFFER, or split the streets into regions.",
                most=MOST_STOPS,
            )
    if not total:
        raise InputError(
            "No POI with a function lies within {buffer:g} m beside any street; the nearest is "
            "{distance:,.0f} m away. Check the CRS of both layers, or raise BUFFER. Amap and Baidu "
            "coordinates (GCJ-02 and BD-09) are offset from WGS 84 by hundreds of metres, and must "
            "be converted first.",
            buffer=buffer,
            distance=_least_distance(segments.lines, tree),
        )
    return concatenated(found, work)


def _segments(tracks: Tracks, longest: float) -> _Segments:
    track, _ = expand(np.diff(tracks.first_vertex))
    vertex = tracks.vertex
    real = np.flatnonzero((track[1:] == track[:-1]) & (vertex[1:] != vertex[:-1]))
    whole = Walls(vertex[real], vertex[real + 1], track[real])
    lines, source = whole.divided(np.ceil(whole.length / longest).astype(int))
    position = tracks.measure[real][source] - tracks.start_measure[lines.owner]
    position += np.abs(lines.start - whole.start[source])
    is_ring = vertex[tracks.first_vertex[:-1]] == vertex[tracks.first_vertex[1:] - 1]
    limit = np.where(is_ring, np.nan, tracks.length)
    return _Segments(lines, tracks.street[lines.owner], position, limit[lines.owner])


def _project_piece(segments: _Segments, tree: KDTree, buffer: float) -> Stops:
    lines = segments.lines
    middles = KDTree(as_coordinates(lines.middle), _LEAF, balanced_tree=False)
    reach = buffer + lines.length.max() / 2
    pairs = middles.sparse_distance_matrix(tree, reach, output_type="ndarray")
    segment, poi = pairs["i"], pairs["j"]
    along, overshoot, distance = _foot(lines, segment, tree.data.view(complex)[poi, 0])

    near = np.flatnonzero(distance <= buffer)
    key = segments.street[segment[near]] * tree.n + poi[near]
    order = np.argsort(key)
    near, starts = near[order], run_starts(key[order])
    # One integer ranks the segments of a POI and street: by distance, then along the street.
    rank = np.round(distance[near] * 10**DECIMALS).astype(np.int64) << 32 | segment[near]
    least = np.minimum.reduceat(rank, starts)
    best = near[rank == np.repeat(least, np.diff(starts, append=len(rank)))]

    segment = segment[best]
    position = segments.position[segment] + along[best]
    limit, slack = segments.limit[segment], 10.0 ** (1 - DECIMALS)
    beyond = ((position < slack) & (overshoot[best] < -slack) & ~np.isnan(limit)) | (
        (position > limit - slack) & (overshoot[best] > slack)
    )
    stops = Stops(poi[best], lines.owner[segment], np.round(position, DECIMALS), distance[best])
    stops = stops[np.flatnonzero(~beyond)]
    place = np.round(stops.position * 10**DECIMALS).astype(np.int64)
    return stops[np.argsort((stops.track - lines.owner[0]) << 44 | place)]


def _foot(lines: Walls, segment: Ints, points: Points) -> tuple[Floats, Floats, Floats]:
    """Return how far along a segment each point's foot is, how far past it, and the distance."""
    length = lines.length
    direction, offset = (lines.vector / length)[segment], points - lines.start[segment]
    free = dot(offset, direction)
    along = np.clip(free, 0, length[segment])
    return along, free - along, np.round(np.abs(offset - along * direction), DECIMALS)


def _least_distance(lines: Walls, tree: KDTree) -> float:
    poi = tree.query(as_coordinates(lines.middle))[1]
    return float(_foot(lines, np.arange(len(lines)), tree.data.view(complex)[poi, 0])[2].min())
