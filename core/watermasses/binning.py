"""Any number of samples as at most some ten thousand weighted points."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from ..arrays import Floats, Ints, group_sum, scramble
from .standardising import Moments, kept_columns, usable_rows

MOST_BINS = 60_000
# Bins start this many to a σ. Up to `MOST_BINS` samples are not binned at all.
_BINS_PER_SIGMA, _UNBINNED_PER_SIGMA = 32, 2**30


@dataclass(frozen=True)
class Bins:
    """The occupied cells of a grid over the standardised variables."""

    cell: Ints
    """A (variables, bins) array, in units of 2**level of the finest cells."""
    level: int
    count: Floats
    total: Floats
    """The (variables, bins) sums of the samples' own values."""

    @classmethod
    def of(cls, block: Floats, outliers: Floats, moments: Moments, sigma: float) -> Bins:
        """Bin one block."""
        columns = kept_columns(block, usable_rows(block, outliers)[0])
        fineness = _BINS_PER_SIGMA if moments.count > MOST_BINS else _UNBINNED_PER_SIGMA
        cell = np.floor(moments.scores(columns) * (fineness / sigma)).astype(np.int64)
        return _merged(cell, 0, np.ones(columns.shape[1]), columns)

    @classmethod
    def pooled(cls, parts: Iterable[Bins]) -> Bins:
        """Combine blocks, on the finest grid that leaves at most `MOST_BINS`."""
        whole = None
        for part in parts:
            whole = part if whole is None else whole + part
        if whole is None:
            raise ValueError("there are no blocks")
        return whole

    def __add__(self, other: Bins) -> Bins:
        level = max(self.level, other.level)
        return _merged(
            np.hstack([self.cell >> level - self.level, other.cell >> level - other.level]),
            level,
            np.append(self.count, other.count),
            np.hstack([self.total, other.total]),
        )

    @property
    def mean(self) -> Floats:
        """The (variables, bins) mean values. A lone sample keeps its own, exactly."""
        return self.total / self.count


def group_cells(cell: Ints) -> tuple[Ints, Ints]:
    """Return a member of each distinct column of cells, and each column's place among those.

    The order depends on the cells alone, and so not on the order of the samples.
    """
    key = np.zeros(cell.shape[1], dtype=np.int64)
    for axis in cell:
        key = scramble(key + axis).view(np.int64)
    distinct, inverse = np.unique(key, return_inverse=True)
    member = np.empty(len(distinct), dtype=np.int64)
    member[inverse] = np.arange(len(key))
    return member, inverse


def _merged(cell: Ints, level: int, count: Floats, total: Floats) -> Bins:
    while True:
        member, inverse = group_cells(cell)
        cell, count = cell[:, member], group_sum(inverse, count)
        total = np.array([group_sum(inverse, values) for values in total])
        # Cells on either side of zero never merge, so many variables can stay above the limit.
        if len(member) <= MOST_BINS or np.abs(cell).max() <= 1:
            return Bins(cell, level, count, total)
        cell, level = cell >> 1, level + 1
