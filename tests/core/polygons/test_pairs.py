import time

import numpy as np
import pytest
import shapely

from clusterscape.core.polygons.pairs import joint_hull_areas, least_gaps
from clusterscape.core.work import Work


def discs(*circles, vertices=20_000):
    return [shapely.Point(x, 0).buffer(radius, vertices // 4) for x, radius in circles]


def test_gaps_of_detailed_polygons_are_exact_and_quick():
    polygons = np.array([*discs((0, 100), (203, 100), (150, 100), (0, 5)), shapely.box(0, 0, 1, 1)])
    first, second, start = np.array([0, 0, 3, 4]), np.array([1, 2, 0, 1]), time.process_time()
    assert least_gaps(polygons, first, second, Work()) == pytest.approx([3, 0, 0, 102], abs=0.01)
    assert time.process_time() - start < 1


def test_hulls_of_a_detailed_lake_with_many_huts_are_close_and_quick():
    polygons = np.array([*discs((0, 1000)), *discs((1100, 5), vertices=4) * 1000])
    huts, start = np.arange(1, 1001), time.process_time()
    areas = joint_hull_areas(polygons, 0 * huts, huts, Work())
    assert time.process_time() - start < 1
    assert areas == pytest.approx(shapely.union_all(polygons[:2]).convex_hull.area, rel=1e-3)
