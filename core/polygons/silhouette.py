"""How well each polygon fits its cluster, by the distances between centroids."""

from __future__ import annotations

import numpy as np
from scipy.spatial import KDTree

from ..arrays import (
    Floats,
    Ints,
    Points,
    as_coordinates,
    expand,
    group_mean,
    group_min,
    group_sum,
    point_sums,
    ratio,
)
from ..graphs import adjacency, distinct_pairs
from ..work import Work, blocks

# Mean distances to a larger cluster are taken to this many members, spread from centre to rim.
MOST_MEMBERS = 128
# Of a cluster's many neighbours, a polygon considers this many: those with the nearest centres.
_MOST_RIVALS = 24
_POLYGONS_PER_PIECE = 2_000


def silhouettes(centre: Points, cluster: Ints, first: Ints, second: Ints, work: Work) -> Floats:
    """Return (b − a) / max(a, b) for each polygon (Rousseeuw 1987).

    a is its mean distance to the rest of its cluster, and b the least mean distance to a cluster
    adjacent to that one. A cluster of one scores 0. With no adjacent cluster the result is NaN.
    """
    size = np.bincount(cluster)
    middle = point_sums(cluster, centre) / size
    radius = np.abs(centre - middle[cluster])
    by_radius = np.lexsort((radius, cluster))
    count = np.minimum(size, MOST_MEMBERS)
    start = np.cumsum(count) - count
    owner, position = expand(count)
    offset = (2 * position + 1) * size[owner] // (2 * count[owner])
    sample = by_radius[(np.cumsum(size) - size)[owner] + offset]
    members = centre[sample]

    polygon, rival = _rivals(centre, cluster, middle, first, second)
    # A mean distance lies between that to the middle and its root mean square, which rules out
    # most rivals unmeasured.
    at_least = np.abs(centre[polygon] - middle[rival])
    at_most = np.sqrt(at_least**2 + group_mean(cluster, radius**2)[rival])
    open_case = at_least <= group_min(polygon, at_most, len(cluster))[polygon]
    polygon, rival = polygon[open_case], rival[open_case]

    def distance_sums(origin: Points, target: Ints, work: Work) -> Floats:
        def piece(part: slice) -> tuple[Points, Points, Ints]:
            pair, position = expand(count[target[part]])
            return origin[part], members[start[target[part]][pair] + position], pair

        parts = blocks(len(origin), _POLYGONS_PER_PIECE)
        return np.concatenate(work.map(_distance_sums, map(piece, parts), len(parts)))

    others = count[cluster] - np.bincount(sample, minlength=len(cluster))
    within = ratio(distance_sums(centre, cluster, work.part(0, 0.4)), others)
    to_rival = distance_sums(centre[polygon], rival, work.part(0.4, 1)) / count[rival]
    between = group_min(polygon, to_rival, len(cluster))
    between[np.isinf(between)] = np.nan
    return ratio(between - within, np.maximum(between, within)) * (size[cluster] > 1)


def _rivals(
    centre: Points, cluster: Ints, middle: Points, first: Ints, second: Ints
) -> tuple[Ints, Ints]:
    """Pair each polygon with the clusters that are adjacent to its own."""
    border = cluster[first] != cluster[second]
    one, other, _ = distinct_pairs(cluster[first][border], cluster[second][border])
    matrix = adjacency(one, other, len(middle))
    degree, size = np.diff(matrix.indptr), np.bincount(cluster)
    is_hub = (degree > _MOST_RIVALS) & (size > MOST_MEMBERS)

    polygon, position = expand(np.where(is_hub, 0, degree)[cluster])
    polygons, rivals = [polygon], [matrix.indices[matrix.indptr[cluster[polygon]] + position]]
    by_cluster, end = np.argsort(cluster, kind="stable"), np.cumsum(size)
    for hub in np.flatnonzero(is_hub):
        inside = by_cluster[end[hub] - size[hub] : end[hub]]
        around = matrix.indices[matrix.indptr[hub] : matrix.indptr[hub + 1]]
        tree = KDTree(as_coordinates(middle[around]))
        nearest = tree.query(as_coordinates(centre[inside]), k=_MOST_RIVALS)[1]
        polygons.append(np.repeat(inside, _MOST_RIVALS))
        rivals.append(around[nearest.ravel()])
    return np.concatenate(polygons), np.concatenate(rivals)


def _distance_sums(origin: Points, member: Points, pair: Ints) -> Floats:
    return group_sum(pair, np.abs(member - origin[pair]), len(origin))
