import gc
import sys

import pytest
import shapely
from qgis.core import Qgis, QgsProcessingException, QgsProperty
from shapely import box

from clusterscape.algorithms.support import form
from clusterscape.algorithms.support.translation import catalogue
from tests.algorithms.helpers import Log, memory_layer
from tests.algorithms.support.probe import Probe, inside_job, probe


@pytest.fixture
def squares():
    return memory_layer([box(3 * i, 0, 3 * i + 1, 1) for i in range(3)])


def settings():
    return [
        form.number("SHARE", "Share", 0.5, minimum=0, maximum=1, help="A share."),
        form.number("LIMIT", "Limit", None, help="May be empty."),
        *form.advanced(
            form.choice("METHOD", "Method", ["robust", "published"], "robust", help="How."),
            form.boolean("LEVELS", "Levels", default=True, help="Whether."),
            form.field("FIELDS", "Fields", of="INPUT", several=True, help="Which."),
        ),
    ]


def read_settings(job):
    values = [job.number("SHARE"), job.optional_number("LIMIT"), job.choice("METHOD")]
    return {"values": [*values, job.boolean("LEVELS"), job.fields("FIELDS")]}


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        ({}, [0.5, None, "robust", True, []]),
        ({"LIMIT": None, "FIELDS": []}, [0.5, None, "robust", True, []]),
        ({"LIMIT": QgsProperty.fromExpression("NULL")}, [0.5, None, "robust", True, []]),
        ({"LIMIT": QgsProperty.fromExpression("1 + 1")}, [0.5, 2, "robust", True, []]),
        (
            {"SHARE": 0, "LIMIT": 0, "METHOD": "published", "LEVELS": False, "FIELDS": ["a"]},
            [0, 0, "published", False, ["a"]],
        ),
    ],
)
def test_parameter_values(given, expected):
    layer = memory_layer([None], a=[1])
    assert inside_job(read_settings, settings, INPUT=layer, **given)["values"] == expected


@pytest.mark.parametrize("wrong", [{"SHARE": 1.5}, {"SHARE": -1}, {"METHOD": "other"}])
def test_values_outside_the_form_are_refused(wrong, squares):
    with pytest.raises(QgsProcessingException, match="Incorrect parameter value"):
        inside_job(read_settings, settings, INPUT=squares, **wrong)


def test_help_and_the_advanced_flag_reach_the_parameter():
    share, _, method, *_ = settings()
    assert share.help() == "A share."
    assert method.flags() & Qgis.ProcessingParameterFlag.Advanced
    assert not share.flags() & Qgis.ProcessingParameterFlag.Advanced


def test_a_core_error_names_the_feature_and_has_no_traceback(squares):
    squares.dataProvider().deleteFeatures([1])
    with pytest.raises(QgsProcessingException) as caught:
        probe(squares, REFUSED_ROW=1)
    assert str(caught.value).strip() == "Feature 3 is refused."


def test_a_core_error_is_translated_before_it_is_filled_in(squares, monkeypatch):
    monkeypatch.setitem(catalogue(), "Feature {row} is {what}.", "要素 {row}")
    with pytest.raises(QgsProcessingException, match="要素 1"):
        probe(squares, REFUSED_ROW=0)


def test_the_garbage_collector_is_on_again_after_a_failed_run(squares):
    with pytest.raises(QgsProcessingException):
        probe(squares, REFUSED_ROW=0)
    assert gc.isenabled()


def test_progress_only_rises_and_ends_full(squares):
    log = Log()
    probe(squares, BARRIERS=[squares], HULLS="TEMPORARY_OUTPUT", feedback=log)
    assert log.percentages == sorted(log.percentages)
    assert 60 in log.percentages
    assert log.percentages[-1] == 100


@pytest.mark.parametrize("percentage", [1, 60])
def test_a_cancelled_run_ends_quietly_and_writes_nothing(percentage, squares, tmp_path):
    log = Log(cancel_at=percentage)
    assert probe(squares, OUTPUT=str(tmp_path / "out.gpkg"), feedback=log) == {}
    assert not list(tmp_path.iterdir())


def test_a_missing_or_old_package_is_named(squares, monkeypatch):
    assert Probe().canExecute() == (True, "")
    monkeypatch.setitem(sys.modules, "scipy", None)
    monkeypatch.setattr(shapely, "__version__", "1.8.5.post1")
    able, advice = Probe().canExecute()
    assert not able
    assert ": scipy>=1.11, shapely>=2.0. Install" in advice
    with pytest.raises(QgsProcessingException, match="Install them"):
        probe(squares)


def test_only_a_report_needs_matplotlib(squares, monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    assert probe(squares)["OUTPUT"].featureCount() == 3
    with pytest.raises(QgsProcessingException, match="matplotlib>="):
        probe(squares, REPORT="TEMPORARY_OUTPUT")
