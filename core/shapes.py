"""Checks on arrays of shapely geometries."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
import shapely

from .arrays import Bools, Geometries


def is_present(shapes: Geometries) -> Bools:
    """Tell which shapes are neither None nor empty."""
    return ~(shapely.is_missing(shapes) | shapely.is_empty(shapes))


def first_misfit(shapes: Geometries, types: Sequence[int]) -> int | None:
    """Return the first row whose shape is of another type, or has no finite length."""
    fits = np.isin(shapely.get_type_id(shapes), types) & np.isfinite(shapely.length(shapes))
    misfits = np.flatnonzero(is_present(shapes) & ~fits)
    return int(misfits[0]) if len(misfits) else None
