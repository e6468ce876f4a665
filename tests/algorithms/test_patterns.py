"""classifypatterns and trainpatterns."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from qgis.core import QgsExpressionContext, QgsProcessingException, QgsSymbolLayer
from qgis.PyQt.QtCore import QDate, QMetaType

from clusterscape.core.patterns import load_model, save_model
from tests.algorithms.helpers import FIELD_TYPES, Log, column, memory_layer, run, run_and_load
from tests.core.patterns.scenes import labelled
from tests.scenes import grid, planted, town

CLASSIFY, TRAIN = "clusterscape:classifypatterns", "clusterscape:trainpatterns"
TEMPORARY = "TEMPORARY_OUTPUT"
BUILDINGS, GROUPS = planted(grid(5, y=-300), town(1, 9), grid(2, x=900))


def training_form(count=10):
    buildings, groups, labels = labelled(count)
    layer = memory_layer(buildings, block=groups, kind_of=labels)
    return {
        "INPUT": layer,
        "GROUP_FIELD": "block",
        "LABEL_FIELD": "kind_of",
        "EPOCHS": 8,
        "BATCH_SIZE": 4,
    }


def test_groups_from_a_field_with_all_outputs():
    layer = memory_layer([*BUILDINGS, None], block=[*map(str, GROUPS), "1"])
    extras = {"OUTLINES": TEMPORARY, "TREES": TEMPORARY, "ADD_INDICES": True}
    results = run(CLASSIFY, INPUT=layer, GROUP_FIELD="block", **extras)
    output, outlines = results["OUTPUT"], results["OUTLINES"]
    assert output.fields().names()[:5] == ["block", "PATTERN", "P_REGULAR", "REGULARITY", "I_AREA"]
    assert column(output, "PATTERN") == ["linear"] * 5 + ["irregular"] * 9 + [None] * 3
    assert column(output, "REGULARITY")[4:6] == ["regular", "irregular"]
    assert column(output, "I_RECT")[:5] == pytest.approx([1] * 5)
    assert column(outlines, "GROUP_ID") == ["1", "2"]
    assert np.sum([f.attributes()[-5:] for f in outlines.getFeatures()], axis=1) == pytest.approx(
        1, abs=1e-3
    )
    assert column(results["TREES"], "GROUP_ID") == ["1"] * 4 + ["2"] * 8


def test_groups_from_roads():
    road = memory_layer(["LineString(-50 15, 150 15)"], kind="LineString")
    output = run(CLASSIFY, INPUT=memory_layer(grid(6) + grid(6, 4, y=20)), BARRIERS=[road])[
        "OUTPUT"
    ]
    assert column(output, "PATTERN") == ["linear"] * 6 + ["grid"] * 24
    assert column(output, "GROUP_ID") == [1] * 6 + [2] * 24


def test_an_empty_layer():
    results = run(CLASSIFY, INPUT=memory_layer([]), OUTLINES=TEMPORARY, TREES=TEMPORARY)
    assert [results[name].featureCount() for name in ("OUTPUT", "OUTLINES", "TREES")] == [0, 0, 0]


@pytest.mark.parametrize(("least", "is_paler"), [(0.5, False), (1, True)])
def test_uncertain_groups_are_paler(least, is_paler):
    layer = memory_layer(grid(3, turn=10)[:2] + grid(1, x=30, y=4, side=13), block=[1] * 3)
    output = run_and_load(CLASSIFY, INPUT=layer, GROUP_FIELD="block", MIN_PROBABILITY=least)[
        "Patterns"
    ]
    assert output.renderer().classAttribute() == "PATTERN"
    context = QgsExpressionContext()
    context.setFeature(next(output.getFeatures()))
    category = output.renderer().categories()[0]
    properties = category.symbol().symbolLayer(0).dataDefinedProperties()
    drawn, found = properties.valueAsColor(QgsSymbolLayer.Property.FillColor, context)
    assert found
    assert (drawn.lightness() > category.symbol().color().lightness()) == is_paler


def test_the_bundled_model_on_the_test_split(shared_data):
    layer = f"{shared_data}/urban/patterns.gpkg|layername=buildings|subset=split = 'test'"
    output = run(CLASSIFY, INPUT=layer, GROUP_FIELD="group_id")["OUTPUT"]
    groups = set(
        zip(*(column(output, f) for f in ("group_id", "pattern", "PATTERN_2")), strict=True)
    )
    assert len(groups) == 1051
    assert np.mean([truth == found for _, truth, found in groups]) >= 0.985


def test_a_trained_model_classifies_and_has_a_report(tmp_path):
    pytest.importorskip("torch")
    form, log = training_form(), Log()
    paths = {"OUTPUT": str(tmp_path / "my model.npz"), "REPORT": str(tmp_path / "report.html")}
    results = run(TRAIN, feedback=log, **form, **paths)
    assert results["TEST_ACCURACY"] == 1
    assert len(set(log.percentages)) > 20
    assert "<tr><td>乱</td><td>0</td><td>2</td></tr>" in Path(results["REPORT"]).read_text("utf-8")
    output = run(CLASSIFY, INPUT=form["INPUT"], GROUP_FIELD="block", MODEL=results["OUTPUT"])[
        "OUTPUT"
    ]
    assert column(output, "PATTERN") == column(output, "kind_of")
    with pytest.raises(QgsProcessingException, match="would overwrite"):
        run(TRAIN, START_MODEL=paths["OUTPUT"], **form, **paths)


def test_cancelled_training_writes_nothing(tmp_path):
    pytest.importorskip("torch")
    run(
        TRAIN,
        feedback=Log(cancel_at=50),
        OUTPUT=str(tmp_path / "model.npz"),
        FINE_TUNE=True,
        **training_form(),
    )
    assert not list(tmp_path.iterdir())


def test_a_file_that_is_no_model(tmp_path):
    (tmp_path / "notes.npz").write_text("hello")
    with pytest.raises(QgsProcessingException, match="not a pattern model"):
        run(CLASSIFY, INPUT=memory_layer(grid(3)), MODEL=str(tmp_path / "notes.npz"))


@pytest.mark.parametrize(
    ("kind", "values", "ids"),
    [
        (QMetaType.Type.Double, [1.5, 2.0], [1.5, 2.0]),
        (
            QMetaType.Type.QDate,
            [QDate(2020, 1, 1), QDate(2020, 1, 2)],
            ["2020-01-01", "2020-01-02"],
        ),
        (QMetaType.Type.QStringList, [["a"], ["b"]], ["['a']", "['b']"]),
    ],
)
def test_a_group_field_of_any_type(monkeypatch, kind, values, ids):
    monkeypatch.setitem(FIELD_TYPES, type(values[0]), kind)
    layer = memory_layer(grid(4) + grid(4, y=99), block=[values[0]] * 4 + [values[1]] * 4)
    outlines = run(CLASSIFY, INPUT=layer, GROUP_FIELD="block", OUTLINES=TEMPORARY)["OUTLINES"]
    assert column(outlines, "GROUP_ID") == ids


def test_the_indices_are_fields_even_with_no_group():
    output = run(CLASSIFY, INPUT=memory_layer(grid(2)), ADD_INDICES=True)["OUTPUT"]
    assert column(output, "I_DENSITY") == [None, None]


def test_classes_named_like_the_fields_and_in_capitals(tmp_path):
    names = ("Irregular", "Regular", "c", "d", "e")
    save_model(replace(load_model(), classes=names), tmp_path / "model.npz")
    form = {"MODEL": str(tmp_path / "model.npz"), "OUTLINES": TEMPORARY}
    outlines = run_and_load(CLASSIFY, INPUT=memory_layer(grid(5)), **form)["Group outlines"]
    assert outlines.fields().names()[-5:] == ["P_IRREGULAR", "P_REGULAR_CLASS", "P_C", "P_D", "P_E"]
    colours = {c.value(): c.symbol().color().name() for c in outlines.renderer().categories()[:5]}
    assert colours["Irregular"] == "#7d5550"


def test_fine_tuning_says_that_it_keeps_the_depth():
    pytest.importorskip("torch")
    log = Log()
    run(TRAIN, feedback=log, FINE_TUNE=True, DEPTH=5, **training_form(5))
    assert any("keeps the model's own layers" in warning for warning in log.warnings)
