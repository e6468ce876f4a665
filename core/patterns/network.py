"""GResNet's forward pass, written once for numpy arrays and torch tensors."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Protocol

Tensor = Any
"""A numpy array or a torch tensor."""

ORDER = 4
LEAK = 0.1
EPSILON = 1e-5
POOLINGS = 3


@dataclass(frozen=True)
class Architecture:
    """The shape of a network."""

    depth: int
    """The number of graph convolutions."""
    width: int
    residual: bool

    def shapes(
        self, building_features: int, group_features: int, classes: int
    ) -> dict[str, tuple[int, ...]]:
        """Return the name and shape of each weight."""
        shapes: dict[str, tuple[int, ...]] = {}
        for layer in range(self.depth):
            inputs = self.width if layer else building_features
            shapes[f"convolution_{layer}"] = ((ORDER + 1) * inputs, self.width)
            for part in ("scale", "shift", "mean", "variance"):
                shapes[f"{part}_{layer}"] = (self.width,)
        hidden = 2 * self.width
        return shapes | {
            "dense": (POOLINGS * self.width + group_features, hidden),
            "dense_bias": (hidden,),
            "output": (hidden, classes),
            "output_bias": (classes,),
        }


class Backend(Protocol):
    """A batch of graphs, and the operations that numpy and torch spell differently."""

    buildings: Tensor
    groups: Tensor

    @property
    def first_terms(self) -> Tensor:
        """`chebyshev` of the buildings' features, which all networks of a model share."""

    def laplacian(self, x: Tensor) -> Tensor:
        """Multiply by the scaled graph Laplacian."""

    def join(self, parts: list[Tensor]) -> Tensor:
        """Put tables side by side."""

    def normalize(self, x: Tensor, mean: Tensor, variance: Tensor) -> Tensor:
        """Standardise columns by these statistics or, in training, by the batch's."""

    def activate(self, x: Tensor) -> Tensor:
        """Apply LeakyReLU."""

    def pool(self, x: Tensor) -> list[Tensor]:
        """Return each group's mean, mean by area, and maximum."""

    def drop(self, x: Tensor) -> Tensor:
        """Apply dropout, in training."""


def chebyshev(batch: Backend, x: Tensor) -> Tensor:
    """Return the polynomials of the Laplacian, up to `ORDER`, applied to x and side by side."""
    terms = [x, batch.laplacian(x)]
    while len(terms) <= ORDER:
        terms.append(2 * batch.laplacian(terms[-1]) - terms[-2])
    return batch.join(terms)


def forward(architecture: Architecture, weights: Mapping[str, Tensor], batch: Backend) -> Tensor:
    """Return one row of logits for each group."""
    x = batch.buildings
    for layer in range(architecture.depth):
        y = (chebyshev(batch, x) if layer else batch.first_terms) @ weights[f"convolution_{layer}"]
        y = batch.normalize(y, weights[f"mean_{layer}"], weights[f"variance_{layer}"])
        y = batch.activate(y * weights[f"scale_{layer}"] + weights[f"shift_{layer}"])
        x = x + y if architecture.residual and layer else y
    readout = batch.join([*batch.pool(x), batch.groups])
    hidden = batch.activate(readout @ weights["dense"] + weights["dense_bias"])
    return batch.drop(hidden) @ weights["output"] + weights["output_bias"]
