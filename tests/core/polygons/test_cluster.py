"""Whole runs on planted scenes, and what must hold on any scene."""

import time
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise

import networkx as nx
import numpy as np
import pytest
import shapely
from hypothesis import given
from hypothesis import strategies as st
from shapely import LineString, box

from clusterscape.core import footprints
from clusterscape.core.errors import InputError
from clusterscape.core.polygons import PolygonSettings, cluster_polygons
from tests.scenes import grid, moved, planted, same_partition, town

seeds = st.integers(0, 999)
methods = st.sampled_from(["robust", "published"])


def ids(polygons, *, barriers=(), attributes=(), **settings):
    settings = PolygonSettings(**settings)
    result = cluster_polygons(polygons, settings, barriers=barriers, attributes=attributes)
    return result.cluster_id.tolist()


SCENES = {
    "one estate": [grid(6, 6)],
    "two estates": [grid(4, 4), grid(4, 4, x=64)],
    "parallel rows": [grid(8, y=y) for y in (0, 26, 52)],
    "houses and sheds": [grid(4, 4, side=12), grid(4, 8, x=64, side=4)],
    "a row of houses, then sheds": [grid(6, side=12), grid(6, x=96, y=4, side=4)],
    "a row and a far barn": [grid(20), grid(1, x=330, side=12)],
    "dense and sparse": [grid(4, 4, gap=2), grid(4, 4, x=200, gap=25)],
    "terraces": [grid(6, gap=0), grid(6, y=25, gap=0)],
    "large and small parcels": [grid(3, 3, side=30, gap=0), grid(6, 9, x=90, gap=0)],
    "specks": [grid(5, 5, side=0.1), grid(5, 5, x=40, side=0.1)],
    "an estate drawn twice": [grid(4, 4) * 2, grid(4, 4, x=200)],
    "two far apart": [grid(1), grid(1, x=500)],
}


@pytest.mark.parametrize("name", SCENES)
@pytest.mark.parametrize(("scale", "degrees"), [(1, 0), (0.001, 37), (3.28, 200)])
def test_planted_scenes(name, scale, degrees):
    polygons, expected = planted(*SCENES[name])
    assert ids(moved(polygons, scale=scale, degrees=degrees)) == expected


@given(seeds)
def test_houses_part_from_sheds_in_an_uneven_row(seed):
    polygons, expected = planted(*SCENES["a row of houses, then sheds"])
    shifts = np.random.default_rng(seed).uniform(-0.3, 0.3, (12, 2)) @ [1, 1j]
    assert ids([moved([p], shift=s)[0] for p, s in zip(polygons, shifts, strict=True)]) == expected


def test_orientation_parts_rows_at_different_angles():
    slabs = {"side": 6, "depth": 20, "gap": 12}
    polygons, expected = planted(grid(6, **slabs), grid(6, x=108, turn=35, **slabs))
    assert ids(polygons) == [1] * 12
    assert ids(polygons, weight_orientation=0.5) == expected


@pytest.mark.parametrize("values", [[3, 3, 3, 20, 20, 20], ["a", "A ", None, "b", "b", "b"]])
def test_attributes_part_equal_polygons(values):
    found = ids(grid(6), attributes=[np.array(values)])
    assert found == ([1] * 6 if None in values else [1, 1, 1, 2, 2, 2])


def test_text_attributes_ignore_case_and_spaces():
    assert ids(grid(4), attributes=[["a", "A ", "b", "b"]]) == [1, 1, 2, 2]


def test_a_shared_wall_is_the_strongest_link():
    for method in ("robust", "published"):
        polygons = [box(x, 0, x + 10, 10) for x in (0, 10, 21, 35)]
        weight = cluster_polygons(polygons, PolygonSettings(method=method)).graph.weight
        assert weight[0] >= weight[1] > weight[2]


def test_the_weight_is_the_weighted_mean_of_the_similarities():
    settings = PolygonSettings(method="published", weight_distance=2, weight_shape=0.7)
    graph = cluster_polygons(town(0), settings).graph
    parts = np.array([graph.similarities[n] for n in ("distance", "connectivity", "size", "shape")])
    assert graph.weight == pytest.approx(np.array([2, 0.05, 0.25, 0.7]) @ parts / 3, abs=1e-6)
    assert (parts.min(axis=1) == 0).all()
    assert (parts.max(axis=1) == 1).all()


@pytest.mark.parametrize("gap", [0, 4])
@pytest.mark.parametrize("shape", [LineString, lambda ends: box(*ends[0], 200, ends[1][1])])
def test_barriers_cut_gaps_and_shared_walls(gap, shape):
    x = 20 + 1.5 * gap
    assert ids(grid(4, gap=gap), barriers=[shape([(x, -5), (x, 15)])]) == [1, 1, 2, 2]


@given(seeds, methods)
def test_no_cluster_crosses_a_barrier_even_to_reach_its_minimum(seed, method):
    polygons, district = town(seed), shapely.Point(150, 150).buffer(90)
    found = np.array(ids(polygons, barriers=[district], method=method, min_size=20))
    inside = shapely.contains(district, shapely.centroid(polygons))
    assert not set(found[inside]) & set(found[~inside])


@given(seeds, methods)
def test_clusters_are_connected_nested_and_covered_by_their_outlines(seed, method):
    polygons = town(seed)
    result = cluster_polygons(polygons, PolygonSettings(method=method))
    graph = result.to_networkx()
    for cluster in range(1, result.count + 1):
        assert nx.is_connected(graph.subgraph(np.flatnonzero(result.cluster_id == cluster)))
    levels = [*result.levels(), result.cluster_id]
    for finer, coarser in pairwise(levels):
        assert len(set(zip(finer, coarser, strict=True))) == finer.max()
    outlines = result.outlines()
    assert shapely.is_valid(outlines).all()
    assert shapely.area(shapely.difference(polygons, outlines[result.cluster_id - 1])).max() < 1e-6


def test_a_large_cluster_has_one_outline():
    (outline,) = cluster_polygons(grid(40, 40)).outlines()
    assert outline.geom_type == "Polygon"
    assert outline.area == pytest.approx(556**2, rel=0.01)


def ragged_lake(x):
    turn = np.linspace(0, 2 * np.pi, 3000, endpoint=False)
    shore = x + np.exp(1j * turn) * np.random.default_rng(x).uniform(99.5, 100.5, len(turn))
    return shapely.Polygon(np.column_stack([shore.real, shore.imag]))


@pytest.mark.parametrize(
    "polygons", [grid(1) * 1500, [ragged_lake(0), ragged_lake(250)]], ids=["stack", "ragged"]
)
def test_outlines_are_quick_where_many_edges_crowd(polygons):
    result, start = cluster_polygons(polygons), time.process_time()
    (outline,) = result.outlines()
    assert time.process_time() - start < 1
    assert shapely.covers(outline, polygons).all()


@given(seeds, methods, st.integers(2, 6), st.integers(3, 12))
def test_size_limits(seed, method, least, spare):
    assert np.bincount(ids(town(seed), method=method, min_size=least))[1:].min() >= least
    assert np.bincount(ids(town(seed), method=method, max_size=spare)).max() <= spare


def test_a_small_cluster_takes_from_a_full_neighbour():
    polygons = grid(5) + grid(1, x=120)
    assert ids(polygons, min_size=2, max_size=5) == [1, 1, 1, 1, 2, 2]


@given(seeds, methods, st.floats(0.01, 100), st.floats(0, 360))
def test_scale_and_rotation_change_nothing(seed, method, scale, degrees):
    polygons = town(seed)
    other = moved(polygons, scale=scale, degrees=degrees, shift=5e5 + 5e6j)
    assert ids(other, method=method) == ids(polygons, method=method)


@given(seeds)
def test_row_order_changes_nothing(seed):
    polygons, order = np.array(town(seed)), np.random.default_rng(seed).permutation(150)
    assert same_partition(np.array(ids(polygons))[order], ids(polygons[order]))


@given(seeds, st.sampled_from([3e3, 1e5, 1e7]))
def test_a_far_island_changes_nothing(seed, distance):
    polygons = town(seed)
    island = list(moved(town(seed + 1, 30), shift=distance * (1 + 0.3j)))
    assert ids(polygons + island)[:150] == ids(polygons)


def test_the_number_of_threads_changes_nothing():
    polygons, progress = town(0, 3000), []
    with ThreadPoolExecutor(1) as one, ThreadPoolExecutor(5) as five:
        first = cluster_polygons(polygons, executor=one, progress=progress.append)
        second = cluster_polygons(polygons, executor=five)
    np.testing.assert_array_equal(first.cluster_id, second.cluster_id)
    np.testing.assert_array_equal(first.silhouette, second.silhouette)
    assert progress == sorted(progress)
    assert progress[-1] == 1


def test_a_sweep_gives_what_a_run_at_that_phi_gives():
    (trial,) = cluster_polygons(town(0)).sweep([0.7])
    run = cluster_polygons(town(0), PolygonSettings(phi=0.7))
    assert trial.sizes.tolist() == run.summary().size.tolist()
    assert trial.mean_silhouette == run.mean_silhouette


@pytest.mark.parametrize("method", ["robust", "published"])
@pytest.mark.parametrize(
    ("polygons", "expected"),
    [
        ([], []),
        ([None, shapely.Polygon()], [0, 0]),
        (grid(1), [1]),
        (grid(2), [1, 1]),
        (grid(1) * 3, [1, 1, 1]),
        ([shapely.MultiPolygon(grid(2)), None, *grid(1, x=28)], [1, 0, 1]),
        ([box(0, 0, 100, 0.01), box(0, 0.02, 100, 0.03)], [1, 1]),
    ],
    ids=["none", "null", "one", "two", "copies", "multipart", "slivers"],
)
def test_degenerate_input(polygons, expected, method):
    result = cluster_polygons(polygons, PolygonSettings(method=method))
    assert result.cluster_id.tolist() == expected
    assert len(result.outlines()) == len(result.colours(12)) == result.count


def test_what_is_not_a_polygon_is_named():
    with pytest.raises(InputError, match="Feature 2 is not a polygon"):
        cluster_polygons([*grid(2), shapely.Point(0, 0)])


def test_too_many_vertices_are_refused(monkeypatch):
    monkeypatch.setattr(footprints, "MOST_VERTICES", 9)
    with pytest.raises(InputError, match="2 polygons and 10 vertices"):
        cluster_polygons(grid(2))


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"phi": 1.5}, "from 0 to 1"),
        ({"method": "metis"}, "robust, published"),
        ({"weight_size": -1}, "weight of size"),
        ({"min_size": 5, "max_size": 4}, "at most the maximum"),
    ],
)
def test_bad_settings(settings, message):
    with pytest.raises(InputError, match=message):
        PolygonSettings(**settings)
