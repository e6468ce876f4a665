import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from shapely import LineString, Polygon

from clusterscape.core.patterns import PatternSettings, classify_patterns
from clusterscape.core.patterns.features import graphs
from tests.core.patterns.scenes import SCENES, mirrored
from tests.scenes import grid, moved, planted, town


def probabilities(polygons):
    return classify_patterns(polygons, [0] * len(polygons)).probabilities[0]


@pytest.mark.parametrize("name", SCENES)
def test_plain_patterns(name):
    pattern, polygons = SCENES[name]
    found = classify_patterns(polygons, [0] * len(polygons))
    assert found.pattern[0] == pattern
    assert found.regularity[0] == ("irregular" if pattern == "irregular" else "regular")


@given(st.sampled_from(list(SCENES)), st.floats(0.01, 100), st.floats(0, 360), st.integers(0, 9))
def test_scaling_turning_mirroring_and_reordering_change_nothing(name, scale, degrees, seed):
    polygons = SCENES[name][1]
    other = moved(mirrored(polygons), scale=scale, degrees=degrees, shift=4e5 + 6e6j)
    shuffled = np.random.default_rng(seed).permutation(other)
    assert probabilities(shuffled) == pytest.approx(probabilities(polygons), abs=0.002)


def test_groups_do_not_affect_each_other():
    groups = [town(seed, 4 + seed) for seed in range(8)]
    names = [seed for seed, group in enumerate(groups) for _ in group]
    together = classify_patterns([polygon for group in groups for polygon in group], names)
    assert together.probabilities == pytest.approx(
        np.array([*map(probabilities, groups)]), abs=2e-4
    )


def test_small_groups_and_rows_with_no_group_or_polygon_get_nothing():
    found = classify_patterns([*grid(8), None], ["a", "b", "a", "b", "a", None, " ", "c", "b"])
    assert found.pattern.tolist() == ["linear", None, "linear", None, "linear", *[None] * 4]
    assert np.isnan(found.p_regular).tolist() == [pattern is None for pattern in found.pattern]
    assert sorted(found.to_networkx().edges(data="weight")) == [(0, 2, 28), (2, 4, 28)]


def test_regularity_follows_the_least_probability():
    polygons = [polygon for seed in range(150) for polygon in town(seed, 3)]
    found = classify_patterns(polygons, np.arange(450) // 3, PatternSettings(min_probability=0.99))
    p_regular, regularity = found.by_group["p_regular"], found.by_group["regularity"]
    assert p_regular == pytest.approx(1 - found.probabilities[:, found.classes.index("irregular")])
    assert (regularity == "uncertain").tolist() == (
        (p_regular > 0.01) & (p_regular < 0.99)
    ).tolist()
    assert {"uncertain", "irregular"} <= set(regularity)


def test_groups_are_found_between_barriers():
    found = classify_patterns(
        grid(6) + grid(6, 4, y=20), barriers=[LineString([(-50, 15), (150, 15)])]
    )
    assert found.pattern.tolist() == ["linear"] * 6 + ["grid"] * 24


def test_a_group_of_ten_thousand():
    assert classify_patterns(grid(100, 100), [1] * 10_000).pattern[0] == "grid"


@pytest.mark.parametrize("polygons", [[], [None], grid(2)])
def test_nothing_to_classify(polygons):
    found = classify_patterns(polygons)
    assert found.pattern.tolist() == [None] * len(polygons)
    assert len(found.outlines()) == len(found.tree_lines()) == 0


def test_copies_of_a_building_count_once():
    row = grid(6)
    copies = [polygon.reverse() for polygon in row]
    found = classify_patterns([*row, *copies, *row[:2], row[0]], [1] * 12 + [2] * 3)
    assert found.pattern.tolist() == ["linear"] * 12 + [None] * 3
    assert found.probabilities.tolist() == [probabilities(row).tolist()]


def test_the_halves_of_a_square_are_no_copies():
    halves = [Polygon([(0, 0), (9, 9), corner]) for corner in ((0, 9), (9, 0))]
    assert len(classify_patterns([*halves, *grid(1, x=20)], [1] * 3).members.rows) == 3


def test_outlines_follow_their_groups_across_pieces(monkeypatch):
    monkeypatch.setattr(graphs, "_BUILDINGS_PER_PIECE", 5)
    rows = [grid(4, y=100 * number) for number in range(5)]
    outlines = classify_patterns(*planted(*rows)).outlines()
    assert all(shape.covers(row).all() for shape, row in zip(outlines, rows, strict=True))
