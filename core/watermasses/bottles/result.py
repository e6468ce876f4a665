"""The table that a bottle file holds."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...errors import InputError


@dataclass(frozen=True, kw_only=True)
class Bottles:
    """One row for each bottle, or each level of a CTD cast, in the file's order."""

    file_format: str
    columns: dict[str, NDArray[Any]]
    """Floats with NaN, masked integers, text with None, or dates with NaT."""
    units: dict[str, str]
    longitude: NDArray[np.float64]
    """From -180 to 180. Both coordinates are NaN where either is missing."""
    latitude: NDArray[np.float64]
    discarded: dict[str, int]
    """How many values each column lost to its flags, for those that lost any."""
    questionable: dict[str, int]
    """How many questionable values each column keeps, for those that keep any."""
    warnings: list[InputError]
    """Faults of the file that did not stop the reading."""

    def __len__(self) -> int:
        return len(self.longitude)
