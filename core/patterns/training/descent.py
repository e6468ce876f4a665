"""Gradient descent on one network, in torch."""

from __future__ import annotations

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np
import torch
from torch.nn import functional

from ...arrays import Floats, Ints, expand
from ...work import Work, blocks
from ..inputs import Batch
from ..network import EPSILON, LEAK, Architecture, chebyshev, forward
from ..settings import Recipe

_STATISTICS = ("mean_", "variance_")


def device_name() -> str:
    """Return where training will run. Apple's GPUs lack the sparse product that it needs."""
    return "cuda" if torch.cuda.is_available() else "cpu"


class _SymmetricProduct(torch.autograd.Function):
    """A sparse product whose gradient needs no transpose."""

    @staticmethod
    def forward(context: Any, matrix: torch.Tensor, x: torch.Tensor) -> torch.Tensor:  # noqa: ANN401
        context.matrix = matrix
        return matrix @ x

    @staticmethod
    def backward(context: Any, gradient: torch.Tensor) -> tuple[None, torch.Tensor]:  # noqa: ANN401
        return None, context.matrix @ gradient.contiguous()


class TorchBatch:
    """The network's `Backend` in torch. With no ``dropout`` it does what the numpy one does."""

    def __init__(self, batch: Batch, device: str, dropout: float | None = None) -> None:
        def tensor(values: np.ndarray) -> torch.Tensor:
            return torch.from_numpy(values).to(device)

        self.buildings, self.groups = tensor(batch.buildings), tensor(batch.groups)
        self._group, self._size = tensor(expand(batch.size)[0]), tensor(batch.size)
        self._weight, self._dropout = tensor(batch.weight), dropout
        matrix = batch.matrix
        rows, columns = (tensor(part.astype(np.int32)) for part in (matrix.indptr, matrix.indices))
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", UserWarning)  # torch calls its CSR support a beta
            self._matrix = torch.sparse_csr_tensor(rows, columns, tensor(matrix.data), matrix.shape)

    @property
    def first_terms(self) -> torch.Tensor:
        return chebyshev(self, self.buildings)

    def laplacian(self, x: torch.Tensor) -> torch.Tensor:
        product: torch.Tensor = _SymmetricProduct.apply(self._matrix, x)  # type: ignore[no-untyped-call]
        return product

    def join(self, parts: list[torch.Tensor]) -> torch.Tensor:
        return torch.hstack(parts)

    def normalize(
        self, x: torch.Tensor, mean: torch.Tensor, variance: torch.Tensor
    ) -> torch.Tensor:
        return functional.batch_norm(
            x, mean, variance, training=self._dropout is not None, eps=EPSILON
        )

    def activate(self, x: torch.Tensor) -> torch.Tensor:
        return functional.leaky_relu(x, LEAK)

    def pool(self, x: torch.Tensor) -> list[torch.Tensor]:
        zeros = x.new_zeros(len(self._size), x.shape[1])
        return [
            zeros.index_add(0, self._group, x) / self._size[:, None],
            zeros.index_add(0, self._group, x * self._weight[:, None]),
            torch.segment_reduce(x, "max", lengths=self._size),
        ]

    def drop(self, x: torch.Tensor) -> torch.Tensor:
        return functional.dropout(x, self._dropout or 0.0)


@contextmanager
def repeatable(seed: int) -> Iterator[None]:
    """Seed torch and keep it to one thread, since sums split across threads round differently."""
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    try:
        with torch.random.fork_rng():
            torch.manual_seed(seed)
            yield
    finally:
        torch.set_num_threads(threads)


def descend(
    architecture: Architecture,
    start: dict[str, Floats],
    examples: tuple[Batch, Ints],
    recipe: Recipe,
    work: Work,
) -> Iterator[tuple[dict[str, Floats], float, float]]:
    """Train by Adam. After each epoch, yield the weights and that epoch's loss and accuracy."""
    device, (groups, labels) = device_name(), examples
    weights = {
        name: torch.tensor(values, device=device, requires_grad=not name.startswith(_STATISTICS))
        for name, values in start.items()
    }
    learned = [values for values in weights.values() if values.requires_grad]
    kinds: list[dict[str, Any]] = [
        {"params": [values for values in learned if values.ndim == 2], "weight_decay": recipe.l2},
        {"params": [values for values in learned if values.ndim == 1]},
    ]
    optimizer = torch.optim.Adam(kinds, lr=recipe.learning_rate, foreach=True)
    schedule = torch.optim.lr_scheduler.ExponentialLR(optimizer, recipe.decay)
    for epoch in range(recipe.epochs):
        order, totals = torch.randperm(len(labels)).numpy(), torch.zeros(2, device=device)
        for part in blocks(len(order), recipe.batch_size):
            batch = TorchBatch(groups.take(order[part]), device, recipe.dropout)
            truth = torch.from_numpy(labels[order[part]]).to(device)
            logits = forward(architecture, weights, batch)
            loss = functional.cross_entropy(logits, truth, label_smoothing=recipe.smoothing)
            optimizer.zero_grad()
            loss.backward()  # type: ignore[no-untyped-call]
            optimizer.step()
            totals += torch.stack([loss.detach() * len(truth), (logits.argmax(1) == truth).sum()])
            work.report((epoch + part.stop / len(order)) / recipe.epochs)
        schedule.step()
        mean_loss, accuracy = (totals / len(order)).tolist()
        copies = {name: values.detach().cpu().numpy().copy() for name, values in weights.items()}
        yield copies, mean_loss, accuracy
