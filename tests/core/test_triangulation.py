import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial import Delaunay

from clusterscape.core.arrays import as_points
from clusterscape.core.triangulation import triangulate
from clusterscape.core.work import Work


def as_set(triangles):
    return {tuple(sorted(corners)) for corners in triangles.tolist()}


@given(st.integers(0, 999), st.integers(10, 300), st.booleans())
def test_tiles_give_the_one_triangulation(seed, tile_points, clumped):
    random = np.random.default_rng(seed)
    points = random.normal(size=(800, 2))
    if clumped:
        points += random.uniform(0, 60, (5, 2))[random.integers(5, size=800)]
    tiled = triangulate(as_points(points), Work(), tile_points=tile_points)
    assert len(tiled) == len(as_set(tiled))
    assert as_set(tiled) == as_set(Delaunay(points).simplices)


def test_a_far_point_costs_the_rest_no_precision():
    points = np.random.default_rng(0).uniform(0, 10, (500, 2))
    with_outlier = triangulate(as_points(np.vstack([points, [1e9, 1e9]])), Work())
    assert as_set(Delaunay(points).simplices) <= as_set(with_outlier)


@pytest.mark.parametrize("points", [[], [0, 1], [0, 1, 2, 3]])
def test_points_on_a_line_have_no_triangle(points):
    assert triangulate(np.array(points, dtype=complex), Work()).shape == (0, 3)
