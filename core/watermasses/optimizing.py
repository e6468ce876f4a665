"""The α and β that best show an event in the mixing zone's area (the paper's section 2.4)."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Floats, ratio
from ..errors import InputError
from .model import Prediction

THRESHOLDS = np.round(np.arange(1, 21) * 0.05, 2)
"""The values of α and of β that are tried."""
_LEAST_AREA_SHARE = 0.01
_NEAR_BEST = 0.9


@dataclass(frozen=True)
class MixingChoice:
    """The four indices, as (α, β) arrays over `THRESHOLDS`, and the chosen pair."""

    irb: Floats
    """The change in area against before the event; NaN where there was none before."""
    ira: Floats
    ra: Floats
    tr: Floats
    eligible: np.ndarray
    alpha: float | None
    """None where no pair passes."""
    beta: float | None
    is_faint: bool = False
    """Whether the pair owes more of its TR to RA than to the event."""


def mixing_areas(prediction: Prediction, area: ArrayLike) -> Floats:
    """Return the (α, β) areas of the mixing zone in a block, given the area of each sample."""
    sea, count = prediction.mass_id > 0, len(THRESHOLDS) + 1
    alpha, beta = (
        np.searchsorted(THRESHOLDS + 1e-12, least[sea])
        for least in (prediction.least_alpha, prediction.least_beta)
    )
    table = np.bincount(alpha * count + beta, np.broadcast_to(area, sea.shape)[sea], count**2)
    return table.reshape(count, count).cumsum(axis=0).cumsum(axis=1)[:-1, :-1]


def check_event(steps: int, first: int, last: int) -> None:
    """Refuse an event, from step ``first`` to ``last`` inclusive, with no before or after."""
    if steps < 3:
        raise InputError(
            "Optimising needs time steps before, during and after the event, but the data has only "
            "{steps}. Choose α and β by eye instead.",
            steps=steps,
        )
    if not 0 < first <= last < steps - 1:
        raise InputError(
            "The event must cover at least one time step, and leave at least one before it and one "
            "after it. Change EVENT_START or EVENT_END."
        )


def optimize_mixing(areas: ArrayLike, sea_area: float, first: int, last: int) -> MixingChoice:
    """Choose from the `mixing_areas` of each time step, for an event from ``first`` to ``last``.

    Pairs pass whose zone covers 1% of the sea, and whose IRB and IRA both have the event's sign:
    that of the pairs' summed changes. Of those within 90% of the best |TR|, the least α wins.
    """
    table = np.asarray(areas, dtype=float)
    check_event(len(table), first, last)
    before, during, after = (part.mean(axis=0) for part in np.split(table, [first, last + 1]))
    irb, ira = (np.round(ratio(during - base, base, empty=np.nan), 12) for base in (before, after))
    ra = table.mean(axis=0) / sea_area
    tr = irb + ira + ra

    large = ra >= _LEAST_AREA_SHARE
    sign = np.sign((2 * during - before - after)[large].sum())
    eligible = large & (irb * sign > 0) & (ira * sign > 0)
    if not eligible.any():
        return MixingChoice(irb, ira, ra, tr, eligible, None, None)
    near_best = eligible & (np.abs(tr) >= _NEAR_BEST * np.abs(tr[eligible]).max())
    row, column = np.argwhere(near_best)[0]
    alpha, beta = THRESHOLDS[[row, column]].tolist()
    is_faint = bool((ra > np.abs(irb + ira))[row, column])
    return MixingChoice(irb, ira, ra, tr, eligible, alpha, beta, is_faint)
