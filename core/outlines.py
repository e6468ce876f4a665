"""A shape around each cluster that follows its polygons and closes the gaps between them."""

from __future__ import annotations

import numpy as np
import shapely
from scipy.sparse.csgraph import minimum_spanning_tree

from .arrays import Floats, Geometries, Ints, Points, group_max, group_mean, run_starts, whole_runs
from .footprints import Footprints
from .graphs import adjacency, both_ways, distinct_pairs
from .work import Work

# Polygons grow, then shrink, by these shares of the widest gap that holds their cluster together.
_GROW, _SHRINK = 0.7, 0.55
# Growing a ragged shore takes time by the square of its vertices, so it is first smoothed, by less
# than the margin that the shrinking leaves.
_MOST_VERTICES, _SMOOTH = 100, 0.1
# Larger clusters are drawn in patches of about this many polygons, to keep each call short.
_PATCH_POLYGONS = 400
_POLYGONS_PER_PIECE = 1_000


def cluster_outlines(
    footprints: Footprints, cluster: Ints, links: tuple[Ints, Ints, Floats], work: Work
) -> Geometries:
    """Return each cluster's outline. ``links`` are pairs within clusters, and their gaps."""
    count, (first, second, gap) = int(cluster.max(initial=-1)) + 1, links
    # A hundredth of a side keeps the weight of touching pairs from being read as no edge.
    cushion = group_mean(cluster, footprints.side, count)[cluster[first]] / 100
    graph = adjacency(first, second, len(cluster), gap + cushion)
    tree = minimum_spanning_tree(graph).tocoo()
    widest = np.maximum(group_max(cluster[tree.row], tree.data, count), 0)
    # An outlier that the minimum size has forced in must not inflate the whole outline.
    widest = np.minimum(widest, 20 * group_mean(cluster, footprints.side, count))

    patch = _patches(footprints.centre, cluster)
    node, neighbour = both_ways(first, second)
    # Each patch takes in the neighbours of its own polygons, so that patches overlap.
    member_patch = np.concatenate([patch, patch[node]])
    member = np.concatenate([np.arange(len(cluster)), neighbour]) + len(cluster)
    member_patch, member, _ = distinct_pairs(member_patch, member)
    member -= len(cluster)

    patch_cluster = cluster[member[run_starts(member_patch)]]
    parts = whole_runs(member_patch, _POLYGONS_PER_PIECE)
    pieces = (
        (footprints.polygons[member[part]], member_patch[part], widest[cluster[member[part]]])
        for part in parts
    )
    patches = np.concatenate([footprints.polygons[:0], *work.map(_close, pieces, len(parts))])

    first_patch = run_starts(patch_cluster)
    outlines, ends = patches[first_patch], [*first_patch[1:], len(patches)]
    for large in np.flatnonzero(np.bincount(patch_cluster) > 1):
        outlines[large] = shapely.union_all(patches[first_patch[large] : ends[large]])
        work.report(1)
    return outlines


def _patches(centre: Points, cluster: Ints) -> Ints:
    """Split large clusters into compact patches, numbered in the order of the clusters."""
    patch = cluster
    for turn in range(64):
        large = np.bincount(patch)[patch] > _PATCH_POLYGONS
        if not large.any():
            break
        axis = centre.imag if turn % 2 else centre.real
        beyond = large & (axis > group_mean(patch, axis)[patch])
        patch = np.unique(2 * patch + beyond, return_inverse=True)[1]
    return patch


def _close(polygons: Geometries, patch: Ints, gap: Floats) -> Geometries:
    # Stacked copies, such as the flats of one parcel, would each be cut against all the others.
    keys = zip(patch.tolist(), shapely.to_wkb(polygons).tolist(), strict=True)
    distinct = list({key: index for index, key in enumerate(keys)}.values())
    polygons, patch, gap = polygons[distinct], patch[distinct], gap[distinct]
    ragged = (shapely.get_num_coordinates(polygons) > _MOST_VERTICES) & (gap > 0)
    polygons[ragged] = shapely.simplify(polygons[ragged], _SMOOTH * gap[ragged])
    # Notches that would close anyway, and shared walls, only add crossings to the grown outline.
    hulls = shapely.convex_hull(polygons)
    polygons = np.where(shapely.area(hulls) - shapely.area(polygons) < gap**2 / 4, hulls, polygons)
    groups = shapely.buffer(shapely.geometrycollections(polygons, indices=patch - patch[0]), 0)

    gap = gap[run_starts(patch)]
    grown = shapely.buffer(groups, _GROW * gap, join_style="mitre", mitre_limit=2)
    closed: Geometries = shapely.buffer(grown, -_SHRINK * gap, quad_segs=2)
    return closed
