"""How each building stands towards its neighbours in the tree, and within its group."""

from __future__ import annotations

import numpy as np

from ...arrays import Floats, Points, dot, group_max, group_mean, group_min, point_sums
from .hulls import Hulls
from .layout import Layout
from .shapes import Shapes

# A parallel row is looked for this many link lengths to each side.
_SIDE_STEPS = (1.5, 4.0)


def relations(layout: Layout, shapes: Shapes, hulls: Hulls) -> dict[str, Floats]:
    """Return the features that come from a building's links and its place."""
    return _along_links(layout, shapes) | _lattice(layout) | _place(layout, shapes, hulls)


def link_gaps(layout: Layout, shapes: Shapes) -> Floats:
    """Return the open ground that each link crosses."""
    (node, other), direction = layout.links, layout.link_direction
    inside = shapes.reach(node, direction) + shapes.reach(other, direction)
    return np.maximum(layout.link_length - inside, 0)


def link_moment(layout: Layout, symmetry: int) -> Points:
    """Return the mean direction of each group's links."""
    group = layout.group[layout.links[0]]
    return point_sums(group, layout.link_direction**symmetry) / np.bincount(group)


def _along_links(layout: Layout, shapes: Shapes) -> dict[str, Floats]:
    (node, other), direction, length = layout.links, layout.link_direction, layout.link_length
    group, count, degree = layout.group, len(layout.group), np.bincount(node)
    log_area = np.log(layout.footprints.area)
    gap = np.arcsinh(2 * link_gaps(layout, shapes) / layout.side[group[node]])
    pull, axis, cross = (point_sums(node, direction**power) / degree for power in (1, 2, 4))
    return {
        "is_end": (degree == 1).astype(float),
        "is_fork": (degree > 2).astype(float),
        "link_length": np.log(group_mean(node, length) / layout.spacing[group]),
        "link_contrast": np.log(group_max(node, length, count) / group_min(node, length, count)),
        "least_gap": group_min(node, gap, count),
        "mean_gap": group_mean(node, gap),
        "turning": np.abs(pull) * (degree > 1),
        "straightness": np.abs(axis),
        "squareness": np.abs(cross),
        "area_difference": group_mean(node, np.abs(log_area[node] - log_area[other])),
        "elongation_difference": group_mean(
            node, np.abs(shapes.elongation[node] - shapes.elongation[other])
        ),
        "wall_difference": group_mean(node, np.abs(shapes.walls[node] - shapes.walls[other])),
        "axis_difference": group_mean(node, np.abs(shapes.axis[node] - shapes.axis[other])),
        "links_along_walls": dot(cross, shapes.walls),
        "links_along_axis": dot(axis, shapes.axis),
        "links_parallel": dot(axis, link_moment(layout, 2)[group]),
        "links_square": dot(cross, link_moment(layout, 4)[group]),
    }


def _lattice(layout: Layout) -> dict[str, Floats]:
    """Look for buildings where a lattice would have them: onward, and in a row to the side."""
    (node, other), length, count = layout.links, layout.link_length, len(layout.group)
    group, step = layout.group[node], layout.link_direction * length
    onward = layout.distance_to_centroid(group, layout.offset[node] - step) / length
    features = {
        "lattice_miss": group_mean(node, onward),
        "lattice_best": group_min(node, onward, count),
    }
    middle = (layout.offset[node] + layout.offset[other]) / 2
    for number, steps in enumerate(_SIDE_STEPS, 1):
        left = layout.distance_to_centroid(group, middle + 1j * steps * step) / (steps * length)
        right = np.roll(left, len(left) // 2)  # the same link from its other end
        features[f"nearer_side_{number}"] = group_mean(node, np.minimum(left, right))
        features[f"further_side_{number}"] = group_mean(node, np.maximum(left, right))
    for rank, distance in enumerate(layout.nearest_distances.T, 1):
        features[f"neighbour_{rank}"] = np.log(distance + 0.05)
    return features


def _place(layout: Layout, shapes: Shapes, hulls: Hulls) -> dict[str, Floats]:
    group = layout.group
    offset = layout.offset / layout.spread[group]
    return {
        "hull_clearance": np.arcsinh(2 * hulls.clearance / layout.side[group]),
        "hull_depth": hulls.depth / hulls.footprints.width[group],
        "walls_along_hull": dot(shapes.walls, hulls.walls[group]),
        "wall_clarity": np.abs(shapes.walls),
        "remoteness": np.abs(offset),
        "along_group_axis": np.arcsinh(dot(offset**2, layout.axis[group])),
    }
