import processing
import pytest
import shapely
from qgis.core import QgsProcessingException, QgsVectorLayer
from shapely import box

from tests.algorithms.helpers import Log, column, memory_layer, shapes
from tests.algorithms.support.probe import probe

HOUSES = [box(-45, 0, -25, 10), box(-5, 0, 15, 10), box(35, 0, 55, 10)]
ROAD = "LINESTRING (60 -50, 60 50)"
GAPS = [85, 45, 5]


def placed(geometries, longitude, latitude, crs, kind="Polygon"):
    """Return a layer in ``crs`` of geometries drawn in metres around a place."""
    ground = f"PROJ:+proj=tmerc +lon_0={longitude} +lat_0={latitude} +datum=WGS84"
    layer = memory_layer(geometries, crs=ground, kind=kind)
    parameters = {"INPUT": layer, "TARGET_CRS": crs, "OUTPUT": "TEMPORARY_OUTPUT"}
    return processing.run("native:reprojectlayer", parameters)["OUTPUT"]


@pytest.mark.parametrize(
    ("crs", "longitude", "latitude"),
    [
        pytest.param("EPSG:4326", 25, 60, id="degrees"),
        pytest.param("EPSG:4807", 2, 48, id="grads from Paris"),
        pytest.param("EPSG:2263", -74, 40.7, id="feet"),
        pytest.param("EPSG:3857", 25, 60, id="Web Mercator"),
        pytest.param("EPSG:3857", 32, 0, id="Web Mercator at the equator"),
        pytest.param("EPSG:6933", 25, 60, id="equal areas but not distances"),
        pytest.param("EPSG:32632", 40, 30, id="far outside its UTM zone"),
        pytest.param("EPSG:4326", 180, -17, id="date line in degrees"),
        pytest.param("EPSG:3857", 180, -17, id="date line in Web Mercator"),
        pytest.param("EPSG:4326", 0, -89.99, id="pole"),
    ],
)
def test_measures_are_metres_on_the_ground(crs, longitude, latitude):
    layer = placed(HOUSES, longitude, latitude, crs)
    road = placed([ROAD], longitude, latitude, "EPSG:4326", "LineString")
    output = probe(layer, BARRIERS=[road])["OUTPUT"]
    assert column(output, "GROUND_AREA") == pytest.approx([200] * 3, rel=1e-3)
    assert column(output, "GAP") == pytest.approx(GAPS, rel=1e-3)
    assert output.crs() == layer.crs()
    assert shapes(output) == shapes(layer)


def test_a_metric_crs_is_used_as_it_is_and_barriers_join_it():
    road = placed([ROAD], 9, 50, "EPSG:3857", "LineString")
    layer = placed(HOUSES, 9, 50, "EPSG:32632")
    output = probe(layer, BARRIERS=[road])["OUTPUT"]
    assert column(output, "GROUND_AREA") == shapely.area(shapes(layer)).tolist()
    assert column(output, "GAP") == pytest.approx(GAPS, rel=1e-3)


def test_with_no_crs_units_are_taken_as_they_are():
    log = Log()
    road = memory_layer([ROAD], crs="EPSG:4326", kind="LineString")
    output = probe(memory_layer(HOUSES, crs=None), BARRIERS=[road], feedback=log)["OUTPUT"]
    assert column(output, "GAP") == GAPS
    assert "no CRS" in log.warnings[0]


def test_an_outlier_at_null_island_does_not_distort_the_rest():
    houses = shapes(placed(HOUSES, 139, 35, "EPSG:4326"))
    layer = memory_layer([box(0, 0, 1e-4, 1e-4), *houses], crs="EPSG:4326")
    road = placed([ROAD], 139, 35, "EPSG:4326", "LineString")
    outlier, *gaps = column(probe(layer, BARRIERS=[road])["OUTPUT"], "GAP")
    assert gaps == pytest.approx(GAPS, rel=1e-4)
    assert outlier > 1e7


def test_a_feature_off_the_globe_gets_no_result():
    log = Log()
    layer = memory_layer([box(9, 50, 9.1, 50.1), box(9, 500, 10, 501)], crs="EPSG:4326")
    near, off = column(probe(layer, feedback=log)["OUTPUT"], "GROUND_AREA")
    assert (near > 0, off) == (True, None)
    assert log.warnings[0].endswith("no result: 2.")


def test_metres_labelled_as_degrees_are_refused():
    layer = memory_layer([box(5e5, 6e6, 5e5 + 9, 6e6 + 9)], crs="EPSG:4326")
    with pytest.raises(QgsProcessingException, match="do not fit the layer's CRS, EPSG:4326"):
        probe(layer)


@pytest.mark.parametrize("west", [25, -179.9, 179.9, 200])
def test_new_shapes_come_back_on_top_of_the_input(west):
    inputs = [box(west, 60, west + 0.001, 60.001), box(west + 0.2, 60, west + 0.201, 60.001)]
    hulls = probe(memory_layer(inputs, crs="EPSG:4326"), HULLS="TEMPORARY_OUTPUT")["HULLS"]
    assert hulls.crs().authid() == "EPSG:4326"
    assert shapely.hausdorff_distance(shapes(hulls), inputs).max() < 1e-7


@pytest.mark.parametrize(("crs", "metre"), [("EPSG:4326", 1e-5), ("EPSG:3857", 1)])
def test_a_new_shape_on_the_date_line_does_not_circle_the_world(crs, metre):
    layer = placed(HOUSES, 180, -17, crs)
    west, across, east = shapes(probe(layer, HULLS="TEMPORARY_OUTPUT")["HULLS"])
    assert across.length < 70 * metre
    assert west.centroid.x > 0 > east.centroid.x


def test_real_web_mercator_buildings_have_their_true_area(shared_data):
    layer = QgsVectorLayer(f"{shared_data}/urban/prague_bubenec.gpkg|layername=buildings")
    parameters = {"INPUT": layer, "TARGET_CRS": "EPSG:32633", "OUTPUT": "TEMPORARY_OUTPUT"}
    in_utm = processing.run("native:reprojectlayer", parameters)["OUTPUT"]
    expected = shapely.area(shapes(in_utm))
    assert column(probe(layer)["OUTPUT"], "GROUND_AREA") == pytest.approx(expected, rel=2e-3)
