"""Blanks the values that their flags condemn."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .flags import BAD, QUESTIONABLE, Flag
from .values import erase, is_present

_LEAST_DISCARDED = {"questionable": QUESTIONABLE, "bad": BAD, "none": BAD + 1}


@dataclass
class Tally:
    """Counts of values, by column."""

    discarded: dict[int, int] = field(default_factory=dict)
    questionable: dict[int, int] = field(default_factory=dict)


def screen(
    columns: Mapping[int, NDArray[Any]],
    judgements: list[tuple[Flag, NDArray[np.int8]]],
    *,
    of_samples: Collection[int],
    discard: str,
) -> Tally:
    """Blank values in place, each by its worst flag. A row's flag reaches only ``of_samples``."""
    tally = Tally()
    for index, column in columns.items():
        levels = [
            level
            for flag, level in judgements
            if flag.target == index or (flag.whole_row and index in of_samples)
        ]
        if not levels:
            continue
        worst = np.max(levels, axis=0) * is_present(column)
        condemned = worst >= _LEAST_DISCARDED[discard]
        erase(column, condemned)
        if count := int(condemned.sum()):
            tally.discarded[index] = count
        if count := int((worst[~condemned] == QUESTIONABLE).sum()):
            tally.questionable[index] = count
    return tally
