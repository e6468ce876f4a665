from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
import shapely
from hypothesis import given
from hypothesis import strategies as st
from shapely import LineString, box
from sklearn.cluster import KMeans

from clusterscape.core.errors import InputError
from clusterscape.core.patterns.grouping import GroupSettings, group_buildings
from clusterscape.core.patterns.grouping.kmeans import k_means
from clusterscape.core.work import Work
from tests.scenes import grid, moved, planted, same_partition, town

SEEDS = st.integers(0, 10_000)


def ids(buildings, barriers=(), **settings):
    return group_buildings(
        buildings, GroupSettings(**settings), barriers=barriers
    ).group_id.tolist()


def through_roads(seed):
    """Return straight roads right across `town`, with no node where they cross."""
    ends = np.random.default_rng(seed).uniform(0, 320, (3, 4))
    down = [LineString([(a, -50), (b, 400)]) for a, b in ends[:, :2]]
    return down + [LineString([(-50, a), (400, b)]) for a, b in ends[:, 2:]]


def ring(count, radius):
    centres = radius * np.exp(2j * np.pi * np.arange(count) / count)
    return [box(c.real - 5, c.imag - 5, c.real + 5, c.imag + 5) for c in centres]


@pytest.mark.parametrize("barriers", [[], [LineString([(-9, -9), (99, -9)]), None]])
@pytest.mark.parametrize("count", [0, 1, 2, 3])
def test_a_few_neighbours_are_one_group(count, barriers):
    assert ids(grid(count), barriers) == [1] * count


def test_two_buildings_are_parted_by_a_road_or_by_distance():
    assert ids(grid(2), [LineString([(12, 0), (12, 10)])]) == [1, 2]
    assert ids(grid(2, gap=49)) == [1, 1]
    assert ids(grid(2, gap=51)) == [1, 2]


def test_rows_with_no_polygon_get_zero():
    assert ids([None, *grid(2), shapely.Polygon()]) == [0, 1, 1, 0]


def test_bad_input_is_refused():
    with pytest.raises(InputError, match="Feature 1 is not a polygon"):
        ids([box(0, 0, 1, 1), shapely.Point(0, 0)])
    with pytest.raises(InputError, match="target group size is 0"):
        GroupSettings(target_size=0)


def test_a_block_splits_at_one_and_a_half_times_the_target():
    assert ids(grid(5), target_size=4) == [1] * 5
    assert ids(grid(6), target_size=4) == [1, 1, 1, 2, 2, 2]
    assert ids(grid(3), target_size=1) == [1, 2, 3]


def test_k_means_cuts_at_the_gaps():
    buildings, expected = planted(grid(3, 3), grid(4, 3, x=60), grid(3, 3, x=135))
    assert ids(buildings) == [1] * 30
    assert ids(buildings, target_size=10) == expected


def test_a_perimeter_block_stays_whole():
    assert ids(ring(65, 150), [shapely.Point(0, 0).buffer(170).exterior]) == [1] * 65


def test_a_row_outside_a_bend_stays_whole():
    assert ids(ring(40, 100)[:18], [shapely.Point(0, 0).buffer(90).exterior]) == [1] * 18


@pytest.mark.parametrize("far", [300, 1e4, 1e7])
def test_hamlets_and_an_outlier_stay_apart(far):
    buildings, expected = planted(grid(3, 2), grid(4, x=far), grid(1, y=-far))
    assert ids(buildings) == expected


def test_long_slabs_end_to_end_are_neighbours():
    assert ids(grid(3, side=150, depth=12, gap=30)) == [1, 1, 1]


def test_unnoded_roads_that_close_no_block_still_part():
    roads = [LineString([(26, -9), (26, 60)]), LineString([(-9, 12), (60, 12)])]
    assert ids(grid(4, 2), roads) == [1, 1, 2, 2, 3, 3, 4, 4]


def test_a_polygon_parts_its_inside_its_hole_and_the_outside():
    moat = box(12, -20, 54, 30) - box(26, -5, 40, 15)
    assert ids(grid(5), [moat]) == [1, 2, 3, 4, 5]
    assert ids(grid(5), [box(26, -5, 99, 15)]) == [1, 1, 2, 2, 2]


def test_no_group_straddles_a_dead_end():
    found = np.reshape(ids(grid(6, 2), [LineString([(-20, 12), (50, 12)])]), (2, 6))
    assert found.tolist() == [[1] * 6, [2] * 6]


def test_a_wide_dead_end_parts_too():
    sides = [*grid(4), *grid(4, y=80)]
    head = grid(1, 5, x=60, y=12)
    found = ids([*sides, *head], [LineString([(-20, 45), (30, 45)])])
    assert found[:8] == [1] * 4 + [2] * 4


def test_a_spur_that_passes_between_no_buildings_parts_nothing():
    assert ids(grid(4), [LineString([(26, -20), (26, -1)])]) == [1] * 4


def test_a_courtyard_building_is_placed_by_its_walls():
    fountain = shapely.Point(20, 20).buffer(5)
    assert ids([box(0, 0, 40, 40) - box(8, 8, 32, 32), box(-12, 0, -2, 40)], [fountain]) == [1, 1]


@pytest.mark.parametrize("degrees", [0, 50, 90, 180, 270])
def test_a_passage_through_a_courtyard_building_leaves_it_on_one_side_at_any_angle(degrees):
    buildings = [box(0, 0, 40, 40) - box(12, 6, 34, 34), box(-12, 15, -2, 25), box(42, 15, 52, 25)]
    passage = [LineString([(20, -50), (20, 90)])]
    assert ids(moved(buildings, degrees=degrees), moved(passage, degrees=degrees)) == [1, 1, 2]


def test_duplicates_join_their_originals_and_count_once():
    assert ids(grid(6) * 3, target_size=3) == [1, 1, 1, 2, 2, 2] * 3
    assert ids(grid(1) * 200, target_size=1) == [1] * 200


def test_a_large_block_gives_compact_groups_near_the_target():
    x, y = np.mgrid[:100, :100].reshape(2, -1) * 14
    group = np.array(ids(shapely.box(x, y, x + 10, y + 10), target_size=20))
    sizes = np.bincount(group)[1:]
    assert sizes.max() < 30
    assert 16 <= sizes.mean() <= 24
    assert max(np.ptp(axis[group == g]) for g in set(group) for axis in (x, y)) <= 9 * 14


@given(SEEDS, st.integers(1, 60))
def test_groups_keep_to_one_block_and_below_the_size_limit(seed, target_size):
    buildings, roads = town(seed), through_roads(seed)
    group = np.array(ids(buildings, roads, target_size=target_size))
    assert np.bincount(group).max() < 1.5 * target_size
    centres = shapely.get_coordinates(shapely.centroid(buildings))
    first, second = np.nonzero(np.triu(group[:, None] == group, 1))
    chords = shapely.linestrings(np.stack([centres[first], centres[second]], axis=1))
    assert not shapely.intersects(chords, shapely.MultiLineString(roads)).any()


@given(SEEDS)
def test_no_neighbours_across_any_dead_end_share_a_group(seed):
    random = np.random.default_rng(seed)
    rows, lengths = random.integers(0, 9, 4), random.integers(1, 9, 4)
    roads = [
        LineString([(-9, 14 * row + 12), (14 * length - 2, 14 * row + 12)])
        for row, length in zip(rows, lengths, strict=True)
    ]
    group = np.reshape(ids(grid(10, 10), roads, target_size=100), (10, 10))
    for row, length in zip(rows, lengths, strict=True):
        assert (group[row, :length] != group[row + 1, :length]).all()
    assert group.max() <= 8


@given(SEEDS, st.floats(0, 360), st.sampled_from([1e-5, 0.3048, 1e3]))
def test_rotation_and_units_change_nothing(seed, degrees, scale):
    buildings, roads = town(seed), [*through_roads(seed)[:1], LineString([(0, 99), (150, 120)])]
    turned = (
        moved(part, scale=scale, degrees=degrees, shift=4e6 * scale) for part in (buildings, roads)
    )
    assert ids(*turned, target_size=12) == ids(buildings, roads, target_size=12)


@given(SEEDS)
def test_row_order_does_not_even_break_ties(seed):
    buildings = np.array(grid(9, 9))
    order = np.random.default_rng(seed).permutation(len(buildings))
    expected = np.array(ids(buildings, target_size=10))[order]
    assert same_partition(ids(buildings[order], target_size=10), expected)


def test_k_means_of_many_blocks_is_nearly_as_tight_as_the_best_of_ten_starts():
    random = np.random.default_rng(0)
    k = np.tile(np.arange(2, 9), 3)
    block = random.integers(0, len(k), 3000)
    coordinates = random.uniform(0, 1, (len(block), 2))
    label = k_means(coordinates @ [1, 1j], block, k, Work())
    ratios = []
    for number, count in enumerate(k):
        own, own_label = coordinates[block == number], label[block == number]
        assert set(own_label) == set(range(count))
        inertia = sum(
            own[own_label == c].var(axis=0).sum() * sum(own_label == c) for c in range(count)
        )
        ratios.append(inertia / KMeans(count, n_init=10, random_state=0).fit(own).inertia_)
    assert np.mean(ratios) < 1.07
    assert max(ratios) < 1.25


def test_progress_rises_to_one_on_the_callers_executor():
    shares, buildings, roads = [], town(1, 600), through_roads(1)
    with ThreadPoolExecutor(1) as executor:
        groups = group_buildings(
            buildings, barriers=roads, progress=shares.append, executor=executor
        )
    assert groups.group_id.tolist() == ids(buildings, roads)
    assert np.diff(shares).min() > -1e-12
    assert shares[-1] == 1


def test_progress_cancels_by_raising():
    def cancel(done):
        if done > 0.7:
            raise InterruptedError

    with pytest.raises(InterruptedError):
        group_buildings(town(1), progress=cancel)
