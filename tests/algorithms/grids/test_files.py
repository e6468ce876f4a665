"""The ways in which files state their grids, depths and missing values."""

import numpy as np
import pytest
from osgeo import gdal
from qgis.core import (
    QgsCoordinateReferenceSystem,
    QgsProcessingException,
    QgsRectangle,
    QgsReferencedRectangle,
)

from clusterscape.algorithms.grids.errors import gdal_errors
from clusterscape.algorithms.grids.variables import variables_of
from tests.algorithms.grids.ocean import EAST, NORTH, axes, geotiff, masses, netcdf, two_waters
from tests.algorithms.helpers import Log, column

WARM = np.array([[0, 0, 1, 1], [0, 1, 1, 1], [0, 0, 0, 1]])
SMALL = axes([10, 11, 12, 13], [2, 1, 0])
EARTH_KM2 = 510_065_622


def sea_area(results):
    table = results["AREAS"]
    rows = zip(*(column(table, name) for name in ("AREA_KM2", "KIND", "BAND")), strict=True)
    return sum(area for area, kind, band in rows if (kind, band) == ("mass", 1))


@pytest.fixture
def path(tmp_path):
    return tmp_path / "海 model.nc"


@pytest.fixture
def globe(path):
    longitude, latitude = np.arange(25, 385, 10), np.arange(-85, 90, 10)
    warm = (longitude < 180) & (latitude[:, None] > 0)
    return netcdf(path, **axes(longitude, latitude), **two_waters("lat lon", warm))


@pytest.mark.parametrize("flip", [(), (0,), (1,), (0, 1)])
@pytest.mark.parametrize("order", ["lat lon", "lon lat"])
def test_any_direction_and_order_of_axes_gives_the_same_map(path, flip, order):
    longitude, latitude = (
        np.flip(SMALL[name][1]) if axis in flip else SMALL[name][1]
        for axis, name in ((1, "lon"), (0, "lat"))
    )
    warm = np.flip(WARM, flip) if order == "lat lon" else np.flip(WARM, flip).T
    raster, _ = masses(INPUT=netcdf(path, **axes(longitude, latitude), **two_waters(order, warm)))
    assert raster.values.tolist() == [(WARM + 1).tolist()]
    assert raster.geotransform == (9.5, 1, 0, 2.5, 0, -1)


def test_a_globe_past_180_draws_over_a_world_map_and_has_the_earths_area(globe):
    raster, results = masses(INPUT=globe)
    assert raster.geotransform == (-180, 10, 0, 90, 0, -10)
    assert raster.at([15, 25, 175, -175, 100], [45, 45, 45, 45, -45]).tolist() == [[1, 2, 2, 1, 1]]
    assert sea_area(results) == pytest.approx(EARTH_KM2)


@pytest.mark.parametrize(
    "extent",
    [
        "160,-160,0,20 [EPSG:4326]",
        "160,200,0,20",
        "-200,-160,0,20",
        "1113195,5565975,0,2258424 [EPSG:3832]",
    ],
)
def test_an_extent_across_the_date_line_stays_in_one_piece(globe, extent):
    raster, _ = masses(INPUT=globe, EXTENT=extent)
    assert raster.values.tolist() == [[[2, 2, 1, 1]] * 2]
    assert raster.geotransform == (160, 10, 0, 20, 0, -10)


def test_an_extent_across_the_files_own_seam(globe):
    mercator = QgsCoordinateReferenceSystem("EPSG:3857")
    extent = QgsReferencedRectangle(QgsRectangle(0, 0, 4.4e6, 1.1e6), mercator)
    assert masses(INPUT=globe, EXTENT=extent)[0].values.tolist() == [[[1, 1, 2, 2]]]


def test_uneven_axes_keep_each_cell_in_its_place(path):
    longitude, latitude = np.array([300, 300.5, 302, 310]), np.array([9, 2, 1])
    raster, _ = masses(
        INPUT=netcdf(path, **axes(longitude, latitude), **two_waters("lat lon", WARM))
    )
    assert (raster.at(*np.meshgrid(longitude - 360, latitude))[0] == WARM + 1).all()


def test_projected_axes_in_kilometres_have_true_areas(path):
    mapping = {
        "grid_mapping_name": "mercator",
        "standard_parallel": 0.0,
        "longitude_of_projection_origin": 0.0,
        "semi_major_axis": 6378137.0,
        "inverse_flattening": 298.257223563,
    }
    file = netcdf(
        path,
        x=("x", [0.0, 10, 20, 30], {"units": "km", "standard_name": "projection_x_coordinate"}),
        y=(
            "y",
            8362.7 + np.array([10, 0, -10]),
            {"units": "km", "standard_name": "projection_y_coordinate"},
        ),
        crs=("", 0.0, mapping),
        **two_waters("y x", WARM, grid_mapping="crs"),
    )
    raster, results = masses(INPUT=file)
    assert raster.at([0, 0.09], [60, 60]).tolist() == [[1, 2]]
    assert sea_area(results) == pytest.approx(1200 / 4, rel=0.01)  # the scale is 2 at 60°


def test_nemo_across_the_date_line_with_zeros_for_land_and_blank_coordinates(path):
    row, place = np.mgrid[:12, :14]
    longitude, latitude = 177 + 0.5 * place - 0.2 * row, 10 + 0.5 * row + 0.2 * place
    warm, land = (row + place) % 2, (row < 3) & (place < 4)
    fields = {
        name: ("time_counter deptht y x", np.where(land, 0, values)[None, None], {})
        for name, (_, values, _) in zip(
            ("votemper", "vosaline"), two_waters("", warm).values(), strict=True
        )
    }
    file = netcdf(
        path,
        nav_lon=("y x", np.where(land, -1, (longitude + 180) % 360 - 180), {}),
        nav_lat=("y x", np.where(land, -1, latitude), {}),
        deptht=("deptht", [0.49], {"units": "m"}),
        **fields,
    )
    raster, _ = masses(INPUT=file, DEPTH=0)
    for shift in (-0.35, 0, 0.35):
        found = raster.at((longitude + 0.3 * shift)[~land], (latitude + 0.7 * shift)[~land])
        assert (found[0] == warm[~land] + 1).all()
    drawn = (raster.values > 0).sum() * -raster.geotransform[1] * raster.geotransform[5]
    assert drawn == pytest.approx((~land).sum() * 0.29, rel=0.01)


def test_a_curvilinear_grid_over_the_pole(path):
    y, x = np.mgrid[-4.0:5, -4:5]
    longitude, latitude = np.degrees(np.arctan2(y, x)) + 20, 90 - np.hypot(x, y)
    warm = (x + y) % 2
    file = netcdf(
        path, lon=("j i", longitude, EAST), lat=("j i", latitude, NORTH), **two_waters("j i", warm)
    )
    raster, results = masses(INPUT=file)
    assert (raster.at(longitude, latitude)[0] == warm + 1).all()
    assert sea_area(results) == pytest.approx(81 * 111.69**2, rel=0.005)


@pytest.mark.parametrize(
    ("bad", "attributes"),
    [
        (-999, {"_FillValue": -999}),
        (-999, {"missing_value": np.int16(-999)}),
        (-999, {"_FillValue": -1, "missing_value": np.int16(-999)}),
        (3000, {"valid_range": np.int16([0, 2000])}),
        (3000, {"valid_max": 30.0}),
    ],
)
def test_packed_values_and_each_way_to_mark_a_gap(path, bad, attributes):
    packed = np.int16(400 + 1500 * WARM)
    packed[0, 0] = bad
    temp = ("lat lon", packed, {"scale_factor": 0.01, "add_offset": 1.0, **attributes})
    raster, results = masses(INPUT=netcdf(path, **SMALL, Temp=temp), VARIABLES="TEMP")
    assert raster.values[0, 0].tolist() == [raster.nodata, 1, 2, 2]
    assert column(results["CENTRES"], "Temp") == pytest.approx([5, 20])


@pytest.fixture
def layered(path):
    warm = WARM + np.array([2.0, 1, 0])[:, None, None]
    warm[1, 0, 0] = np.nan
    height = ("z", [-200.0, -100, 0], {"units": "m", "positive": "up"})
    return netcdf(path, **SMALL, z=height, **two_waters("lon z lat", warm.transpose(2, 0, 1)))


@pytest.mark.parametrize(
    ("depth", "cold", "corner"), [(None, 5, 1), (-20, 8, 0), (150, 27.5, 0), (200, 35, 1)]
)
def test_depth_is_interpolated_but_never_across_a_gap(layered, depth, cold, corner):
    raster, results = masses(INPUT=layered, DEPTH=depth)
    assert column(results["CENTRES"], "temp") == pytest.approx([cold, cold + 15])
    assert raster.values[0, 0, 0] == corner


def test_a_depth_range_has_a_named_band_for_each_level(layered):
    assert masses(INPUT=layered, DEPTH=50, DEPTH_TO=900)[0].names == ["100 m", "200 m"]


def test_s_levels_become_metres_and_stop_at_the_bed(path):
    s, bed = np.array([-0.9, -0.5, -0.1]), np.where(WARM, 100.0, 200)
    bed[0, 0] = 30
    roms = {
        "s_rho": ("s_rho", s, {"positive": "up"}),
        "temp": ("s_rho lat lon", 1000 * WARM - s[:, None, None] * bed, {}),
        **SMALL,
    }
    bare = netcdf(path.with_name("bare.nc"), **roms)
    with pytest.raises(QgsProcessingException, match="not in metres"):
        masses(INPUT=bare, VARIABLES="temp", DEPTH=0.5)
    assert masses(INPUT=bare, VARIABLES="temp", LEVEL=2)[0].names == ["level 2"]
    terms = {
        "Cs_r": ("s_rho", s, {}),
        "h": ("lat lon", bed, {}),
        "hc": ("", 10.0, {}),
        "Vtransform": ("", 2.0, {}),
    }
    raster, results = masses(INPUT=netcdf(path, **roms, **terms), VARIABLES="temp", DEPTH=40)
    assert column(results["CENTRES"], "temp") == pytest.approx([40, 1040])
    assert raster.values[0, 0].tolist() == [0, 1, 2, 2]


def test_rasters_honour_nodata_and_scale_and_take_the_first_ones_grid(tmp_path):
    packed = np.int16([50 + 150 * WARM, 200 - 150 * WARM])
    packed[0, 0, 0] = -1
    temp = geotiff(tmp_path / "temp.tif", packed, (0, 2, 0, 6, 0, -2), nodata=-1, scale=0.1)
    fine = np.kron(340 + 20 * np.array([WARM, 1 - WARM]), np.ones((2, 2)))[:, :, :6]
    salt = geotiff(tmp_path / "salt.tif", np.int16(fine), (0, 1, 0, 6, 0, -1), scale=0.1)
    raster, results = masses(RASTERS=[temp, salt], feedback=(log := Log()))
    assert raster.values[:, 0].tolist() == [[0, 1, 2, 0], [2, 2, 1, 0]]
    assert column(results["CENTRES"], "temp") == pytest.approx([5, 20])
    assert column(results["CENTRES"], "salt") == pytest.approx([34, 36])
    assert "another grid" in log.warnings[0]


def test_a_raster_without_a_crs_in_metres(tmp_path):
    temp = geotiff(tmp_path / "temp.tif", [WARM * 1.0], (5e5, 1000, 0, 4e6, 0, -1000), crs="")
    assert sea_area(masses(RASTERS=[temp])[1]) == pytest.approx(12)


def test_a_rotated_raster_keeps_its_cells_in_place(tmp_path):
    temp = geotiff(tmp_path / "temp.tif", [WARM * 1.0], (10, 1, 0.5, 3, 0.5, -1))
    row, place = np.indices(WARM.shape) + 0.5
    raster, _ = masses(RASTERS=[temp])
    assert (raster.at(10 + place + row / 2, 3 + place / 2 - row)[0] == WARM + 1).all()


def test_a_rotated_pole_is_not_taken_for_the_true_one(path):
    pole = {
        "grid_mapping_name": "rotated_latitude_longitude",
        "grid_north_pole_latitude": 40.0,
        "grid_north_pole_longitude": -170.0,
    }
    file = netcdf(
        path,
        rlon=("rlon", [-1.0, 0, 1, 2], {"units": "degrees", "standard_name": "grid_longitude"}),
        rlat=("rlat", [0.0, 1, 2], {"units": "degrees", "standard_name": "grid_latitude"}),
        pole=("", 0.0, pole),
        **two_waters("rlat rlon", WARM, grid_mapping="pole"),
    )
    assert masses(INPUT=file)[0].at([10] * 3, [50, 51, 52]).tolist() == [[1, 2, 1]]


def real(path, *names):
    with gdal_errors():
        variables = variables_of(gdal.OpenEx(str(path), gdal.OF_MULTIDIM_RASTER))
        return [variables[name].read() for name in names]


def test_arctic20_is_placed_by_its_arrays(shared_data):
    path = shared_data / "ocean" / "Arctic20_1to5Feb_2016.nc"
    longitude, latitude, depth, temperature = real(
        path, "longitude", "latitude", "depth", "temperature"
    )
    wet = ~np.isnan(temperature[:, depth.tolist().index(100)])
    raster, _ = masses(INPUT=str(path), DEPTH=100)
    assert raster.values.shape == wet.shape
    assert (raster.values[0] > 0).sum() == 4148
    assert ((raster.at(longitude, latitude) > 0) == wet).all()


@pytest.mark.parametrize("depth", [0, 100])
def test_nordic_land_and_sea_bed_are_never_water(shared_data, depth):
    path = shared_data / "ocean" / "Nordic_subset.nc"
    longitude, latitude, mask, bed, pm, pn = real(
        path, "lon_rho", "lat_rho", "mask_rho", "h", "pm", "pn"
    )
    wet = (mask > 0.5) & (bed >= depth)
    raster, results = masses(INPUT=str(path), DEPTH=depth)
    assert ((raster.at(longitude, latitude) > 0) == wet).all()
    assert sea_area(results) == pytest.approx((1e-6 / pm / pn)[wet].sum(), rel=0.015)


def test_profiles_are_no_grid(shared_data):
    with pytest.raises(QgsProcessingException, match="no grid"):
        masses(INPUT=str(shared_data / "ocean" / "2901780_prof.nc"))
