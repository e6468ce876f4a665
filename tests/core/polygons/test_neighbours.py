import time

import numpy as np
import pytest
import shapely
from hypothesis import given
from hypothesis import strategies as st
from shapely import box

from clusterscape.core.footprints import Footprints
from clusterscape.core.polygons.neighbours import link_neighbours
from clusterscape.core.work import Work
from tests.scenes import grid, moved, town

SQUARE = box(0, 0, 10, 10)


def links_of(*polygons):
    return link_neighbours(Footprints.of(np.array(polygons)), Work())


def pairs(links):
    return set(zip(links.first.tolist(), links.second.tolist(), strict=True))


def test_the_bridge_of_two_squares():
    links = links_of(SQUARE, box(14, 0, 24, 10))
    assert pairs(links) == {(0, 1)}
    assert [links.least_gap[0], links.mean_gap[0]] == pytest.approx([4, 4])
    assert [links.skeleton[0], links.fill[0]] == pytest.approx([10, 1])
    # Each triangle has one straight edge, and one that also runs a third of the wall.
    assert links.mean_edge[0] == pytest.approx((4 + np.hypot(4, 10 / 3)) / 2)


@pytest.mark.parametrize("degrees", [0, 33])
def test_a_shared_wall_is_a_bridge_with_no_gap(degrees):
    links = links_of(*moved([SQUARE, box(10, 0, 16, 10).reverse()], degrees=degrees))
    assert [links.least_gap[0], links.mean_edge[0]] == [0, 0]
    assert [links.skeleton[0], links.fill[0]] == pytest.approx([10, 1])


@pytest.mark.parametrize(
    "other",
    [box(10, 3, 20, 13), box(8, 2, 18, 12), box(4, 4, 6, 6), SQUARE, box(10, 10, 20, 20)],
    ids=["unnoded wall", "overlap", "inside", "duplicate", "corner"],
)
def test_any_contact_has_no_gap(other):
    links = links_of(*moved([SQUARE, other], degrees=20))
    assert pairs(links) == {(0, 1)}
    assert links.least_gap[0] == 0


def test_a_crack_keeps_its_width():
    assert links_of(SQUARE, box(10.1, 1, 20, 11)).least_gap[0] == pytest.approx(0.1)


def test_a_row_links_only_next_doors():
    assert pairs(links_of(*grid(4))) == {(0, 1), (1, 2), (2, 3)}
    assert pairs(links_of(*grid(4, gap=0))) == {(0, 1), (1, 2), (2, 3)}


def test_a_long_straight_row_is_quick():
    row, start = grid(3000), time.process_time()
    assert len(links_of(*row)) == 2999
    assert time.process_time() - start < 4


def test_a_polygon_in_a_hole_sees_only_its_host():
    ring = box(0, 0, 40, 40).difference(box(10, 10, 30, 30))
    assert pairs(links_of(ring, box(15, 15, 25, 25), box(45, 0, 60, 40))) == {(0, 1), (0, 2)}


def test_huts_beside_a_huge_polygon_get_their_true_gap():
    links = links_of(box(-5000, -5000, 5000, -3), *grid(5, side=4))
    assert links.least_gap[links.first == 0] == pytest.approx([3] * 5)


@given(st.integers(0, 999))
def test_each_polygon_is_linked_to_its_nearest(seed):
    polygons = np.array(town(seed, 60))
    # shapely 2.0 refuses an array beside a view of it.
    distance = shapely.distance(polygons[:, None].copy(), polygons) + np.diag([np.inf] * 60)
    links = links_of(*polygons)
    found = np.full((60, 60), np.inf)
    found[links.first, links.second] = found[links.second, links.first] = links.least_gap
    assert found.min(axis=1) == pytest.approx(distance.min(axis=1), abs=0.5)
