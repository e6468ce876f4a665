"""A trained model."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from scipy.special import softmax

from ..arrays import Floats
from .features.graphs import Graphs
from .inputs import Batch, Scaling
from .network import Architecture, forward

_IRREGULAR = ("irregular", "不规则", "不规则模式")


@dataclass(frozen=True)
class PatternModel:
    """One or more networks of the same shape, whose logits are averaged."""

    classes: tuple[str, ...]
    architecture: Architecture
    building_scaling: Scaling
    group_scaling: Scaling
    networks: tuple[dict[str, Floats], ...]
    temperature: float = 1.0
    """Divides the logits, so that probabilities match the accuracy on the validation split."""

    @property
    def irregular(self) -> int | None:
        """The place of the irregular class, if there is one."""
        return irregular_class(self.classes)

    def batch(self, graphs: Graphs) -> Batch:
        """Standardise the features that this model uses."""
        return Batch(
            self.building_scaling.scores(graphs.buildings, len(graphs.weight)),
            self.group_scaling.scores(graphs.groups, len(graphs.size)),
            graphs.size,
            graphs.weight.astype(np.float32),
            graphs.laplacian(),
        )

    def logits(self, batch: Batch) -> Floats:
        """Return the (groups, classes) logits, before calibration."""
        return np.mean(
            [forward(self.architecture, weights, batch) for weights in self.networks], axis=0
        )

    def probabilities(self, batch: Batch) -> Floats:
        """Return the (groups, classes) calibrated probabilities."""
        return softmax(self.logits(batch) / self.temperature, axis=1)


def irregular_class(classes: tuple[str, ...]) -> int | None:
    """Find the class that means irregular: by its name, or the paper's 0 beside 1."""
    if classes == ("0", "1"):
        return 0
    return next(
        (place for place, name in enumerate(classes) if name.casefold() in _IRREGULAR), None
    )
