"""Whole runs on planted streets."""

import numpy as np
import pytest
import shapely
from hypothesis import given
from hypothesis import strategies as st
from shapely import LineString, Point

from benchmarks.streets.planted import plant
from clusterscape.core.errors import InputError
from clusterscape.core.streets.zones import ZoneSettings, zone_streets
from clusterscape.core.streets.zones.settings import METHODS

seeds = st.integers(0, 99)


def street(*blocks, **settings):
    """Zone a street of (metres, letters) blocks, whose letters repeat every 10 m; - is no POI."""
    letters = "".join((pattern * metres)[: metres // 10] for metres, pattern in blocks)
    pois = [Point(5 + 10 * step, 8) for step in range(len(letters))]
    functions = [None if letter == "-" else letter for letter in letters]
    line = LineString([(0, 0), (10 * len(letters), 0)])
    return zone_streets([line], pois, functions, ZoneSettings(**settings))


def table(zones):
    return list(zip(zones.label, np.round(zones.to_m, -1), strict=True))


def zoned(planted, **settings):
    return zone_streets(planted.streets, planted.pois, planted.functions, ZoneSettings(**settings))


def test_every_kind_of_zone():
    zones = street((330, "a"), (440, "bc"), (300, "-"), (600, "abcdef"), (400, "def"))
    assert zones.kind.tolist() == ["single", "mixed", "no_data", "diverse", "mixed"]
    assert zones.label.tolist() == ["a", "b+c", "no_data", "diverse", "d+e+f"]
    assert zones.to_m == pytest.approx([330, 790, 1050, 1640, 2070], abs=15)
    assert zones.over_represented.tolist()[:3] == ["a", "b+c", None]
    assert zones.density[0] == pytest.approx(100, abs=3)


def test_two_pure_blocks_are_not_a_mix():
    assert table(street((300, "a"), (300, "b"))) == [("a", 300), ("b", 600)]
    assert street((300, "a"), (300, "b"), k=1).label == ["diverse"]
    assert street((300, "a"), (300, "b"), k=1, beta=0.1).label == ["a+b"]


def test_theta_and_alpha_act_on_the_default():
    assert street((600, "aab")).label == ["a+b"]
    assert street((600, "aab"), theta=0.6).label == ["a"]
    assert street((600, "aab"), alpha=0.2).label == ["diverse"]


def test_a_fixed_k_keeps_the_clearest_borders():
    blocks = (400, "a"), (400, "ab"), (400, "c")
    assert len(street(*blocks, k=3)) == 3
    assert street(*blocks, k=2).to_m == pytest.approx([800, 1200], abs=10)


def test_few_pois_are_no_data():
    assert street((40, "a")).label == ["no_data"]
    assert street((50, "a")).label == ["a"]


def test_balance_lifts_a_rare_function():
    assert street((800, "aaab")).label == ["a"]
    assert street((800, "aaab"), balance=True).shares[0] == pytest.approx([0.634, 0.366], abs=1e-3)


def test_weights_decide_shares_and_borders():
    x = np.arange(5, 800, 10)
    weights = np.where((np.arange(80) % 2 == 0) == (x < 400), 20, 1)
    pois, line = shapely.points(x, 0), LineString([(0, 0), (800, 0)])
    assert zone_streets([line], pois, ["a", "b"] * 40, weights=weights).label.tolist() == ["a", "b"]
    with pytest.raises(InputError, match="POI 0 has the weight -20"):
        zone_streets([line], pois, ["a", "b"] * 40, weights=-weights)


def test_the_buffer_has_flat_ends_and_a_corner_poi_counts_on_both_streets():
    lines = [LineString([(0, 0), (100, 0), (100, 100)]), LineString([(0, -60), (100, -60)])]
    pois = shapely.points([(0, 50), (-1, 5), (50, 51), (120, -20), (100, 101), (30, -20), (30, 51)])
    zones = zone_streets(lines, pois, "a" * 7)
    assert zones.counts.tolist() == [[4], [1]]
    assert zones.poi_zone.tolist() == [1, 0, 1, 1, 0, 1, 0]
    assert zone_streets(lines, pois, "a" * 7, ZoneSettings(nearest_only=True)).counts[1] == 0


@given(seeds)
def test_projection_matches_shapely(seed):
    random = np.random.default_rng(seed)
    line = LineString(np.cumsum(random.normal(20, 60, (12, 2)), axis=0))
    pois = shapely.points(random.uniform(*np.reshape(line.bounds, (2, 2)), (400, 2)))
    along = shapely.line_locate_point(line, pois)
    near = shapely.dwithin(line, pois, 50) & (along > 0) & (along < line.length - 1e-6)
    units, _ = zone_streets([line], pois, "a" * 400).units()
    expected, _ = np.histogram(np.round(along[near], 4), [*units.from_m, line.length])
    assert units.counts[:, 0].tolist() == expected.tolist()


@pytest.mark.parametrize("method", METHODS)
def test_odd_streets_are_covered_exactly(method):
    streets = [
        shapely.MultiLineString([[(0, 0), (200, 0)], [(500, 0), (200, 0)], [(900, 0), (700, 0)]]),
        LineString([(5, 5), (5, 5)]),
        None,
        shapely.box(0, 100, 300, 400).exterior,
        LineString([(0, 5000), (0, 5000), (10, 5000)]),
    ]
    random = np.random.default_rng(0)
    pois = [*shapely.points(random.uniform(-50, 900, (2000, 2))), None, shapely.box(0, 0, 9, 9)]
    zones = zone_streets(
        streets, pois, random.choice(["a", "b", None], 2002), ZoneSettings(method=method)
    )
    assert np.bincount(zones.street, zones.to_m - zones.from_m) == pytest.approx(
        [700, 0, 0, 1200, 10]
    )
    assert shapely.length(zones.lines()) == pytest.approx(zones.to_m - zones.from_m, abs=1e-3)
    assert zones.kind[-1] == "no_data"


@given(seeds, st.sampled_from(METHODS))
def test_direction_and_row_order_change_nothing(seed, method):
    planted, settings = plant(seed, 60, streets=3), ZoneSettings(method=method)
    zones = zoned(planted, method=method)
    backwards = shapely.reverse(planted.streets[::-1])
    other = zone_streets(backwards, planted.pois[::-1], planted.functions[::-1], settings)
    assert other.label[::-1].tolist() == zones.label.tolist()
    assert shapely.equals_exact(shapely.reverse(other.lines()[::-1]), zones.lines(), 0.02).all()
    drawn = shapely.line_interpolate_point(backwards[other.street], other.from_m)
    assert shapely.dwithin(drawn, shapely.get_point(other.lines(), 0), 1e-3).all()


@given(seeds, st.sampled_from([5, 20, 100]))
def test_zones_are_long_full_and_unlike_their_neighbours(seed, per_km):
    zones = zoned(plant(seed, per_km, streets=5))
    has_data = zones.kind != "no_data"
    assert (zones.to_m - zones.from_m)[has_data].min(initial=100) >= 99.99
    assert zones.counts.sum(axis=1)[has_data].min(initial=5) >= 5
    assert not ((zones.label[1:] == zones.label[:-1]) & (np.diff(zones.street) == 0)).any()


@pytest.mark.parametrize(("per_km", "least"), [(30, 0.87), (100, 0.96), (300, 0.98)])
def test_planted_zones_are_found_and_shuffled_streets_stay_whole(per_km, least):
    planted = plant(2027, per_km, streets=18_000 // per_km)
    zones = zoned(planted)
    assert planted.accuracy(zones.street, zones.from_m, zones.to_m, zones.label) >= least
    shuffled = zone_streets(planted.streets, planted.pois, planted.shuffled_functions())
    assert (np.bincount(shuffled.street) > 1).mean() < 0.02


def test_separate_parts_are_measured_in_the_order_in_which_they_are_drawn():
    parts = [[(800, 0), (500, 0)], [(400, 0), (200, 0)], [(200, 0), (0, 0)]]
    zones = zone_streets([shapely.MultiLineString(parts)], [Point(100, 5)], ["shop"])
    assert shapely.get_coordinates(zones.lines()[0]).tolist() == [[800, 0], [500, 0]]
    assert (zones.to_m[0], zones.to_m[-1]) == (300, 700)


def test_case_and_spaces_make_no_new_function():
    zones = zone_streets(
        [LineString([(0, 0), (9, 0)])], [Point(1, 1)] * 5, ["Shop", "shop ", "shop", "", np.nan]
    )
    assert (zones.functions, zones.counts.tolist()) == (("shop",), [[3]])


@pytest.mark.parametrize(
    ("streets", "functions", "message"),
    [
        ([LineString([(0, 620), (900, 620)])], ["a"] * 50, "nearest is 620 m.*GCJ-02 and BD-09"),
        ([LineString([(0, 0), (900, 0)])], [None] * 50, "No POI has both"),
        ([LineString([(0, 0), (900, 0)])], range(50), "50 different functions"),
        ([None], ["a"] * 50, "no street with a length"),
        ([Point(0, 0)], ["a"] * 50, "Feature 0 is not a line"),
        ([LineString([(0, 0), (6e8, 0)])], ["a"] * 50, "Raise UNIT_LENGTH"),
    ],
)
def test_bad_input(streets, functions, message):
    with pytest.raises(InputError, match=message):
        zone_streets(streets, shapely.points(np.arange(50), 0), functions)
