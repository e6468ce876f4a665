import networkx as nx
import numpy as np
import pytest
import shapely
from hypothesis import given
from hypothesis import strategies as st
from shapely import box

from clusterscape.core.patterns.features.graphs import describe
from clusterscape.core.patterns.features.shapes import INDICES
from tests.core.patterns.scenes import arc
from tests.scenes import grid, town


def described(*groups):
    polygons = np.array([polygon for group in groups for polygon in group])
    return describe(polygons, np.repeat(np.arange(len(groups)), [len(group) for group in groups]))


def test_indices_by_hand():
    corner = box(30, 0, 50, 20).difference(box(40, 10, 50, 20))
    features = described([box(0, 0, 20, 5), corner]).buildings
    assert tuple(features)[:10] == INDICES
    assert np.exp(features["area"]) == pytest.approx([0.5, 1.5])
    assert np.exp(features["perimeter"]) == pytest.approx(np.array([50, 80]) / 200**0.5)
    assert np.exp(features["elongation"]) == pytest.approx([4, 1])
    assert features["compactness"] == pytest.approx([400 * np.pi / 2500, 1200 * np.pi / 6400])
    assert features["rectangularity"] == pytest.approx([1, 0.75])
    assert features["concavity"] == pytest.approx([0, 1 / 7])
    assert features["wall_orientation"] == pytest.approx([1, 1])


def test_each_fit_favours_its_own_shape():
    row, bend, lattice = 0, 1, 2
    groups = described(grid(9), arc(), grid(4, 4)).groups
    assert groups["line_residual"].argmin() == row
    assert groups["curve_gain"].argmin() == bend
    assert groups["circle_residual"].argmin() == bend
    assert groups["line_residual"].argmax() == lattice
    assert groups["hull_density"][lattice] == pytest.approx(1600 / 52**2)


@given(st.integers(0, 999))
def test_trees_are_minimal(seed):
    far_rows = grid(12, gap=1) + grid(12, y=900, gap=1, turn=3)
    groups = [town(seed, 40), town(seed + 1, 3), far_rows]
    graphs = described(*groups)
    centres = shapely.centroid([polygon for group in groups for polygon in group])
    found = nx.Graph()
    lengths = shapely.distance(centres[graphs.first], centres[graphs.second])
    found.add_weighted_edges_from(zip(graphs.first, graphs.second, lengths, strict=True))
    assert nx.number_connected_components(found) == 3
    shortest = 0
    for group in groups:
        points = shapely.centroid(group)
        # shapely 2.0 refuses an array beside a view of it.
        complete = nx.from_numpy_array(shapely.distance(points[:, None].copy(), points))
        shortest += nx.minimum_spanning_tree(complete).size("weight")
    assert nx.minimum_spanning_tree(found).size("weight") == pytest.approx(shortest)
    assert np.count_nonzero(graphs.first < 40) <= 41


def test_a_perfect_grid_keeps_all_tied_links():
    assert len(described(grid(3, 3)).first) == 12


@pytest.mark.parametrize(
    "group",
    [
        grid(1) * 3,
        grid(3, gap=0),
        [box(0, 0, 1e3, 1e-3), *grid(2, x=1e6)],
        [shapely.Point(0, 0).buffer(r) for r in (1, 2, 3)],
    ],
    ids=["copies", "touching", "sliver and far", "nested circles"],
)
def test_odd_groups_have_finite_features(group):
    graphs = described(group)
    assert all(np.isfinite(values).all() for values in (graphs.buildings | graphs.groups).values())
