"""The leading eigenvectors of D^-½ A D^-½, from a low-rank factor of A and never A itself.

Pivoted Cholesky adds landmarks where the factor is worst, measured against each point's degree.
So a rare water type, whose degree is small, gets its landmark however few samples it has.
"""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from scipy.linalg import solve_triangular

from ..arrays import Floats, Ints
from ..errors import InputError
from ..work import Work, blocks
from .choosing import automatic_k
from .eigenpairs import leading_eigenpairs
from .settings import MOST_AUTOMATIC_MASSES

_MOST_LANDMARKS, _MOST_ENTRIES = 5_000, 90_000_000
_CANDIDATES = 80
# The factor is done when the eigenvalues' error is this share of the gap after the last one wanted,
# which is what turns the eigenvectors (Davis and Kahan). That error is at most the trace of the
# normalised remainder, and is estimated by how far the last landmarks moved the eigenvalues.
_TOLERANCE, _LEAST_GAP = 0.02, 1e-5
# While landmarks × samples is this small, a finer share costs little and settles border samples.
_FINE_TOLERANCE, _CHEAP = 0.001, 1_000_000
# A point with much of its degree unexplained could hide an eigenvalue of that size. This is the
# most allowed, as a share of the least eigenvalue wanted.
_WORST_POINT = 0.5
_EXACT = 1e-10
_AFFINITIES_AT_ONCE = 60_000  # fits in a processor's cache
_PRODUCTS_AT_ONCE = 10**10  # a fraction of a second, between chances to cancel


@dataclass(frozen=True)
class Spectrum:
    """Eigenvalues from 1 down, and the eigenvectors as functions of any sample."""

    values: Floats
    landmarks: Floats
    """A (landmarks, variables) array, in units of σ."""
    coefficients: Floats
    """Times a sample's affinities to the landmarks, these give its row of the eigenvectors."""

    def embed(self, points: Floats, k: int) -> Floats:
        """Return the (k, samples) unit rows for a (variables, samples) array in units of σ."""
        parts = blocks(points.shape[1], _AFFINITIES_AT_ONCE // len(self.landmarks))
        return np.hstack([self._embed(points[:, part], k) for part in parts])

    def _embed(self, points: Floats, k: int) -> Floats:
        exponent = self.landmarks @ points
        exponent -= 0.5 * (self.landmarks**2).sum(axis=1)[:, None]
        # A row's scale drops out, so use the one that keeps a far sample from underflowing.
        exponent -= exponent.max(axis=0)
        rows = self.coefficients[:, :k].T @ np.exp(
            np.maximum(exponent, -300, out=exponent), out=exponent
        )
        return rows / np.maximum(np.sqrt((rows**2).sum(axis=0)), 1e-300)


def leading_spectrum(points: Floats, weight: Floats, k: int | None, work: Work) -> Spectrum:
    """Return the leading eigenpairs of weighted points, precise up to k or the automatic k."""
    factor, size = _Factor(points, weight), 40
    before: Floats = np.empty(0)
    while True:
        factor.grow(size, work)
        values, vectors = factor.eigenpairs(max(k or 0, MOST_AUTOMATIC_MASSES) + 2, work)
        wanted, errors = k or automatic_k(values), factor.errors()
        if factor.is_exact:
            break
        if len(before) > wanted:
            error = min(errors.sum(), np.abs(values[: wanted + 1] - before[: wanted + 1]).max())
            last, following = values[wanted - 1 : wanted + 1]
            # With no gap the eigenvectors are not unique, so take what the full factor gives.
            gap = last if factor.rank == factor.most else max(last - following, _LEAST_GAP)
            is_cheap = factor.rank * weight.sum() < _CHEAP
            tolerance = _FINE_TOLERANCE if is_cheap else _TOLERANCE
            if error < tolerance * gap and errors.max() < _WORST_POINT * last:
                break
        if factor.rank == factor.most:
            raise InputError(
                "The samples are too scattered for this σ: {count:,} landmarks do not describe "
                "them. Raise SIGMA, or use fewer variables.",
                count=factor.rank,
            )
        before, size = values, size * 3 // 2
    triangle = factor.rows[: factor.rank, factor.pivots]
    return Spectrum(values, points[factor.pivots], solve_triangular(triangle, vectors))


class _Factor:
    """Rows R, with A ≈ RᵀR, that grow by blocks."""

    def __init__(self, points: Floats, weight: Floats) -> None:
        self._points, self._weight = points, weight
        self._half_norm = 0.5 * (points**2).sum(axis=1)
        self._residual, self._degree = np.ones(len(points)), np.zeros(len(points))
        self._random = np.random.default_rng(0)
        self.most = min(_MOST_LANDMARKS, _MOST_ENTRIES // len(points), len(points))
        self.rows = np.empty((self.most, len(points)))  # untouched rows take no memory
        self.pivots: list[int] = []

    @property
    def rank(self) -> int:
        return len(self.pivots)

    @property
    def is_exact(self) -> bool:
        return bool(self._residual.max() <= _EXACT)

    @property
    def degree(self) -> Floats:
        return np.maximum(self._degree + self._weight * self._residual, self._weight)

    def errors(self) -> Floats:
        """Return the diagonal of the normalised error."""
        return self._weight * self._residual / self.degree

    def grow(self, rank: int, work: Work) -> None:
        while self.rank < min(rank, self.most) and not self.is_exact:
            # The worst points can lie together, so others are drawn in proportion to their error.
            errors = self.errors()
            draws = errors / self._random.exponential(size=len(errors))
            count = min(_CANDIDATES, len(errors))
            worst = (np.argpartition(-values, count - 1)[:count] for values in (errors, draws))
            candidates = np.unique([*np.concatenate([*worst]), self._residual.argmax()])
            self._add(self._best_of(candidates, min(rank, self.most) - self.rank))
            self._report(work)

    def eigenpairs(self, wanted: int, work: Work) -> tuple[Floats, Floats]:
        """Return the eigenvalues, and the coefficients of R's rows in each unit eigenvector."""
        gram, scale = np.zeros((self.rank, self.rank)), np.sqrt(self._weight / self.degree)
        for part in blocks(len(scale), min(4096, _PRODUCTS_AT_ONCE // self.rank**2)):
            scaled = self.rows[: self.rank, part] * scale[part]
            gram += scaled @ scaled.T
            self._report(work)
        values, vectors = leading_eigenpairs(gram, wanted, lambda: self._report(work))
        real = values[::-1] > _EXACT
        return values[::-1][real], vectors[:, ::-1][:, real] / np.sqrt(values[::-1][real])

    def _report(self, work: Work) -> None:
        work.report(self.rank / (self.rank + 200))  # the final rank is not known ahead

    def _remainder(self, rows: Ints, columns: Ints | slice) -> Floats:
        exponent = self._points[rows] @ self._points[columns].T
        exponent -= self._half_norm[rows, None]
        exponent -= self._half_norm[columns]
        known = self.rows[: self.rank]
        return (
            np.exp(np.clip(exponent, -100, 0, out=exponent), out=exponent)
            - known[:, rows].T @ known[:, columns]
        )

    def _best_of(self, candidates: Ints, most: int) -> tuple[Ints, Floats]:
        """Pivot greedily among the candidates; return those chosen and their triangular factor."""
        block, columns = self._remainder(candidates, candidates), []
        chosen: list[int] = []
        least = block.diagonal().max() * 0.01
        while len(chosen) < most and block.diagonal().max() > least:
            chosen.append(best := int(block.diagonal().argmax()))
            columns.append(block[best] / np.sqrt(block[best, best]))
            block -= np.outer(columns[-1], columns[-1])
        return candidates[chosen], np.array(columns)[:, chosen]

    def _add(self, choice: tuple[Ints, Floats]) -> None:
        pivots, triangle = choice
        new = self.rows[self.rank : self.rank + len(pivots)]
        np.matmul(np.linalg.inv(triangle.T), self._remainder(pivots, slice(None)), out=new)
        self._residual = np.maximum(self._residual - np.einsum("ij,ij->j", new, new), 0)
        self._residual[pivots] = 0
        self._degree += (new @ self._weight) @ new
        self.pivots += pivots.tolist()
