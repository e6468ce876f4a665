import pytest
from qgis.core import (
    QgsProcessingException,
    QgsProcessingFeatureSourceDefinition,
    QgsProcessingOutputLayerDefinition,
    QgsProject,
    QgsVectorLayer,
)
from shapely import box

from tests.algorithms.helpers import column, memory_layer, saved
from tests.algorithms.support.probe import probe


def scene():
    return memory_layer([box(0, 0, 2, 2)], own=[7])


@pytest.fixture
def town(tmp_path):
    saved(scene(), tmp_path / "town.gpkg")
    return tmp_path / "town.gpkg"


def assert_refused(source, **parameters):
    with pytest.raises(QgsProcessingException, match="would overwrite"):
        probe(source, **parameters)


@pytest.mark.parametrize("source", ["{path}", "{path}|layername=town"])
@pytest.mark.parametrize(
    "output",
    [
        "{path}",
        "{folder}/../{folder.name}/town.gpkg",
        "{folder}/town",
        "ogr:dbname='{path}' table=\"Town\" (geom)",
    ],
)
def test_the_input_is_never_the_output(source, output, town):
    assert_refused(source.format(path=town), OUTPUT=output.format(path=town, folder=town.parent))
    layer = QgsVectorLayer(str(town))
    assert (layer.fields().names(), column(layer, "own")) == (["fid", "own"], [7])


def test_wrapped_as_the_dialog_passes_them(town):
    layer = QgsProject.instance().addMapLayer(QgsVectorLayer(str(town)))
    source = QgsProcessingFeatureSourceDefinition(layer.id(), featureLimit=1)
    assert_refused(source, OUTPUT=QgsProcessingOutputLayerDefinition(str(town)))


def test_through_a_link(town):
    link = town.with_name("link.gpkg")
    link.symlink_to(town)
    assert_refused(str(town), OUTPUT=str(link))


def test_a_barrier_is_an_input_too(town):
    assert_refused(scene(), BARRIERS=[str(town)], HULLS=str(town))


def test_a_part_of_a_shapefile(tmp_path):
    assert_refused(saved(scene(), tmp_path / "town.shp"), OUTPUT=str(tmp_path / "town.dbf"))


def test_two_outputs_cannot_share_a_file(tmp_path):
    assert_refused(scene(), OUTPUT=str(tmp_path / "out.gpkg"), HULLS=str(tmp_path / "out.gpkg"))


def test_other_tables_of_the_same_geopackage_are_fine(town):
    tables = {name: f"ogr:dbname='{town}' table=\"{name}\" (geom)" for name in ("OUTPUT", "HULLS")}
    probe(f"{town}|layername=town", **tables)
    assert column(QgsVectorLayer(f"{town}|layername=OUTPUT"), "GROUND_AREA") == [4]
    assert column(QgsVectorLayer(f"{town}|layername=town"), "own") == [7]
