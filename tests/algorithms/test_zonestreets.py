from pathlib import Path

import processing
import pytest
import shapely
from qgis.core import QgsProcessingException, QgsVectorLayer

from clusterscape.core.streets.zones.settings import PUBLISHED_METHODS
from tests.algorithms.helpers import column, memory_layer, run, run_and_load, shapes

ALGORITHM = "clusterscape:zonestreets"
TEMPORARY = "TEMPORARY_OUTPUT"
FUNCTIONS = ["residential"] * 40 + ["commercial", "residential"] * 20 + [None]


def inputs(*more_streets, y=10, **street_fields):
    lines = ["LineString(0 0, 800 0)", *more_streets]
    points = shapely.points([(5 + 10 * step, y) for step in range(81)])
    return {
        "STREETS": memory_layer(lines, kind="LineString", **street_fields),
        "POIS": memory_layer(points, kind="Point", use=FUNCTIONS, area=[1.0] * 80 + [-1.0]),
        "FUNCTION_FIELD": "use",
    }


def reprojected(layer, crs):
    parameters = {"INPUT": layer, "TARGET_CRS": crs, "OUTPUT": TEMPORARY}
    return processing.run("native:reprojectlayer", parameters)["OUTPUT"]


def test_zones_of_streets_with_and_without_pois_or_length():
    results = run(ALGORITHM, **inputs("LineString(9 9, 9 9)", None, "LineString(0 900, 300 900)"))
    output = results["OUTPUT"]
    assert output.fields().names()[:5] == ["STREET_ID", "FROM_M", "TO_M", "KIND", "LABEL"]
    assert column(output, "STREET_ID") == [1, 1, 4]
    assert column(output, "KIND") == ["single", "mixed", "no_data"]
    assert column(output, "LABEL") == ["residential", "commercial+residential", "no_data"]
    assert column(output, "TO_M") == pytest.approx([400, 800, 300], abs=25)
    assert sum(column(output, "N_COMMERCIAL")) == 20
    assert column(output, "P_COMMERCIAL")[::2] == [0, None]
    assert (results["NUM_ZONES"], results["NUM_POIS"]) == (3, 80)


@pytest.mark.parametrize(
    ("given", "kept"),
    [([7, None], [7, 7, 8]), ([3.0, None], [3, 3, 4]), (["A1", None], ["A1", "A1", "1"])],
)
def test_a_street_keeps_its_own_id(given, kept):
    output = run(ALGORITHM, **inputs("LineString(0 900, 9 900)", street_id=given))["OUTPUT"]
    assert column(output, "STREET_ID") == kept


@pytest.mark.parametrize(
    ("file", "functions", "fields"),
    [
        ("zones.shp", ["公共服务乙", "公共服务甲"], ["N_公共", "N_公共2"]),
        ("zones.gpkg", ["i", "\N{LATIN SMALL LETTER DOTLESS I}"], ["N_I", "N_I2"]),
        ("zones.gpkg", [1.0, 2.0], ["N_1", "N_2"]),
    ],
)
def test_each_function_has_a_readable_field_of_its_own(tmp_path, file, functions, fields):
    use = [functions[0]] * 3 + [functions[1]] * 5
    pois = memory_layer(["Point(9 9)"] * 8, kind="Point", use=use)
    run(ALGORITHM, **inputs() | {"POIS": pois}, OUTPUT=str(tmp_path / file))
    output = QgsVectorLayer(str(tmp_path / file))
    assert [sum(column(output, field)) for field in fields] == [3, 5]


@pytest.mark.parametrize("crss", [("EPSG:4326", "EPSG:3857"), ("EPSG:32632", "EPSG:4326")])
def test_layers_in_different_crss(crss):
    parameters = inputs()
    expected = column(run(ALGORITHM, **parameters)["OUTPUT"], "TO_M")
    for name, crs in zip(("STREETS", "POIS"), crss, strict=True):
        parameters[name] = reprojected(parameters[name], crs)
    results = run(ALGORITHM, ZONED_POIS=TEMPORARY, **parameters)
    assert column(results["OUTPUT"], "TO_M") == pytest.approx(expected, abs=1)
    assert (results["OUTPUT"].crs().authid(), results["ZONED_POIS"].crs().authid()) == crss
    assert shapely.union_all(shapes(results["OUTPUT"])).length == pytest.approx(
        shapes(parameters["STREETS"])[0].length
    )


@pytest.mark.parametrize("method", PUBLISHED_METHODS)
def test_published_methods(method):
    output = run(ALGORITHM, METHOD=method, K=2, UNIT_LENGTH=100, **inputs())["OUTPUT"]
    assert column(output, "LABEL") == ["residential", "commercial+residential"]


def test_optional_outputs(tmp_path):
    extras = {"UNITS": TEMPORARY, "ZONED_POIS": TEMPORARY, "REPORT": str(tmp_path / "zones.html")}
    results = run(ALGORITHM, **inputs(name=["<b>High $t$</b>"]), **extras)
    assert results["UNITS"].featureCount() == 16
    assert sum(column(results["UNITS"], "N_RESIDENTIAL")) == 60
    tags = column(results["ZONED_POIS"], "ZONE_ID")
    assert (tags[0], tags[79], tags[80]) == (1, 2, None)
    page = Path(results["REPORT"]).read_text()
    assert "&lt;b&gt;High $t$&lt;/b&gt;" in page
    assert "<b>" not in page
    assert all(f">{method.upper()}<" in page for method in PUBLISHED_METHODS)


def test_a_mix_is_dashed_in_the_colours_of_its_functions():
    renderer = run_and_load(ALGORITHM, **inputs())["Street zones"].renderer()
    categories = renderer.categories()
    colours = {
        c.value(): [line.color().name() for line in c.symbol().symbolLayers()] for c in categories
    }
    assert colours["commercial+residential"] == ["#e03131", *colours["residential"]]
    assert categories[1].symbol().symbolLayer(1).useCustomDashPattern()
    assert colours["no_data"] == ["#bdbdbd"]


def test_offset_pois_are_explained():
    with pytest.raises(QgsProcessingException, match=r"nearest is 480 m.*GCJ-02 and BD-09"):
        run(ALGORITHM, **inputs(y=480))


def test_a_negative_weight_names_its_poi():
    with pytest.raises(QgsProcessingException, match="POI 81 has the weight -1"):
        run(ALGORITHM, WEIGHT_FIELD="area", **inputs())
