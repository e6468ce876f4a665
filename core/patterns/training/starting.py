"""The model that training starts from: a new one, or one to fine-tune."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from ...arrays import Floats, expand
from ..features.graphs import Graphs
from ..features.shapes import INDICES
from ..inputs import Scaling
from ..model import PatternModel
from ..network import Architecture
from ..settings import TrainingSettings
from .examples import TRAIN, Examples


def new_model(graphs: Graphs, examples: Examples, settings: TrainingSettings) -> PatternModel:
    """Return untrained networks, with features scaled on the train split."""
    buildings, groups = list(graphs.buildings), list(graphs.groups)
    if settings.preset == "published":
        buildings, groups = list(INDICES), []
    architecture = Architecture(settings.recipe.depth, settings.width, settings.residual)
    shapes = architecture.shapes(len(buildings), len(groups), len(examples.classes))
    rng = np.random.default_rng(settings.seed)
    rows = np.flatnonzero(examples.split[expand(graphs.size)[0]] == TRAIN)
    return PatternModel(
        examples.classes,
        architecture,
        Scaling.fitted(graphs.buildings, buildings, rows),
        Scaling.fitted(graphs.groups, groups, examples.of(TRAIN)),
        tuple(
            {name: _initial(name, shape, rng) for name, shape in shapes.items()}
            for _ in range(settings.networks)
        ),
    )


def with_classes(model: PatternModel, classes: tuple[str, ...], seed: int) -> PatternModel:
    """Return a model with other classes. One that it knew by name keeps its output weights."""
    known = {name.casefold(): place for place, name in enumerate(model.classes)}
    new = [place for place, name in enumerate(classes) if name.casefold() in known]
    old = [known[classes[place].casefold()] for place in new]
    rng, networks = np.random.default_rng(seed), []
    for network in model.networks:
        outputs = {}
        for name in ("output", "output_bias"):
            outputs[name] = _initial(name, (*network[name].shape[:-1], len(classes)), rng)
            outputs[name][..., new] = network[name][..., old]
        networks.append(network | outputs)
    return replace(model, classes=classes, networks=tuple(networks), temperature=1.0)


def _initial(name: str, shape: tuple[int, ...], rng: np.random.Generator) -> Floats:
    if len(shape) == 2:
        return (rng.uniform(-1, 1, shape) / np.sqrt(shape[0])).astype(np.float32)
    return np.full(shape, name.startswith(("scale_", "variance_")), dtype=np.float32)
