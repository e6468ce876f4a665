import sys

import numpy as np
import pytest
from sklearn.metrics import balanced_accuracy_score

from clusterscape.core.errors import InputError
from clusterscape.core.patterns import (
    TrainingSettings,
    classify_patterns,
    load_model,
    train_patterns,
)
from clusterscape.core.patterns.features.graphs import describe
from clusterscape.core.patterns.network import ORDER, Architecture, forward
from clusterscape.core.patterns.training.scoring import Score, fitted_temperature
from tests.core.patterns.scenes import labelled
from tests.scenes import town

torch = pytest.importorskip("torch")
QUICK = TrainingSettings(epochs=6, batch_size=8)


def batch_of(model):
    polygons = np.array(town(0, 12) + town(1, 5) + town(2, 9))
    return model.batch(describe(polygons, np.repeat([0, 1, 2], [12, 5, 9])))


def test_numpy_and_torch_give_the_same_logits():
    from clusterscape.core.patterns.training.descent import TorchBatch  # noqa: PLC0415

    model = load_model()
    batch, weights = batch_of(model).take(np.array([2, 0])), model.networks[0]
    tensors = {name: torch.tensor(values) for name, values in weights.items()}
    in_torch = forward(model.architecture, tensors, TorchBatch(batch, "cpu")).numpy()
    in_numpy = forward(model.architecture, weights, batch_of(model))
    assert in_torch == pytest.approx(in_numpy[[2, 0]], abs=1e-4)


def test_the_convolution_is_a_chebyshev_filter_of_the_spectrum():
    model = load_model()
    batch, weights = batch_of(model), model.networks[0]
    spectrum, basis = np.linalg.eigh(batch.matrix.toarray().astype(float))
    assert [spectrum.min(), spectrum.max()] == pytest.approx([-1, 1], abs=1e-5)
    angles = np.arccos(np.clip(spectrum, -1, 1))
    filters = [basis * np.cos(order * angles) @ basis.T for order in range(ORDER + 1)]
    x = np.hstack([matrix @ batch.buildings for matrix in filters]) @ weights["convolution_0"]
    x = (x - weights["mean_0"]) / np.sqrt(weights["variance_0"] + 1e-5)
    x = batch.activate(x * weights["scale_0"] + weights["shift_0"])
    hidden = np.hstack([*batch.pool(x), batch.groups]) @ weights["dense"] + weights["dense_bias"]
    expected = batch.activate(hidden) @ weights["output"] + weights["output_bias"]
    one_layer = Architecture(1, model.architecture.width, residual=True)
    assert forward(one_layer, weights, batch) == pytest.approx(expected, abs=1e-3)


def test_training_learns_any_class_names_and_splits_six_two_two():
    training = train_patterns(*labelled(25), QUICK)
    assert training.model.classes == ("Row", "乱")
    assert [score.confusion.sum(axis=1).tolist() for score in training.scores.values()] == [
        [15, 15],
        [5, 5],
        [5, 5],
    ]
    buildings, groups, labels = labelled(10, seed=500)
    found = classify_patterns(buildings, groups, model=training.model)
    assert found.pattern.tolist() == labels
    assert set(found.regularity) == {None}


def test_the_test_split_and_the_thread_count_change_nothing():
    buildings, groups, labels = labelled(10)
    splits = [("train", "Validation", "test")[group // 2 % 3] for group in groups]
    swapped = [
        {"Row": "乱", "乱": "Row"}[a] if s == "test" else a
        for a, s in zip(labels, splits, strict=True)
    ]
    first = train_patterns(buildings, groups, labels, QUICK, splits=splits)
    threads = torch.get_num_threads()
    torch.set_num_threads(threads + 1)
    second = train_patterns(buildings, groups, swapped, QUICK, splits=splits)
    torch.set_num_threads(threads)
    np.testing.assert_equal(first.model.networks, second.model.networks)
    assert first.scores["test"].accuracy == pytest.approx(1 - second.scores["test"].accuracy)


def test_fine_tuning_starts_from_what_the_model_knows():
    buildings, groups, labels = labelled(5)
    labels = [{"Row": "Linear", "乱": "irregular"}[label] for label in labels]
    settings = TrainingSettings(epochs=1, learning_rate=1e-6)
    training = train_patterns(buildings, groups, labels, settings, start=load_model())
    assert training.model.classes == ("irregular", "Linear")
    assert training.scores["train"].accuracy == 1


def test_the_published_preset():
    buildings, groups, labels = labelled(10)
    labels = ["irregular" if group % 2 else ("grid", "linear")[group % 4 // 2] for group in groups]
    model = train_patterns(
        buildings, groups, labels, TrainingSettings(preset="published", epochs=1)
    ).model
    assert (model.classes, model.architecture.depth) == (("irregular", "regular"), 19)
    assert (len(model.building_scaling.names), model.group_scaling.names) == (10, ())


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda labels: ["x", *labels[1:]], r"several: 0 \(row, x\)"),
        (lambda labels: ["Row"] * len(labels), "finds 1: Row"),
        (
            lambda labels: [None if a == "乱" and row > 30 else a for row, a in enumerate(labels)],
            r"more of: 乱 \(\d\)",
        ),
    ],
)
def test_bad_labels_are_named(change, message):
    buildings, groups, labels = labelled(6)
    with pytest.raises(InputError, match=message):
        train_patterns(buildings, groups, change(labels))


@pytest.mark.parametrize(
    ("split", "message"),
    [
        ("dev set", "not: dev set"),
        ("train", "No group is in the valid"),
        ("test", "no group of: Row, 乱"),
    ],
)
def test_bad_splits_are_named(split, message):
    buildings, groups, labels = labelled(6)
    with pytest.raises(InputError, match=message):
        train_patterns(buildings, groups, labels, splits=[split] * len(groups))


def test_without_torch_the_message_says_how_to_train(monkeypatch):
    monkeypatch.setitem(sys.modules, "torch", None)
    monkeypatch.delitem(sys.modules, "clusterscape.core.patterns.training.descent", raising=False)
    with pytest.raises(InputError, match="qgis_process run clusterscape:trainpatterns"):
        train_patterns(*labelled(5))


def test_calibration_undoes_overconfidence():
    random = np.random.default_rng(0)
    logits = random.normal(size=(20_000, 3)) * 2
    labels = (logits + random.gumbel(size=logits.shape)).argmax(axis=1)
    assert fitted_temperature(3 * logits, labels) == pytest.approx(3, rel=0.03)
    two_classes = Score.of(logits, labels).one_against_rest(1)
    expected = balanced_accuracy_score(labels == 1, logits.argmax(axis=1) == 1)
    assert two_classes.balanced_accuracy == pytest.approx(expected)
