import numpy as np
import processing
import pytest
import shapely
from qgis.core import (
    Qgis,
    QgsProcessingException,
    QgsRenderContext,
    QgsVectorLayer,
)

from clusterscape.core.streets.roads import StreetSettings
from scripts.checkout import ROOT
from tests.algorithms.helpers import Log, column, memory_layer, run, run_and_load, shapes

ALGORITHM = "clusterscape:buildstreets"
HELSINKI = f"{ROOT}/resources/samples/helsinki_centre.gpkg|layername=roads"
WAYS = ["LineString(200 0,100 0)", "LineString(0 0,100 0)", "LineString(100 0,100 60)"]


def roads(ways=WAYS, kind="LineString", **columns):
    return memory_layer(ways, kind=kind, **columns)


def streets(layer, **parameters):
    return run(ALGORITHM, INPUT=layer, **parameters)["OUTPUT"]


def test_fields_are_found_in_any_letter_case():
    layer = roads(Name=["长安街", "长安街", None], FCLASS=["primary", "primary", "footway"])
    results = run(ALGORITHM, INPUT=layer)
    output = results["OUTPUT"]
    assert results["NUM_STREETS"] == 1
    assert output.fields().names() == ["STREET_ID", "NAME", "ALL_NAMES", "CLASS", "LENGTH_M"]
    assert next(output.getFeatures()).attributes() == [1, "长安街", "长安街", "primary", 200]
    assert shapes(output) == [shapely.LineString([(0, 0), (100, 0), (200, 0)])]


def test_chosen_fields_and_classes_win():
    layer = roads(name=list("xxx"), label=list("AAB"), grade=[1, 1, 2])
    fields = {"NAME_FIELD": "label", "CLASS_FIELD": "grade"}
    assert column(streets(layer, **fields), "NAME") == ["A", "B"]
    assert column(streets(layer, **fields, CLASSES="2, 3"), "NAME") == ["B"]


def test_only_footways_is_an_error_until_the_list_is_emptied():
    layer = roads(highway=["footway"] * 3)
    with pytest.raises(QgsProcessingException, match="classes are: footway"):
        streets(layer)
    assert column(streets(layer, CLASSES=""), "LENGTH_M") == [200, 60]


@pytest.mark.parametrize("ways", [[], [None]])
def test_a_layer_without_lines_says_so(ways):
    with pytest.raises(QgsProcessingException, match="no road to build"):
        streets(roads(ways))


def test_a_way_without_length_is_passed_over():
    output = streets(roads([*WAYS, "LineString(5 5,5 5)"]))
    assert column(output, "LENGTH_M") == [200, 60]


def test_curves_with_z_and_m_become_plain_lines():
    curve = "MultiCurveZM(CircularStringZM(0 0 1 2,100 100 1 2,200 0 1 2))"
    output = streets(roads([curve, None], kind="MultiCurveZM"))
    assert output.wkbType() == Qgis.WkbType.LineString
    assert column(output, "LENGTH_M") == pytest.approx([100 * np.pi], rel=0.001)


@pytest.mark.parametrize("crs", ["EPSG:4326", "EPSG:3857"])
def test_the_crs_is_kept_and_changes_no_street(crs):
    parameters = {"INPUT": HELSINKI, "TARGET_CRS": crs, "OUTPUT": "TEMPORARY_OUTPUT"}
    output = streets(processing.run("native:reprojectlayer", parameters)["OUTPUT"])
    assert output.crs().authid() == crs
    expected = column(streets(HELSINKI), "LENGTH_M")
    assert column(output, "LENGTH_M") == pytest.approx(expected, rel=0.01)


def test_streets_that_meet_differ_in_colour():
    teeth = [f"LineString({x} 0,{x} 60)" for x in range(100, 3000, 100)]
    layer = run_and_load(ALGORITHM, INPUT=roads(["LineString(0 0,3000 0)", *teeth]))["Streets"]
    renderer, context = layer.renderer().clone(), QgsRenderContext()
    renderer.startRender(context, layer.fields())
    spine, *rest = [renderer.symbolForFeature(f, context).color() for f in layer.getFeatures()]
    renderer.stopRender(context)
    assert len(rest) == len(teeth)
    assert spine not in rest


def test_cancelling_writes_nothing(tmp_path):
    target = tmp_path / "streets.gpkg"
    assert run(ALGORITHM, INPUT=HELSINKI, OUTPUT=str(target), feedback=Log(cancel_at=60)) == {}
    assert not target.exists()


def test_genevas_avenue_is_one_street(shared_data):
    output = streets(f"{shared_data}/urban/geneva.gpkg|layername=roads")
    names = column(output, "ALL_NAMES")[0].split("; ")
    assert (names[0], names[-1]) == ("Route de Meyrin", "Avenue Pictet-de-Rochemont")
    assert column(output, "LENGTH_M")[0] == pytest.approx(5400, rel=0.03)


@pytest.mark.parametrize("town", ["geneva", "berlin_north", "beijing_tsinghua"])
def test_streets_cover_the_roads(shared_data, town):
    layer = QgsVectorLayer(f"{shared_data}/urban/{town}.gpkg|layername=roads")
    ways = np.array(shapes(layer))[np.isin(column(layer, "highway"), StreetSettings().classes)]
    along = shapely.points(shapely.get_coordinates(shapely.segmentize(ways, 10)))
    tree = shapely.STRtree(shapes(streets(layer)))
    distance = tree.query_nearest(along, return_distance=True, all_matches=False)[1]
    assert distance.max() < 45
    assert np.mean(distance < 20) > 0.99
