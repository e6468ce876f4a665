"""What `classify_pois` returns."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from .mapping import Rule


@dataclass(frozen=True)
class PoiFunctions:
    """Each POI's function. The three counters and `without_category` add up to all POIs."""

    function: NDArray[np.object_]
    """A name for each POI, or None."""
    counts: Counter[str]
    """The POIs of each function."""
    no_function: Counter[str]
    """The POIs of each category that a table knows to have no function."""
    unmatched: Counter[str]
    """The POIs of each category that no table knows."""
    without_category: int
    fields: list[str]
    """The fields that were read."""
    used_rules: list[Rule]
    """The rules of the user's table that decided at least one POI."""
