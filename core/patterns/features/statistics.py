"""Statistics of whole groups, which join the network at its readout."""

from __future__ import annotations

import numpy as np

from ...arrays import Floats, Points, dot, group_max, group_mean, group_sum
from .hulls import Hulls
from .layout import Layout
from .relations import link_moment
from .shapes import Shapes

_RIDGE = 1e-4
# Above this many buildings a group is simply large.
_MOST_COUNTED = 100


def statistics(layout: Layout, shapes: Shapes, hulls: Hulls) -> dict[str, Floats]:
    """Return one value of each statistic for each group."""
    return _outline(layout, hulls) | _fits(layout) | _likeness(layout, shapes, hulls)


def _outline(layout: Layout, hulls: Hulls) -> dict[str, Floats]:
    hull, footprints, group = hulls.footprints, layout.footprints, layout.group
    box = Shapes.of(hull)
    lining = footprints.side * np.exp(-hulls.clearance / (0.3 * footprints.side))
    return {
        "buildings": np.log(np.minimum(layout.size, _MOST_COUNTED)),
        "hull_density": np.minimum(group_sum(group, footprints.area) / hull.area, 1),
        "hull_compactness": np.log(4 * np.pi * hull.area / hull.perimeter**2),
        "hull_rectangularity": hull.area / (box.along * box.across),
        "hull_squareness": np.abs(hulls.walls),
        "hull_width": np.arcsinh(hull.width / layout.side),
        "hull_lining": np.log(group_sum(group, lining) / hull.perimeter + 0.01),
        "hollowness": layout.weighted_mean(hulls.depth) / hull.width,
        "open_middle": np.arcsinh(
            layout.distance_to_centroid(
                np.arange(len(layout.size)), np.zeros(len(layout.size), complex)
            )
            / layout.spread
        ),
        "tree_to_hull": np.arcsinh(layout.spacing * (layout.size - 1) / hull.perimeter),
        "spacing": np.log(layout.spacing / layout.side),
    }


def _fits(layout: Layout) -> dict[str, Floats]:
    """Return the residuals of a line, a cubic curve and a circle through the centroids."""
    group, clarity = layout.group, np.abs(layout.axis)
    local = layout.offset * (np.exp(-0.5j * np.angle(layout.axis)) / layout.spread)[group]
    x, y, one = local.real, local.imag, np.ones(len(group))
    line = np.sqrt(layout.weighted_mean(y**2))
    # With no clear axis there is no direction to fit a curve along.
    trust = np.minimum(4 * clarity, 1)
    curve = trust * _residual(layout, y, [one, x, x**2, x**3]) + (1 - trust) * line
    circle = _residual(layout, x**2 + y**2, [one, x, y])
    in_sides = layout.spread / layout.side
    return {
        "line_residual": np.log(line + 0.01),
        "line_residual_in_sides": np.log(line * in_sides + 0.03),
        "line_residual_most": np.log(
            trust * group_max(group, np.abs(y), len(line)) * in_sides + 0.1
        ),
        "curve_residual": np.log(curve + 0.01),
        "curve_residual_in_sides": np.log(curve * in_sides + 0.03),
        "curve_gain": (curve + 0.01) / (line + 0.01),
        "circle_residual": np.log(circle + 0.02),
        "lopsidedness": np.abs(layout.moment(local * np.abs(local) ** 2)),
    }


def _residual(layout: Layout, target: Floats, terms: list[Floats]) -> Floats:
    """Return the root mean square left by each group's least-squares fit."""
    normal = np.array([[layout.weighted_mean(a * b) for a in terms] for b in terms]).T
    moments = np.array([layout.weighted_mean(term * target) for term in terms]).T
    fit = np.linalg.solve(normal + _RIDGE * np.eye(len(terms)), moments[:, :, None])[:, :, 0]
    left = target - (fit[layout.group] * np.column_stack(terms)).sum(axis=1)
    return np.sqrt(layout.weighted_mean(left**2))


def _likeness(layout: Layout, shapes: Shapes, hulls: Hulls) -> dict[str, Floats]:
    group, link_group = layout.group, layout.group[layout.links[0]]
    walls: Points = layout.moment(shapes.walls)
    log_area, log_length = np.log(layout.footprints.area), np.log(layout.link_length)
    area_deviation = np.abs(log_area - layout.weighted_mean(log_area)[group])
    link_deviation = log_length - group_mean(link_group, log_length)[link_group]
    elongation = shapes.elongation - layout.weighted_mean(shapes.elongation)[group]
    return {
        "wall_coherence": np.abs(walls),
        "axis_coherence": np.abs(layout.moment(shapes.axis)),
        "link_coherence": np.abs(link_moment(layout, 2)),
        "link_squareness": np.abs(link_moment(layout, 4)),
        "hull_along_walls": dot(walls, hulls.walls),
        "area_spread": np.log(layout.mean(area_deviation) + 0.05),
        "main_area_spread": np.log(layout.weighted_mean(area_deviation) + 0.05),
        "largest_share": np.log(group_max(group, layout.weight, len(layout.size)) * layout.size),
        "elongation_spread": np.log(layout.weighted_mean(np.abs(elongation)) + 0.03),
        "link_spread": np.log(group_mean(link_group, np.abs(link_deviation)) + 0.02),
        "longest_link": group_max(link_group, link_deviation, len(layout.size)),
    }
