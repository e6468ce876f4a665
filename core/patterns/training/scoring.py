"""How well a model does on a split, and the calibration of its probabilities."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from scipy.optimize import minimize_scalar
from scipy.special import log_softmax

from ...arrays import Floats, Ints

_TEMPERATURES = (0.2, 10.0)


@dataclass(frozen=True)
class Score:
    """A confusion matrix, with true classes as rows and predicted ones as columns."""

    confusion: Ints

    @classmethod
    def of(cls, logits: Floats, labels: Ints) -> Score:
        """Count the predictions."""
        classes = logits.shape[1]
        cells = np.bincount(labels * classes + logits.argmax(axis=1), minlength=classes**2)
        return cls(cells.reshape(classes, classes))

    @property
    def accuracy(self) -> float:
        """The share of groups that get their own class."""
        return float(self.confusion.trace() / self.confusion.sum())

    @property
    def balanced_accuracy(self) -> float:
        """The mean of that share over the classes present."""
        totals = self.confusion.sum(axis=1)
        return float(np.mean(self.confusion.diagonal()[totals > 0] / totals[totals > 0]))

    def one_against_rest(self, place: int) -> Score:
        """Return the score with all classes but one taken as the same."""
        sides = np.eye(2, dtype=np.int64)[(np.arange(len(self.confusion)) != place).astype(int)]
        return Score(sides.T @ self.confusion @ sides)


def cross_entropy(logits: Floats, labels: Ints, doubt: float = 0.0) -> float:
    """Return the mean loss, where each label is wrong with the probability ``doubt``."""
    log_p = log_softmax(logits.astype(float), axis=1)
    return float(-(1 - doubt) * log_p[np.arange(len(labels)), labels].mean() - doubt * log_p.mean())


def fitted_temperature(logits: Floats, labels: Ints) -> float:
    """Return the divisor of the logits that gives the least loss (temperature scaling).

    Platt's doubt of 1 / (n + 2) keeps a small split with no errors from implying certainty.
    """
    doubt = 1 / (len(labels) + 2)
    found = minimize_scalar(
        lambda temperature: cross_entropy(logits / temperature, labels, doubt),
        bounds=_TEMPERATURES,
        method="bounded",
    )
    return round(float(found.x), 3)
