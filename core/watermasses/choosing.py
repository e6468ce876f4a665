"""The number of masses that the eigenvalues suggest."""

from __future__ import annotations

import numpy as np

from ..arrays import Floats
from .settings import MOST_AUTOMATIC_MASSES

# Eigenvalues below about this are detail, however steeply they fall.
_FLOOR = 0.05


def drops(eigenvalues: Floats) -> Floats:
    """Return λk / (λk+1 + 0.05) for k from 2 up.

    A difference would take three masses in a row for two, since their third eigenvalue is small.
    """
    following = np.append(eigenvalues[2:], 0)
    return (eigenvalues[1:] / (following[: len(eigenvalues) - 1] + _FLOOR))[
        : MOST_AUTOMATIC_MASSES - 1
    ]


def automatic_k(eigenvalues: Floats) -> int:
    """Return the k after which the eigenvalues drop the most."""
    return 2 + int(np.argmax(drops(eigenvalues))) if len(eigenvalues) > 1 else 2
