import numpy as np
import pytest
from qgis.core import Qgis, QgsProcessingException, QgsVectorLayer
from shapely import box

from clusterscape.algorithms import support
from tests.algorithms.helpers import column, memory_layer, saved
from tests.algorithms.support.probe import inside_job, probe

SQUARES = [box(0, 0, 1, 1), box(2, 0, 4, 2)]


def write(columns, **parameters):
    def action(job):
        support.write_rows(job, "OUTPUT", support.read_rows(job, "INPUT", most=100_000), columns)

    return inside_job(action, INPUT=memory_layer(SQUARES), **parameters)["OUTPUT"]


@pytest.mark.parametrize("suffix", [None, "gpkg", "shp"])
def test_numpy_values_are_written_and_gaps_are_null(suffix, tmp_path):
    columns = {
        "masked": np.ma.masked_equal(np.array([2**40, 0]), 0),
        "single": np.array([0.5, np.nan], dtype=np.float32),
        "small": np.array([0, 255], dtype=np.uint8),
        "flag": np.array([True, False]),
        "text": np.array(["a", "bc"]),
        "objects": np.array([np.str_("房"), None], dtype=object),
    }
    if suffix:
        layer = QgsVectorLayer(write(columns, OUTPUT=str(tmp_path / f"结果 1.{suffix}")))
    else:
        layer = write(columns)
    assert {name: column(layer, name) for name in columns} == {
        "masked": [2**40, None],
        "single": [0.5, None],
        "small": [0, 255],
        "flag": [True, False],
        "text": ["a", "bc"],
        "objects": ["房", None],
    }


def test_a_column_of_the_wrong_length_is_not_cut_to_fit():
    with pytest.raises(QgsProcessingException, match=r"shape \(3,\) for 2 rows"):
        write({"long": np.arange(3)})


def test_a_clashing_name_is_changed_and_returned():
    results = probe(memory_layer(SQUARES, ground_area=["old", None]))
    assert results["AREA_FIELD"] == "GROUND_AREA_2"
    assert column(results["OUTPUT"], "ground_area") == ["old", None]
    assert column(results["OUTPUT"], "GROUND_AREA_2") == [1, 4]


def test_the_name_returned_is_the_one_in_a_shapefile(tmp_path):
    results = probe(memory_layer(SQUARES, GROUND_ARE=[7, 7]), OUTPUT=str(tmp_path / "out.shp"))
    assert column(QgsVectorLayer(results["OUTPUT"]), results["AREA_FIELD"]) == [1, 4]


def test_a_repeated_fid_loses_no_row(tmp_path):
    path = probe(memory_layer(SQUARES, fid=[5, 5]), OUTPUT=str(tmp_path / "out.gpkg"))["OUTPUT"]
    assert column(QgsVectorLayer(path), "GROUND_AREA") == [1, 4]


def test_a_row_that_cannot_be_written_fails_the_run(tmp_path):
    def action(job):
        rows = support.read_rows(job, "INPUT", most=2)
        kind = Qgis.WkbType.Point
        support.write_layer(job, "HULLS", rows.shapes, {}, frame=rows.frame, wkb_type=kind)

    with pytest.raises(QgsProcessingException, match=r"Could not write “Hulls”: .+"):
        inside_job(action, INPUT=memory_layer(SQUARES), HULLS=str(tmp_path / "out.shp"))
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(("name", "file"), [("OUTPUT", "out.gpkg"), ("REPORT", "out.html")])
def test_an_unwritable_destination_is_named_with_no_traceback(name, file, tmp_path):
    with pytest.raises(QgsProcessingException, match=file) as caught:
        probe(memory_layer(SQUARES), **{name: str(tmp_path / "absent" / file)})
    assert "Traceback" not in str(caught.value)


@pytest.mark.parametrize("unasked", [{}, {"HULLS": None, "REPORT": ""}])
def test_optional_destinations_are_made_only_when_asked(unasked):
    assert set(probe(memory_layer(SQUARES), **unasked)) == {"OUTPUT", "AREA_FIELD"}


def test_bad_input_leaves_an_earlier_result_whole(tmp_path):
    path = tmp_path / "out.gpkg"
    saved(memory_layer(SQUARES, earlier=[1, 2]), path)
    with pytest.raises(QgsProcessingException, match="refused"):
        probe(memory_layer(SQUARES), REFUSED_ROW=0, OUTPUT=str(path))
    assert column(QgsVectorLayer(str(path)), "earlier") == [1, 2]
