"""What the reader of a bottle file can choose, and how large a file can be."""

from __future__ import annotations

from dataclasses import dataclass

from ...errors import check_choice

DISCARDS = ("bad", "questionable", "none")
DATE_ORDERS = ("auto", "day_first", "month_first")
MOST_ROWS = 2_000_000
MOST_CELLS = 100_000_000


@dataclass(frozen=True, kw_only=True)
class BottleSettings:
    """The settings of `read_bottles`."""

    discard: str = "bad"
    """The flagged values to blank: bad and missing ones, questionable ones too, or none."""
    date_order: str = "auto"
    """How to read 01/02/1993. With auto, the file itself must settle it."""

    def __post_init__(self) -> None:
        check_choice("DISCARD", self.discard, DISCARDS)
        check_choice("DATE_ORDER", self.date_order, DATE_ORDERS)
