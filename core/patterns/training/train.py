"""The entry function of training."""

from __future__ import annotations

from collections.abc import Sequence
from concurrent.futures import Executor
from dataclasses import dataclass, replace
from importlib import import_module
from types import ModuleType

import numpy as np
from numpy.typing import ArrayLike

from ...arrays import Floats, Ints
from ...errors import InputError
from ...work import Progress, Work, blocks, working
from ..features.graphs import Graphs, describe, pieces
from ..inputs import Batch
from ..members import members_of
from ..model import PatternModel
from ..settings import TrainingSettings
from .examples import SPLITS, TRAIN, VALID, Examples, examples_of
from .scoring import Score, cross_entropy, fitted_temperature
from .starting import new_model, with_classes

_GROUPS_PER_PASS = 500
# Fine-tuning takes smaller steps by default, so that a few groups do not undo what was learned.
_FINE_TUNING_RATE = 0.3


@dataclass(frozen=True)
class Epoch:
    """One point of the learning curves."""

    train_loss: float
    train_accuracy: float
    valid_loss: float
    valid_accuracy: float


@dataclass(frozen=True)
class Training:
    """A trained model, and how it did."""

    model: PatternModel
    curves: list[list[Epoch]]
    """One for each network. Each keeps the weights of its epoch with the least validation loss."""
    scores: dict[str, Score]
    """For each split that has groups."""
    device: str


def train_patterns(
    buildings: ArrayLike,
    groups: Sequence[object],
    labels: Sequence[object],
    settings: TrainingSettings | None = None,
    *,
    splits: Sequence[object] | None = None,
    start: PatternModel | None = None,
    progress: Progress | None = None,
    executor: Executor | None = None,
) -> Training:
    """Train a model on labelled groups of shapely polygons. This needs torch.

    ``groups``, ``labels`` and ``splits`` have a value for each building. A ``start`` model is
    fine-tuned, and keeps its own features and shape. The test split is scored and never used.
    """
    settings, descent = settings or TrainingSettings(), load_descent()
    if start is not None and settings.learning_rate is None:
        settings = replace(
            settings, learning_rate=settings.recipe.learning_rate * _FINE_TUNING_RATE
        )
    shapes = np.asarray(buildings, dtype=object).ravel()
    if len(labels) != len(shapes) or (splits is not None and len(splits) != len(shapes)):
        raise InputError("Each of {count} buildings needs one label and split.", count=len(shapes))
    members = members_of(shapes, groups, Work(None, progress, 0, 0))
    two_classes = settings.preset == "published"
    examples = examples_of(members, labels, splits, two_classes=two_classes, seed=settings.seed)

    with working(progress, executor) as work:
        parts = pieces(shapes[members.rows], members.group)
        graphs = Graphs.joined(work.part(0, 0.05).map(describe, parts, len(parts)))
    if start is None:
        model = new_model(graphs, examples, settings)
    else:
        model = with_classes(start, examples.classes, settings.seed)
    batch = model.batch(graphs)
    del graphs

    with descent.repeatable(settings.seed):
        model, curves = _fit(model, batch, examples, settings, Work(None, progress, 0.05, 0.98))
    chosen = {name: examples.of(split) for split, name in enumerate(SPLITS)}
    last = Work(None, progress, 0.98, 0.98)
    logits = {name: _logits(model, batch, rows, last) for name, rows in chosen.items() if len(rows)}
    temperature = fitted_temperature(logits["valid"], examples.label[chosen["valid"]])
    scores = {name: Score.of(logits[name], examples.label[chosen[name]]) for name in logits}
    return Training(replace(model, temperature=temperature), curves, scores, descent.device_name())


def load_descent() -> ModuleType:
    """Import the part that needs torch, or say how to train elsewhere."""
    try:
        return import_module(".descent", __package__)
    except (ImportError, OSError) as error:  # OSError: its libraries clash with QGIS's on Windows
        raise InputError(
            "Training needs PyTorch, which does not load here ({cause}). Create the conda "
            "environment from Clusterscape's environment.yml, and in it run: qgis_process run "
            "clusterscape:trainpatterns --INPUT=… --GROUP_FIELD=… --LABEL_FIELD=… "
            "--OUTPUT=model.npz. The model then works in any QGIS.",
            cause=error,
        ) from error


def _fit(
    model: PatternModel, batch: Batch, examples: Examples, settings: TrainingSettings, work: Work
) -> tuple[PatternModel, list[list[Epoch]]]:
    train, valid = examples.of(TRAIN), examples.of(VALID)
    data, truth = (batch.take(train), examples.label[train]), examples.label[valid]
    networks, curves, count = [], [], len(model.networks)
    for index, start in enumerate(model.networks):
        part = work.part(index / count, (index + 1) / count)
        best, least, curve = None, np.inf, []
        for weights, *fit in load_descent().descend(
            model.architecture, start, data, settings.recipe, part
        ):
            with np.errstate(all="ignore"):  # a run that diverges is reported below
                logits = _logits(replace(model, networks=(weights,)), batch, valid, Work())
                loss = cross_entropy(logits, truth, settings.recipe.smoothing)
            curve.append(Epoch(fit[0], fit[1], loss, Score.of(logits, truth).accuracy))
            if loss < least:
                best, least = weights, loss
        if best is None:
            raise InputError("Training diverged. Lower LEARNING_RATE.")
        networks.append(best)
        curves.append(curve)
    return replace(model, networks=tuple(networks)), curves


def _logits(model: PatternModel, batch: Batch, groups: Ints, work: Work) -> Floats:
    parts = blocks(len(groups), _GROUPS_PER_PASS)
    return np.vstack(work.map(model.logits, ((batch.take(groups[p]),) for p in parts), len(parts)))
