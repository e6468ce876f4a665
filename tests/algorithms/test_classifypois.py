"""Classify POIs, as a user's script runs it."""

import pytest
from qgis.core import QgsProcessingException, QgsVectorLayer

from tests.algorithms.helpers import Log, column, memory_layer, run, run_and_load, saved, shapes

ALGORITHM = "clusterscape:classifypois"
BOW_TIE = "POLYGON ((0 0, 2 2, 2 0, 0 2, 0 0))"


def points(**columns):
    count = len(next(iter(columns.values())))
    return memory_layer([f"POINT ({x} 0)" for x in range(count)], kind="Point", **columns)


def functions(layer, **parameters):
    return column(run(ALGORITHM, INPUT=layer, **parameters)["OUTPUT"], "FUNCTION")


def test_defaults_classify_and_report():
    log = Log()
    layer = points(Amenity=["cafe", "bench", "spaceport", "spaceport", None])
    result = run(ALGORITHM, INPUT=layer, UNMATCHED="TEMPORARY_OUTPUT", feedback=log)
    assert column(result["OUTPUT"], "FUNCTION") == ["commercial", None, None, None, None]
    counts = ("CLASSIFIED", "NO_FUNCTION", "UNMATCHED", "NO_CATEGORY")
    assert [result[f"NUM_{name}"] for name in counts] == [1, 1, 2, 1]
    assert [row["CATEGORY"] for row in result["UNMATCHED"].getFeatures()] == ["Amenity=spaceport"]
    assert column(result["UNMATCHED"], "COUNT") == [2]
    assert "Amenity=spaceport (2)" in log.warnings[0]


def test_rows_keep_invalid_and_missing_geometry():
    layer = memory_layer([BOW_TIE, None], building=["house", "school"])
    output = run(ALGORITHM, INPUT=layer)["OUTPUT"]
    assert column(output, "FUNCTION") == ["residential", "education"]
    assert shapes(output) == shapes(layer)


def test_an_empty_layer_gives_an_empty_one():
    assert functions(memory_layer([], kind="Point", amenity=[])) == []


@pytest.mark.parametrize("suffix", ["csv", "txt"])
def test_a_table_saved_by_excel(tmp_path, suffix):
    path = tmp_path / f"对照表.{suffix}"
    text = '对照表\r\n\r\n类别;功能\r\n50100;餐饮\r\n;\r\n"购物服务；商场";零售\r\n'
    path.write_bytes(text.encode("utf-8-sig"))
    layer = points(type=["050101", "购物服务;商场;购物中心", "141203"])
    assert functions(layer, PRESET="amap", MAPPING=str(path)) == ["餐饮", "零售", "education"]
    assert functions(layer, PRESET="custom", MAPPING=str(path)) == ["餐饮", "零售", None]


@pytest.mark.parametrize("suffix", ["xlsx", "ods", "gpkg", "csv"])
def test_sheets_and_table_layers(tmp_path, suffix):
    table = memory_layer([None] * 2, kind="None", old=[50100.0, 60100.0], new=["food", "shop"])
    path = tmp_path / f"table.{suffix}"
    layer = points(code=["060100", "050100"])
    for mapping in (table, saved(table, path), str(path)):
        found = functions(layer, PRESET="custom", CATEGORY_FIELD="CODE", MAPPING=mapping)
        assert found == ["shop", "food"]


def test_contradictions_name_the_rows_of_the_sheet(tmp_path):
    table = memory_layer([None] * 3, kind="None", category=[*"aba"], function=[*"xyz"])
    saved(table, tmp_path / "table.xlsx")
    with pytest.raises(QgsProcessingException, match="Rows 2 and 4"):
        functions(points(type=["a"]), PRESET="custom", MAPPING=str(tmp_path / "table.xlsx"))


def test_another_encoding_gets_the_remedy(tmp_path):
    path = tmp_path / "table.csv"
    path.write_text("类别,功能\n美食,商业\n", encoding="gbk")
    for mapping in (str(path), QgsVectorLayer(str(path), "table")):
        with pytest.raises(QgsProcessingException, match="CSV UTF-8"):
            functions(points(tag=["美食"]), PRESET="baidu", MAPPING=mapping)


def test_the_unmatched_table_holds_no_formula_and_serves_as_a_mapping(tmp_path):
    path = tmp_path / "unmatched.csv"
    layer = points(tag=["美食", "@SUM(A1)"])
    run(ALGORITHM, INPUT=layer, PRESET="baidu", UNMATCHED=str(path))
    path.write_text(path.read_text().replace("'@SUM(A1),", "'@SUM(A1),medical"))
    assert functions(layer, PRESET="baidu", MAPPING=str(path)) == ["commercial", "medical"]
    with pytest.raises(QgsProcessingException, match="would overwrite"):
        functions(layer, PRESET="baidu", MAPPING=str(path), UNMATCHED=str(path))


@pytest.mark.parametrize(
    ("table", "warning"), [("cafe,comercial", "comercial"), ("caffe,medical", "matches no POI")]
)
def test_slips_in_a_table_are_pointed_out(tmp_path, table, warning):
    path, log = tmp_path / "table.txt", Log()
    path.write_text(table)
    functions(points(amenity=["cafe"]), MAPPING=str(path), feedback=log)
    assert warning in log.warnings[0]


@pytest.mark.parametrize(("kind", "shape"), [("Point", "POINT (0 0)"), ("Polygon", BOW_TIE)])
def test_the_style_follows_a_renamed_field(kind, shape):
    layer = memory_layer([shape] * 2, kind=kind, shop=["tea", "vacant"], function=["a", "b"])
    renderer = run_and_load(ALGORITHM, INPUT=layer)["Classified POIs"].renderer()
    assert renderer.classAttribute() == run(ALGORITHM, INPUT=layer)["FUNCTION_FIELD"] != "FUNCTION"
    legend = {each.label(): each.symbol().color().name() for each in renderer.categories()}
    assert legend == {"Commercial": "#e03131", "No function": "#d9d9d9"}


def test_cancelling_writes_nothing(tmp_path):
    path = tmp_path / "pois.gpkg"
    run(ALGORITHM, INPUT=points(shop=["tea"]), OUTPUT=str(path), feedback=Log(cancel_at=30))
    assert not path.exists()


@pytest.mark.parametrize("town", ["geneva", "monaco", "beijing_tsinghua"])
def test_the_osm_preset_knows_real_towns(shared_data, town):
    result = run(ALGORITHM, INPUT=f"{shared_data}/urban/{town}.gpkg|layername=pois")
    total = result["OUTPUT"].featureCount()
    assert result["NUM_UNMATCHED"] < 0.005 * total
    assert 0.4 * total < result["NUM_CLASSIFIED"] < 0.8 * total
