import numpy as np
import pytest
import shapely
from hypothesis import given
from hypothesis import strategies as st
from shapely import LineString, MultiLineString, Point

from clusterscape.core.errors import InputError
from clusterscape.core.streets.roads import StreetSettings, build_streets


def line(*numbers):
    return LineString(np.reshape(numbers, (-1, 2)))


def bend(degrees):
    tip = 100 + 100 * np.exp(1j * np.radians(degrees))
    return [line(0, 0, 100, 0), line(100, 0, tip.real, tip.imag)]


def arc(radius, start, stop):
    points = radius * np.exp(1j * np.radians(np.arange(start, stop + 1, 15)))
    return LineString(np.c_[points.real, points.imag].round(6))


def pair(apart, length=300):
    return [line(0, 0, length, 0), line(length, apart, 0, apart)]


def sharpest_turn(street):
    steps = np.diff(shapely.get_coordinates(street) @ [1, 1j])
    return np.abs(np.angle(steps[1:] / steps[:-1], deg=True)).max(initial=0)


@pytest.mark.parametrize(
    ("degrees", "names", "count"),
    [
        (45, ["A", " a "], 1),
        (46, ["A", "A"], 2),
        (30, ["A", "B"], 1),
        (31, ["A", "B"], 2),
        (30, [None, None], 1),
        (31, ["", np.nan], 2),
    ],
)
def test_ways_join_up_to_the_angle_for_their_names(degrees, names, count):
    assert build_streets(bend(degrees), names=names).count == count


def test_a_name_is_followed_before_the_straight_way_on():
    streets = build_streets([*bend(40), line(100, 0, 150, 0)], names=["A", "A", "B"])
    assert streets.all_names.tolist() == ["A", "B"]
    assert streets.length == pytest.approx([200, 50])


def test_a_main_road_is_followed_before_a_side_street_of_the_same_name():
    streets = build_streets(
        [*bend(25), line(100, 0, 150, 0)],
        names=["A", "B", "A"],
        classes=["primary", "primary", "residential"],
    )
    assert streets.all_names.tolist() == ["A; B", "A"]


def test_the_longest_name_and_class_hold_and_all_names_run_from_the_west():
    ways = [line(350, 0, 300, 0), line(300, 0, 200, 0), line(200, 0, 0, 0)]
    streets = build_streets(ways, names=["A", "B", None], classes=["road", "road", "primary"])
    assert (streets.name[0], streets.all_names[0]) == ("B", "B; A")
    assert streets.road_class[0] == "primary"
    assert streets.lines[0].coords[0] == (0, 0)


@pytest.mark.parametrize(
    ("x", "y", "count"), [(125, 0, 1), (126, 0, 2), (99, 0, 1), (100, 20, 2), (120, 4, 1)]
)
def test_gaps_are_bridged_between_ends_that_face_each_other(x, y, count):
    streets = build_streets([line(0, 0, 100, 0), line(x, y, 300, y)])
    assert streets.count == count
    assert sharpest_turn(streets.lines[0]) < 20


def test_a_short_piece_is_not_jumped_and_a_short_street_is_kept():
    ways = [line(0, 0, 100, 0), line(100, 0, 105, 0), line(105, 0, 200, 0), line(50, 0, 50, 4)]
    assert build_streets(ways, names=list("ABAC")).length.tolist() == [200, 4]


@pytest.mark.parametrize("shared", [[], [50, 0]])
def test_ways_cross_without_being_split(shared):
    ways = [line(0, 0, *shared, 100, 0), line(50, -40, *shared, 50, 40)]
    assert build_streets(ways).length.tolist() == [100, 80]


def test_a_way_keeps_its_corner_at_a_junction():
    ways = [line(0, 0, 100, 0, 100, 100), line(100, 0, 150, -50)]
    assert build_streets(ways).length[0] == 200


def test_duplicates_parts_and_rows_without_length():
    parts = MultiLineString([[(0, 0), (50, 0), (50, 0)], [(100, 0), (50, 0)]])
    junk = [None, LineString(), line(5, 5, 5, 5), Point(1, 1)]
    streets = build_streets([line(50, 0, 0, 0), parts, *junk], names=[None, *"ABBBB"])
    assert (streets.length.tolist(), streets.all_names.tolist()) == ([100], ["A"])


def test_a_way_that_comes_straight_back_is_drawn_once():
    streets = build_streets([line(0, 0, 200, 0, 0, 10)], names=["A"])
    assert streets.length == pytest.approx([200], abs=1)


def test_a_dual_carriageway_becomes_its_middle():
    (street,) = build_streets(pair(40), names=["A", "A"]).lines
    assert street.bounds == pytest.approx((0, 20, 300, 20))


@pytest.mark.parametrize(
    ("apart", "tags", "count"),
    [
        (42, {"names": ["A", "A"]}, 2),
        (15, {"names": ["A", "B"]}, 2),
        (15, {}, 1),
        (30, {}, 2),
        (30, {"classes": ["trunk", "trunk"]}, 1),
        (15, {"classes": ["trunk", "residential"]}, 2),
        (30, {"one_way": ["yes", "T"]}, 1),
        (15, {"names": ["A", "A"], "one_way": ["no", "B"]}, 1),
        (15, {"names": ["A", "A"], "settings": StreetSettings(carriageway_distance=0)}, 2),
    ],
)
def test_what_counts_as_a_twin(apart, tags, count):
    assert build_streets(pair(apart), **tags).count == count


def test_two_way_roads_stay_apart_where_the_layer_marks_one_way_roads():
    ways = [*pair(15), line(0, 500, 50, 500)]
    assert build_streets(ways, names=list("AAB"), one_way=[None, "no", "yes"]).count == 3


def test_a_dropped_carriageway_does_not_stand_in_for_a_third_road():
    ways = [line(0, 0, 320, 0), line(0, 35, 310, 35), line(0, 70, 300, 70)]
    assert build_streets(ways, names=["A"] * 3).length == pytest.approx([320, 300], abs=15)


@pytest.mark.parametrize(("left", "right"), [(15, -15), (30, 0), (4, -20)])
def test_a_street_runs_through_the_forks_of_a_dual_stretch(left, right):
    sides = [line(200, 0, 250, y, 550, y, 600, 0) for y in (left, right)]
    crossover = line(250, left, 250, right)
    ways = [line(0, 0, 200, 0), *sides, crossover, line(600, 0, 800, 0)]
    (street,) = build_streets(ways, names=["A"] * 5).lines
    assert street.length == pytest.approx(800, abs=10)
    assert street.distance(Point(400, (left + right) / 2)) < 0.1
    assert sharpest_turn(street) < 20


@pytest.mark.parametrize("length", [8, 35, 70])
def test_a_piece_of_another_class_in_a_street_is_no_crossover(length):
    ways = [line(-100, 0, 0, 0), line(0, 0, length, 0), line(length, 0, 200, 0)]
    streets = build_streets(ways, names=["A"] * 3, classes=["primary", "road", "primary"])
    assert streets.length.tolist() == [300]


def test_a_street_changes_over_to_the_carriageway_that_goes_on():
    (street,) = build_streets([line(0, 0, 500, 0), line(300, 30, 700, 30)], names=["A", "A"]).lines
    assert street.length == pytest.approx(700, abs=10)
    assert sharpest_turn(street) < 50


@pytest.mark.parametrize(
    ("one_way", "road_class", "length"),
    [("no", "primary", 647), ("yes", "residential", 647), ("yes", "primary", 320)],
)
def test_a_hairpin_stays_but_the_return_of_a_main_road_is_a_twin(one_way, road_class, length):
    way = LineString([(-300, -15), *arc(15, -90, 90).coords, (-300, 15)])
    streets = build_streets([way], names=["A"], classes=[road_class], one_way=[one_way])
    assert streets.length == pytest.approx([length], abs=15)


@pytest.mark.parametrize("radius", [12, 300])
def test_a_ring_is_one_closed_anticlockwise_street(radius):
    ways = [arc(radius, start, start + 120).reverse() for start in (0, 120, 240)]
    (ring,) = build_streets(ways, names=["A"] * 3, one_way=["yes"] * 3).lines
    assert ring.is_ring
    assert shapely.is_ccw(ring)
    assert ring.length == pytest.approx(2 * np.pi * radius, rel=0.01)


def test_streets_cross_a_roundabout_that_is_wider_than_the_gap():
    ring = [arc(20, start, start + 90) for start in range(0, 360, 90)]
    arms = [line(20, 0, 200, 0), line(-20, 0, -200, 0), line(0, 20, 0, 150), line(0, -20, 0, -150)]
    streets = build_streets(ring + arms, names=list("AAAAAABB"))
    assert streets.length == pytest.approx([400, 300, 125], abs=1)


@pytest.mark.parametrize(
    ("classes", "listed", "kept"),
    [
        ([" Primary", "footway", None], None, ["Primary"]),
        (["主干路", "支路", None], None, ["主干路", "支路", None]),
        ([1, 2.0, 3], None, ["1", "2", "3"]),
        (["primary", "local", "footway"], None, ["primary", "local"]),
        ([None, None, None], None, [None] * 3),
        (["主干路", "支路", None], ("支路",), ["支路"]),
        (["primary", "footway", None], (), ["primary", "footway", None]),
    ],
)
def test_classes_that_are_kept(classes, listed, kept):
    ways = [line(0, y, 90, y) for y in (0, 100, 200)]
    settings = None if listed is None else StreetSettings(classes=listed)
    streets = build_streets(ways, settings, classes=classes)
    assert streets.road_class.tolist() == kept
    assert sum(streets.left_out.values()) == 3 - len(kept)


@pytest.mark.parametrize(
    ("ways", "tags", "message"),
    [
        ([], {}, "no road"),
        ([None, line(1, 1, 1, 1)], {}, "no road"),
        (bend(0), {"classes": ["steps", "footway"]}, "classes are: footway, steps"),
        (bend(0), {"names": ["A"]}, "each of 2 rows"),
        ([line(0, 0, 1e9, 0)], {}, "limit is 200,000 km"),
    ],
)
def test_unusable_input_says_why(ways, tags, message):
    with pytest.raises(InputError, match=message):
        build_streets(ways, **tags)


@pytest.mark.parametrize("wrong", [{"angle": 170}, {"gap": -1}, {"carriageway_distance": np.nan}])
def test_settings_out_of_range_are_refused(wrong):
    with pytest.raises(InputError, match="Choose one from 0"):
        StreetSettings(**wrong)


def town(seed):
    """Return the ways and names of a crooked grid with holes, dual stretches and duplicates."""
    random = np.random.default_rng(seed)
    corners = np.stack(np.mgrid[:5, :5], axis=-1) * 120 + random.normal(0, 10, (5, 5, 2))
    ways, names = [], []
    for number, road in enumerate([*corners, *corners.swapaxes(0, 1)]):
        name = random.choice([str(number), None])
        sides = [0, random.uniform(8, 25, 2)] if random.random() < 0.3 else [0]
        for side in sides:
            for start in np.flatnonzero(random.random(4) < 0.85):
                copies = random.choice([1, 1, 1, 2])
                ways += [LineString(road[start : start + 2] + side)] * copies
                names += [name] * copies
    return np.array(ways), np.array(names, dtype=object), random


@given(st.integers(0, 10_000))
def test_direction_and_order_of_ways_change_nothing(seed):
    ways, names, random = town(seed)
    order = random.permutation(len(ways))
    turned = np.where(random.random(len(ways)) < 0.5, shapely.reverse(ways), ways)
    one, other = build_streets(ways, names=names), build_streets(turned[order], names=names[order])
    assert one.lines.tolist() == other.lines.tolist()
    assert one.all_names.tolist() == other.all_names.tolist()


@given(st.integers(0, 10_000))
def test_every_road_is_near_a_street_and_no_street_turns_back(seed):
    ways, names, _ = town(seed)
    streets = build_streets(ways, names=names)
    along = shapely.points(shapely.get_coordinates(shapely.segmentize(ways, 5)))
    assert shapely.distance(along, shapely.multilinestrings(streets.lines)).max() < 40
    assert max(map(sharpest_turn, streets.lines)) < 90


@given(st.integers(0, 10_000))
def test_without_gaps_and_twins_the_length_is_that_of_the_distinct_ways(seed):
    ways, names, _ = town(seed)
    streets = build_streets(ways, StreetSettings(gap=0, carriageway_distance=0), names=names)
    assert streets.length.sum() == pytest.approx(sum(way.length for way in set(ways)))


@given(st.integers(0, 10_000), st.sampled_from([1e-4, 1, 9, 30]))
def test_any_tangle_gives_valid_lines(seed, scale):
    random = np.random.default_rng(seed)
    ways = [line(0, 0, 0, 50), *shapely.linestrings(random.integers(0, 6, (12, 4, 2)) * scale)]
    streets = build_streets(
        ways, names=random.choice(["A", "B", None], 13), one_way=random.random(13) < 0.7
    )
    assert shapely.is_valid(streets.lines).all()
    assert streets.length == pytest.approx(shapely.length(streets.lines))


def test_progress_only_rises():
    shares = []
    build_streets(town(0)[0], progress=shares.append)
    assert np.diff([0, *shares, 1]).min() > -1e-12
    assert np.diff([0, *shares, 1]).max() < 0.2
