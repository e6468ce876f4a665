import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from qgis.core import QgsProcessingUtils, QgsRasterLayer, QgsVectorLayer
from shapely import box

from clusterscape.algorithms import support
from tests.algorithms.grids.ocean import GRID, TEMPORARY
from tests.algorithms.helpers import Log, memory_layer, run, run_and_load
from tests.algorithms.support.probe import inside_job, probe
from tests.algorithms.support.test_styling import drawn
from tests.algorithms.test_models import BUILDINGS, ROADS, front

DESTINATIONS = [
    "{}/结 果.gpkg",
    "ogr:dbname='{}/a.gpkg' table=\"b\" (geom)",
    "{}/a.b.shp",
    "{}/a.geojson",
]


def square(**columns):
    return memory_layer([box(0, 0, 1, 1)], **columns)


def styled_by(destination):
    layer = QgsVectorLayer(destination)
    assert layer.isValid()
    renderer = layer.renderer()
    return None if renderer.type() == "singleSymbol" else renderer.classAttribute()


@pytest.mark.parametrize("pattern", DESTINATIONS)
def test_a_file_opens_in_the_style_of_the_last_run(pattern, tmp_path):
    destination, fields = pattern.format(tmp_path), []
    for source in (square(), square(GROUND_AREA=[1])):
        results = probe(source, OUTPUT=destination)
        fields.append(results["AREA_FIELD"])
        assert styled_by(results["OUTPUT"]) == fields[-1]
    assert fields[0] != fields[1]
    assert styled_by(probe(square(), HULLS=destination)["HULLS"]) is None


def test_tables_of_one_geopackage_keep_their_own_styles(tmp_path):
    path = tmp_path / "a.gpkg"
    table = f"ogr:dbname='{path}' table=\"{{}}\" (geom)".format
    probe(square(), OUTPUT=table("one"))
    held = QgsVectorLayer(f"{path}|layername=one")
    for _ in range(2):
        probe(square(GROUND_AREA=[1]), OUTPUT=table("two"), HULLS=table("three"))
    found = [styled_by(f"{path}|layername={name}") for name in ("one", "two", "three")]
    assert found == ["GROUND_AREA", "GROUND_AREA_2", None]
    assert held.featureCount() == 1
    with closing(sqlite3.connect(path)) as database:
        assert database.execute("SELECT count(*) FROM layer_styles").fetchone() == (2,)


def test_the_users_own_qml_is_left_and_the_log_says_so(tmp_path):
    own, log = tmp_path / "a.qml", Log()
    own.write_text("<qgis/>")
    probe(square(), OUTPUT=str(tmp_path / "a.shp"), feedback=log)
    probe(square(), HULLS=str(tmp_path / "a.shp"))
    assert own.read_text() == "<qgis/>"
    assert any("holds another style" in line for line in log.warnings)


def test_a_file_of_the_same_stem_does_not_remove_anothers_style(tmp_path):
    results = probe(square(), OUTPUT=str(tmp_path / "a.shp"), HULLS=str(tmp_path / "a.geojson"))
    assert styled_by(results["OUTPUT"]) == results["AREA_FIELD"]


@pytest.mark.parametrize("file", [None, "a.gpkg"])
def test_no_style_is_made_for_a_temporary_result(file):
    made = []

    def action(job):
        support.write_rows(job, "OUTPUT", support.read_rows(job, "INPUT", most=9), {})
        support.style_output(job, "OUTPUT", made.append)

    destination = QgsProcessingUtils.generateTempFilename(file) if file else TEMPORARY
    inside_job(action, INPUT=square(), OUTPUT=destination)
    assert not made


def test_rasters_and_polygons_open_with_their_colours_and_times(tmp_path):
    files = {"OUTPUT": "a.tif", "MIXING": "b.tif", "MEMBERSHIP": "c.tif", "POLYGONS": "d.gpkg"}
    paths = {name: str(tmp_path / file) for name, file in files.items()}
    run(GRID, INPUT=front(tmp_path), K=3, **paths)
    run(GRID, INPUT=front(tmp_path), K=2, **paths)
    masses, zones, shares = (QgsRasterLayer(paths[name]) for name in list(files)[:3])
    assert [each.value for each in masses.renderer().classes()] == [1, 2]
    assert zones.opacity() < masses.opacity()
    assert shares.renderer().type() == "singlebandpseudocolor"

    shown = run_and_load(GRID, INPUT=front(tmp_path), K=2)["Water masses"]
    periods = shown.temporalProperties().fixedRangePerBand()
    assert len(periods) == 5
    for layer in (masses, zones, shares):
        assert layer.temporalProperties().fixedRangePerBand() == periods
        layer.loadDefaultStyle()  # as the desktop does; the constructor turns the times off
        assert layer.temporalProperties().isActive()
    assert not Path(shown.source()).with_suffix(".qml").exists()

    polygons = QgsVectorLayer(paths["POLYGONS"])
    polygons.loadDefaultStyle()
    assert polygons.temporalProperties().isActive()
    assert "2001-03-01" in polygons.temporalProperties().startExpression()
    assert polygons.renderer().orderByEnabled()


@pytest.mark.parametrize("file", ["a.gpkg", "a.shp"])
@pytest.mark.parametrize(
    ("name", "source"), [("clusterpolygons", BUILDINGS), ("buildstreets", ROADS)]
)
def test_a_file_opens_in_the_colours_that_it_was_loaded_in(name, source, file, tmp_path):
    path = str(tmp_path / file)
    [shown] = run_and_load(f"clusterscape:{name}", INPUT=source, OUTPUT=path).values()
    later = QgsVectorLayer(path)
    colours = drawn(later, later.renderer())
    assert colours == drawn(shown, shown.renderer())
    assert len(set(colours)) > 3
