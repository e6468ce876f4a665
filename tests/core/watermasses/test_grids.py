import numpy as np
import pytest
import shapely
from hypothesis import given
from hypothesis import strategies as st

from clusterscape.core.errors import InputError
from clusterscape.core.watermasses.grids import cells, depths
from clusterscape.core.watermasses.grids.calendars import Moment, decode_times
from clusterscape.core.watermasses.grids.extents import longitude_window
from clusterscape.core.watermasses.grids.placing import place_quads, quads_of
from clusterscape.core.watermasses.grids.timeline import Timeline
from clusterscape.core.work import Work


@pytest.mark.parametrize(
    ("value", "units", "calendar", "expected"),
    [
        (59, "days since 2000-01-01", "", "2000-02-29"),
        (59, "days since 2000-01-01", "noleap", "2000-03-01"),
        (59, "days since 1900-1-1", "julian", "1900-02-29"),
        (-1, "days since 2000-01-01", "360_day", "1999-12-30"),
        (17_067_072, "hours since 1-1-1 00:00:0.0", "standard", "1948-01-01"),
        (90, "Minutes since 2000-01-01T00:00:00 -6:00", "", "2000-01-01T07:30:00"),
        (13.5, "months since 1960-01-01", "360_day", "1961-02-16"),
    ],
)
def test_times_in_each_calendar(value, units, calendar, expected):
    assert str(decode_times([value], units, calendar)[0]) == expected


@pytest.mark.parametrize(
    ("values", "units"),
    [
        ([366], "hour since 0000-01-01"),
        ([1], "month"),
        ([np.nan], "days since 2000-1-1"),
        ([1, 1], "days since 2000-1-1"),
    ],
)
def test_an_axis_without_usable_dates(values, units):
    assert decode_times(values, units) is None


@given(st.integers(0, 3000), st.sampled_from(["360_day", "all_leap", "noleap"]))
def test_real_times_keep_the_order_of_any_calendar(start, calendar):
    times = [
        time.real()
        for time in decode_times(range(start, start + 400), "days since 2001-1-1", calendar)
    ]
    assert times == sorted(set(times))


def test_a_bare_end_date_includes_its_day_and_a_time_is_exact():
    timeline = Timeline(3, [Moment(2016, 2, day, 43_200) for day in (1, 2, 3)])
    assert timeline.between("2016/2/2", "20160202") == range(1, 2)
    assert timeline.between("", "2016-02-02T00:00") == range(1)
    with pytest.raises(InputError, match="no time step 2016"):
        timeline.between("2016", "")
    with pytest.raises(InputError, match="has no dates"):
        Timeline(3).between("2016-02-02", "")


@pytest.mark.parametrize("depth", [10, 300])
def test_a_depth_out_of_range_gives_the_range(depth):
    with pytest.raises(InputError, match="from 50 to 200 m"):
        depths.choose_depths([50, 200], depth, None)


def test_terrain_depths_stop_at_the_deepest_bed():
    assert depths.choose_terrain_depths(60, -15, 500) == [15, 20, 30, 50]


@pytest.mark.parametrize(("form", "expected"), [(1, 24 - 0.76 * 2), (2, 102 * 25 / 110 - 2)])
def test_s_levels_by_hand(form, expected):
    critical = 10 if form == 2 else 40 / 3
    assert depths.s_level_depth(form, -0.5, -0.2, critical, bed=100, surface=2) == pytest.approx(
        expected
    )


def test_stretching_runs_from_the_bed_to_the_surface():
    assert depths.stretching(np.array([-1.0, 0]), 5, 0.4) == pytest.approx([-1, 0])


@given(st.integers(0, 99), st.floats(0, 60))
def test_interpolation_agrees_with_numpy_in_each_column(seed, depth):
    random = np.random.default_rng(seed)
    levels, values = random.uniform(1, 20, (4, 6)).cumsum(axis=0), random.normal(size=(4, 6))
    expected = [np.interp(depth, *profile) for profile in zip(levels.T, values.T, strict=True)]
    assert depths.at_depth(depth, enumerate(levels), values.__getitem__) == pytest.approx(expected)


def test_a_repeated_column_is_dropped():
    columns, longitude = longitude_window(np.arange(0.0, 361, 90), np.ones(5, dtype=bool))
    assert (columns.tolist(), longitude.tolist()) == ([2, 3, 0, 1], [-180, -90, 0, 90])


@given(st.floats(-85, 85), st.floats(-180, 360))
def test_both_ways_to_an_area_agree(south, west):
    longitude, latitude = np.meshgrid(west + np.arange(3) / 10, south + np.arange(4) / 10)
    areas = cells.quad_areas(cells.corners(cells.directions(longitude, latitude)))
    assert areas[:, 0] == pytest.approx(
        cells.band_areas(cells.edges(latitude[:, 0])) / 10, rel=1e-3
    )


@given(st.floats(0, 6.3), st.floats(0.2, 5))
def test_each_pixel_shows_the_cell_that_holds_it(angle, aspect):
    row, column = np.mgrid[:4, :5]
    corner = (aspect * column + 1j * (row + 0.03 * column**2)) * np.exp(1j * angle)
    x, y = quads_of(corner.real), quads_of(corner.imag)
    placed = place_quads(x, y, np.arange(12), Work(), in_degrees=False)
    west, across, _, north, _, down = placed.geotransform
    row, column = np.indices(placed.cell.shape) + 0.5
    centres = shapely.points(west + across * column, north + down * row)
    quads = shapely.polygons(np.stack([x.T, y.T], axis=-1))
    shown = placed.cell >= 0
    assert shapely.distance(quads[placed.cell[shown]], centres[shown]).max() < 1e-9
    assert not shapely.contains(shapely.union_all(quads).buffer(-1e-9), centres[~shown]).any()
    assert placed.cells_lost(12) == 0
