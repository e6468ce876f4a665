"""The mean and standard deviation of each variable, gathered block by block."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..arrays import Bools, Floats
from ..errors import InputError

# No ocean variable is this large, and its square would overflow: it is an undeclared fill value.
_FILL = 1e30


def usable_rows(block: Floats, outliers: Floats) -> tuple[Bools, Bools]:
    """Tell which rows are complete and no outlier, and which are outliers."""
    complete = np.ones(len(block), dtype=bool)
    for column in block.T:
        complete &= np.abs(column) < _FILL
    flagged = np.zeros(len(block), dtype=bool)
    if len(outliers):
        suspects = np.flatnonzero(np.isin(block[:, 0], outliers[:, 0]))
        for outlier in outliers:
            flagged[suspects] |= (block[suspects] == outlier).all(axis=1)
    return complete & ~flagged, flagged


def kept_columns(block: Floats, kept: Bools) -> Floats:
    """Return some rows as a (variables, samples) array, the layout that numpy is quickest on."""
    return np.ascontiguousarray(
        block.T if kept.all() else np.compress(kept, block.T, axis=1), dtype=float
    )


@dataclass(frozen=True)
class Moments:
    """Of the usable samples of some blocks."""

    count: int
    mean: Floats
    squares: Floats
    """The summed squares of the differences from the mean."""

    @classmethod
    def of(cls, block: Floats, outliers: Floats) -> Moments:
        """Measure one block."""
        columns = kept_columns(block, usable_rows(block, outliers)[0])
        mean = columns.sum(axis=1) / max(columns.shape[1], 1)
        return cls(columns.shape[1], mean, ((columns - mean[:, None]) ** 2).sum(axis=1))

    @classmethod
    def pooled(cls, parts: Sequence[Moments], names: Sequence[str]) -> Moments:
        """Combine blocks, and refuse what cannot be standardised."""
        count = sum(part.count for part in parts)
        if not count:
            raise InputError(
                "No sample has a value for all of {names}. Check the variables, and that the "
                "selection holds water.",
                names=", ".join(names),
            )
        mean = np.sum([part.mean * part.count for part in parts], axis=0) / count
        squares = [part.squares + part.count * (part.mean - mean) ** 2 for part in parts]
        whole = cls(count, mean, np.sum(squares, axis=0))
        for name, centre, deviation in zip(names, mean, whole.deviation, strict=True):
            if deviation <= 1e-12 * abs(centre):
                raise InputError(
                    "“{name}” is constant ({value:g}) in the usable samples, of which there are "
                    "{count:,}. Leave it out, or widen the selection.",
                    name=name,
                    value=centre,
                    count=count,
                )
        return whole

    @property
    def deviation(self) -> Floats:
        """The standard deviation."""
        return np.sqrt(self.squares / self.count)

    def scores(self, columns: Floats) -> Floats:
        """Standardise a (variables, samples) array."""
        return (columns - self.mean[:, None]) / self.deviation[:, None]
