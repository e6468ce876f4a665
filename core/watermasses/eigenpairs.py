"""The leading eigenpairs of a symmetric matrix, in steps short enough to cancel between."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np
from scipy.linalg import eigh

from ..arrays import Floats

_MOST_SOLVED_AT_ONCE = 800
_SPARE_VECTORS, _MOST_BLOCKS, _MOST_STEPS = 8, 12, 100
_SETTLED = 1e-9


def leading_eigenpairs(
    matrix: Floats, count: int, check: Callable[[], object]
) -> tuple[Floats, Floats]:
    """Return the largest eigenvalues, rising, with their vectors. ``check`` cancels by raising.

    A large matrix is searched with a block of vectors at a time. One vector, as in ARPACK, could
    miss the repeats of an eigenvalue that separate waters give.
    """
    if len(matrix) <= _MOST_SOLVED_AT_ONCE:
        return _directly(matrix, count)
    width = count + _SPARE_VECTORS
    basis = images = np.empty((len(matrix), 0))
    residual = np.random.default_rng(0).normal(size=(len(matrix), width))
    for _ in range(_MOST_STEPS):
        for _ in range(2):  # the second pass removes what rounding left of the basis
            residual = np.linalg.qr(residual - basis @ (basis.T @ residual))[0]
        basis, images = np.hstack([basis, residual]), np.hstack([images, matrix @ residual])
        values, shares = _directly(basis.T @ images, width)
        vectors, image = basis @ shares, images @ shares
        residual = image - vectors * values
        if np.linalg.norm(residual[:, -count:], axis=0).max() < _SETTLED:
            return values[-count:], vectors[:, -count:]
        if basis.shape[1] >= _MOST_BLOCKS * width:
            basis, images = vectors, image
        check()
    return _directly(matrix, count)  # the eigenvalues crowd too closely for the search


def _directly(matrix: Floats, count: int) -> tuple[Floats, Floats]:
    return eigh(matrix, subset_by_index=(max(len(matrix) - count, 0), len(matrix) - 1))
