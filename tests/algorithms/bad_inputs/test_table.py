"""Every mishap, against every algorithm that can meet it."""

import csv
import re
from dataclasses import replace
from pathlib import Path

import pytest
from qgis.core import (
    QgsApplication,
    QgsProcessingException,
    QgsProcessingFeatureSourceDefinition,
    QgsProcessingModelAlgorithm,
    QgsProject,
)
from qgis.PyQt.QtCore import QDate, QMetaType

from tests.algorithms.bad_inputs.scenes import SCENES, Grid, Layer, Text, opened
from tests.algorithms.helpers import FIELD_TYPES, METRIC_CRS, Log, column, saved, shapes

ALL = list(SCENES)
LAYERS = [name for name in ALL if isinstance(SCENES[name].data, Layer)]
GRIDS = [name for name in ALL if isinstance(SCENES[name].data, Grid)]
POLYGONS = [name for name in LAYERS if SCENES[name].data.kind == "Polygon"]
LINES = [name for name in LAYERS if SCENES[name].data.kind == "LineString"]
KEEP_ROWS = ["clusterpolygons", "groupbuildings", "classifypatterns", "classifypois", "watermasses"]
WRITE_LAYERS = [name for name in ALL if SCENES[name].suffix == "gpkg"]
BOW_TIE = "Polygon((900 900, 920 920, 920 900, 900 920, 900 900))"
MARKUP = "<img src=x>$^$&"


def against(names):
    return pytest.mark.parametrize("scene", [SCENES[name] for name in names], ids=list(names))


def expecting(table):
    cells = [(SCENES[name], outcome) for name, outcome in table.items()]
    return pytest.mark.parametrize(("scene", "outcome"), cells, ids=list(table))


def check(scene, outcome, form):
    """Expect the result, or a pattern for the cause and the remedy in the message."""
    if not isinstance(outcome, str):
        assert scene.result(scene.run_form(form)) == outcome
        return
    with pytest.raises(QgsProcessingException, match=outcome) as caught:
        scene.run_form(form)
    assert "Traceback" not in str(caught.value)


def contents(folder):
    return {path.name: path.is_file() and path.read_bytes() for path in folder.iterdir()}


def on_disk(scene, folder):
    """Return the form with its main input in a file, and that file."""
    form = scene.form(folder)
    if isinstance(scene.data, Layer):
        saved(form[scene.main], folder / "input.gpkg")
        form[scene.main] = str(folder / "input.gpkg")
    return form, form[scene.main][0] if isinstance(scene.data, Grid) else form[scene.main]


def test_every_algorithm_has_a_scene():
    algorithms = QgsApplication.processingRegistry().providerById("clusterscape").algorithms()
    own = {each.name() for each in algorithms if not isinstance(each, QgsProcessingModelAlgorithm)}
    assert own == set(SCENES) == set(NOTHING) == set(ONE)


NO_CLASSES = "needs 2 to 50 classes.*finds 0.*Check the group and label fields"
OCEAN = ["watermasses", *GRIDS]
NOTHING = {
    "clusterpolygons": [],
    "groupbuildings": [],
    "classifypatterns": [],
    "trainpatterns": NO_CLASSES,
    "buildstreets": "no road .* Choose a layer with lines",
    "classifypois": [],
    "zonestreets": "no street .* Check the layer and its selection",
    "readbottles": "no data under its labels",
    **dict.fromkeys(OCEAN, "No sample has a value .* Check the variables"),
}
ONE = {
    "clusterpolygons": [1],
    "groupbuildings": [1],
    "classifypatterns": [None],
    "trainpatterns": NO_CLASSES,
    "buildstreets": [110],
    "classifypois": ["commercial"],
    "zonestreets": ["home", "shop"],
    "readbottles": ["东方红"],
    **dict.fromkeys(OCEAN, "of which there are 1.* widen the selection"),
}


@expecting(NOTHING)
def test_an_empty_input(scene, outcome, tmp_path):
    form = scene.with_data(scene.data.first(0)).form(tmp_path)
    check(scene, outcome, form | scene.destinations(tmp_path))


@expecting({name: NOTHING[name] for name in LAYERS})
def test_an_empty_selection(scene, outcome, tmp_path):
    form = scene.form(tmp_path)
    layer = QgsProject.instance().addMapLayer(form[scene.main])
    selection = QgsProcessingFeatureSourceDefinition(layer.id(), selectedFeaturesOnly=True)
    check(scene, outcome, form | {scene.main: selection})


@expecting(ONE)
def test_one_feature(scene, outcome, tmp_path):
    form = scene.with_data(scene.data.first(1)).form(tmp_path)
    check(scene, outcome, form | scene.destinations(tmp_path))


# What a last row with no shape adds to the result.
SHAPELESS = {name: [None] for name in KEEP_ROWS} | {"classifypois": ["medical"], "watermasses": [2]}


@against(LAYERS)
@pytest.mark.parametrize("shape", [None, "{kind} EMPTY"])
def test_null_geometry(scene, shape, tmp_path):
    data = scene.data.plus(shape and shape.format(kind=scene.data.kind))
    check(
        scene, scene.expected + SHAPELESS.get(scene.name, []), scene.with_data(data).form(tmp_path)
    )


@against(POLYGONS)
def test_an_invalid_polygon(scene, tmp_path):
    form = scene.with_data(scene.data.plus(BOW_TIE)).form(tmp_path)
    check(scene, f"Feature {len(scene.data.shapes) + 1} .* invalid geometry.*Fix geometries", form)


@against(LINES)
def test_a_line_of_no_length(scene, tmp_path):
    form = scene.with_data(scene.data.plus("LineString(5 500, 5 500)")).form(tmp_path)
    check(scene, scene.expected, form)


@against(POLYGONS + LINES)
@pytest.mark.parametrize(("kind", "shape"), [("Point", "Point(0 0)"), ("None", None)])
def test_a_wrong_geometry_type(scene, kind, shape, tmp_path):
    data = replace(scene.data, kind=kind, shapes=[shape] * len(scene.data.shapes))
    message = "has (points|no geometry).*choose a layer of (polygons|lines)"
    check(scene, message, scene.with_data(data).form(tmp_path))


# How to give the same place as a layer, and as a grid.
PLACES = {
    "metres": ({}, {}),
    "no CRS": ({"crs": ""}, {"crs": ""}),
    "degrees": ({"shown_in": "EPSG:4326"}, {"crs": "EPSG:4326", "west": 10, "cell": 0.25}),
    "feet": ({"shown_in": METRIC_CRS.replace("units=m", "units=ft")}, {"crs": "EPSG:2263"}),
    "Web Mercator": ({"shown_in": "EPSG:3857"}, {"crs": "EPSG:3857"}),
    "date line": (
        {"crs": METRIC_CRS.replace("lon_0=10", "lon_0=180"), "shown_in": "EPSG:4326"},
        {"crs": "EPSG:4326", "west": 178, "cell": 0.25},
    ),
}


@against(LAYERS + GRIDS)
@pytest.mark.parametrize("place", PLACES)
def test_the_result_is_the_same_in_any_crs(scene, place, tmp_path):
    form = scene.with_all(**PLACES[place][scene.name in GRIDS]).form(tmp_path)
    results = scene.run_form(form)
    assert scene.result(results) == scene.expected
    if scene.name in KEEP_ROWS + LINES:
        assert results["OUTPUT"].crs() == form[scene.main].crs()
    if scene.name in KEEP_ROWS:
        assert shapes(results["OUTPUT"]) == shapes(form[scene.main])


def test_bottles_across_the_date_line(tmp_path):
    output = SCENES["readbottles"].run(tmp_path)["OUTPUT"]
    assert [point.x for point in shapes(output)] == [179.5, -179.5]


@against(KEEP_ROWS)
@pytest.mark.parametrize("suffix", ["gpkg", "shp"])
def test_a_run_on_its_own_output(scene, suffix, tmp_path):
    first = scene.run(tmp_path, OUTPUT=str(tmp_path / f"first.{suffix}"))["OUTPUT"]
    results = scene.run(tmp_path, INPUT=first, OUTPUT=str(tmp_path / f"second.{suffix}"))
    (new,) = (value for name, value in results.items() if name.endswith("_FIELD"))
    before, after = opened(first), opened(results["OUTPUT"])
    assert new not in before.fields().names()
    assert column(after, new) == scene.expected
    for name in before.fields().names():
        assert column(after, name) == column(before, name)


@against(LINES)
def test_streets_from_its_own_output(scene, tmp_path):
    first = scene.run(tmp_path)["OUTPUT"]
    check(scene, scene.expected, scene.form(tmp_path) | {scene.main: first})


def as_text(values):
    """Return values as every format can hold them."""
    return [v.toString("yyyy/MM/dd") if isinstance(v, QDate) else str(v or "") for v in values]


@against(WRITE_LAYERS)
@pytest.mark.parametrize("suffix", ["gpkg", "shp", "geojson", "csv"])
def test_formats_under_a_path_with_chinese_and_spaces(scene, suffix, tmp_path):
    folder = tmp_path / "我的 数据"
    folder.mkdir()
    form, _ = on_disk(scene, folder)
    path = folder / f"结果 1.{suffix}"
    results = scene.run_form(form | {"OUTPUT": str(path)})
    found = scene.result(results)
    if suffix == "csv" and scene.label:
        assert found == as_text(scene.expected)
    else:
        assert found == scene.expected
    assert not list(folder.glob(".*"))


@against([name for name in ALL if name not in WRITE_LAYERS])
def test_files_under_a_path_with_chinese_and_spaces(scene, tmp_path):
    folder = tmp_path / "我的 数据"
    folder.mkdir()
    check(scene, scene.expected, on_disk(scene, folder)[0] | scene.destinations(folder))


@against(KEEP_ROWS)
@pytest.mark.parametrize(
    ("suffix", "fid"), [("gpkg", 7), ("gpkg", "a"), ("shp", 7), ("geojson", 7), ("csv", 7)]
)
def test_carried_fields_keep_their_values(scene, suffix, fid, tmp_path, monkeypatch):
    monkeypatch.setitem(FIELD_TYPES, QDate, QMetaType.Type.QDate)
    count = len(scene.data.shapes)
    carried = {
        "fid": [fid] * count,
        "geom": ["=1+1", *["房"] * (count - 2), None],
        "built": [None, *[QDate(1931, 5, 1)] * (count - 1)],
    }
    scene = scene.with_data(scene.data.having(**carried))
    results = scene.run(tmp_path, OUTPUT=str(tmp_path / f"out.{suffix}"))
    assert as_text(scene.result(results)) == as_text(scene.expected)
    for name, values in carried.items():
        stored = f"{name}_2" if suffix == "gpkg" and name != "built" else name
        assert as_text(column(opened(results["OUTPUT"]), stored)) == as_text(values)


@against(KEEP_ROWS)
def test_a_geopackage_keeps_a_fid_that_is_a_key(scene, tmp_path):
    keys = list(range(10, 10 + len(scene.data.shapes)))
    data = replace(scene.data, columns={"fid": keys} | scene.data.columns)
    results = scene.with_data(data).run(tmp_path, OUTPUT=str(tmp_path / "out.gpkg"))
    assert column(opened(results["OUTPUT"]), "fid") == keys


@pytest.mark.parametrize(
    ("text", "outcome"),
    [
        ("t;s\n2,5;34,1\n3,5;34,2\n\n18,5;36,1\n19,5;36,2\n", [1, 1, 2, 2]),
        ("t,s\n2,34\n3,34.2\n,\n18,36\n19,36.2\n", [1, 1, None, 2, 2]),
        ("Cruise 7,\nt,s\n2,34\n18,36\n", "no field “t”.*Cruise 7.*remove any title"),
    ],
    ids=["decimal commas", "an empty row", "a title"],
)
def test_samples_as_a_spreadsheet_saves_them(text, outcome, tmp_path):
    scene = SCENES["watermasses"].with_data(Text([text]))
    check(scene, outcome, scene.form(tmp_path) | {"K": 2})


def named(scene, text):
    """Return the scene with a user's text wherever it reaches a new field or a report."""
    data, inputs, settings = scene.data, scene.inputs, scene.settings
    match scene.name:
        case "buildstreets":
            data = data.having(name=[text] * 3)
        case "zonestreets":
            data = data.having(name=[text])
            inputs = inputs | {"POIS": inputs["POIS"].having(use=[text] * 80)}
        case "classifypatterns":
            data = data.having(block=[text] * 5 + ["b"] * 9)
        case "trainpatterns":
            data = data.having(use=[text if use == "Row" else use for use in data.columns["use"]])
        case "classifypois":
            data, settings = data.having(category=[text, "美食", "美食"]), {"PRESET": "baidu"}
        case "readbottles":
            data = Text([f"lat,lon,ship,{text}", f"1,2,{text},-3"])
        case "watermasses":
            data, settings = data.having(**{text: data.columns["t"]}), {"FIELDS": [text, "s"]}
        case "watermassesgrid":
            data = replace(data, names=(text, "salt"))
    return replace(scene, inputs=inputs, settings=settings).with_data(data)


@expecting(
    {
        "buildstreets": "OUTPUT",
        "zonestreets": "OUTPUT",
        "classifypatterns": "OUTLINES",
        "classifypois": "UNMATCHED",
        "readbottles": "OUTPUT",
        "watermasses": "CENTRES",
        "watermassesgrid": "CENTRES",
    }
)
def test_text_like_a_formula_is_inert_in_a_csv(scene, outcome, tmp_path):
    text, path = "=x1", tmp_path / "out.csv"
    named(scene, text).run(tmp_path, **{outcome: str(path)})
    cells = [cell for row in csv.reader(path.read_text("utf-8").splitlines()) for cell in row]
    assert f"'{text}" in cells
    assert not [cell for cell in cells if re.match("=|'-", cell)]


@against(["trainpatterns", "zonestreets", "watermasses", "watermassesgrid"])
def test_markup_in_names_stays_text_in_a_report(scene, tmp_path):
    named(scene, MARKUP).run(tmp_path, REPORT=str(tmp_path / "report.html"))
    page = (tmp_path / "report.html").read_text("utf-8")
    assert "&lt;img src=x&gt;$^$&amp;" in page
    assert "<img" not in page


@against(ALL)
@pytest.mark.parametrize("fault", ["no folder", "a folder"])
def test_an_unwritable_output_is_refused_before_the_work(scene, fault, tmp_path):
    form = scene.form(tmp_path) | scene.destinations(tmp_path)
    for name, path in scene.destinations(tmp_path / "other").items():
        message = "does not exist: .*other.* Create it"
        if fault == "a folder":
            Path(path).mkdir(parents=True)
            message = "Could not write .*other.* Choose another destination"
        before, log = contents(tmp_path), Log()
        check(scene, message, form | {name: path, "feedback": log})
        assert (contents(tmp_path), log.percentages) == (before, [])


@against(ALL)
def test_an_output_that_is_the_input(scene, tmp_path):
    form, path = on_disk(scene, tmp_path)
    before = Path(path).read_bytes()
    check(scene, "would overwrite .* Choose another", form | {"OUTPUT": path})
    assert Path(path).read_bytes() == before


@against(ALL)
def test_cancelling_leaves_each_output_as_it_was_or_whole(scene, tmp_path):
    form, log = scene.form(tmp_path), Log()
    folder = tmp_path / "results"
    folder.mkdir()
    path = folder / f"out.{scene.suffix}"
    scene.run_form(form | {"OUTPUT": str(path), "feedback": log})
    moments = sorted(set(log.percentages) - {0, 100})
    for moment in (moments[0], moments[len(moments) // 2], moments[-1], 100):
        path.write_bytes(b"earlier")
        before = contents(folder)
        results = scene.run_form(form | {"OUTPUT": str(path), "feedback": Log(cancel_at=moment)})
        if moment == moments[0]:
            assert not results
        if results:
            assert scene.result(results) == scene.expected
        else:
            assert contents(folder) == before


@pytest.mark.parametrize("suffix", ["gpkg", "shp", "geojson", "csv"])
def test_cancelling_between_two_batches_of_rows(suffix, tmp_path):
    scene, path = SCENES["readbottles"], tmp_path / f"out.{suffix}"
    scene.run(tmp_path, OUTPUT=str(path))
    form = scene.with_data(Text(["lat,lon", *["1,2"] * 6000])).form(tmp_path)
    before = contents(tmp_path)
    assert not scene.run_form(form | {"OUTPUT": str(path), "feedback": Log(cancel_at=50)})
    assert contents(tmp_path) == before


def test_cancelling_leaves_no_part_of_a_table_in_a_database(tmp_path):
    scene = SCENES["readbottles"].with_data(Text(["lat,lon", *["1,2"] * 6000]))
    table = f"ogr:dbname='{tmp_path}/sea.gpkg' table=\"casts\" (geom)"
    log = Log()
    log.progressChanged.connect(lambda done: done >= 50 and log.cancel())
    scene.run(tmp_path, OUTPUT=table, feedback=log)
    assert opened(f"{tmp_path}/sea.gpkg|layername=casts").featureCount() == 6000
