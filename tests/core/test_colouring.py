import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial import Delaunay

from clusterscape.core.colouring import colour_groups


@given(st.integers(0, 999), st.sampled_from([6, 12]))
def test_neighbours_on_a_map_differ(seed, count):
    triangles = Delaunay(np.random.default_rng(seed).random((2000, 2))).simplices
    first, second = triangles.ravel(), np.roll(triangles, 1, axis=1).ravel()
    colours = colour_groups(np.tile(np.arange(2000), 2), first, second, count)
    assert (colours[first] != colours[second]).all()
    assert set(colours) == set(range(count))


def test_lone_members_are_grey_and_do_not_hide_a_neighbour():
    # Group 1 has no neighbour, so taking turns alone would give 0 and 2 the same colour.
    group = np.array([0, 0, 1, 1, 2, 2, 3])
    colours = colour_groups(group, np.array([1, 6]), np.array([6, 4]), 2)
    assert colours[3] == -1
    assert colours[0] != colours[2]
