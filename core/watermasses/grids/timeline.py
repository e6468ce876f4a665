"""The time steps of a grid, and the choice of some by date or by number."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from ...errors import InputError
from .calendars import Moment, parse_moment

_END_OF_DAY = 86_400


@dataclass(frozen=True)
class Timeline:
    """Steps count from 0 here, and from 1 in what users type."""

    count: int
    dates: Sequence[Moment] | None = None

    def label(self, step: int) -> str:
        """Return a step's date, or else its number."""
        return str(self.dates[step] if self.dates else step + 1)

    def period(self, step: int) -> tuple[datetime, datetime] | None:
        """Return the real times from a step to the next. A lone or undated step has none."""
        if not self.dates or self.count < 2:
            return None
        start = self.dates[step].real()
        if step + 1 < self.count:
            return start, self.dates[step + 1].real()
        return start, start + (start - self.dates[step - 1].real())

    def between(self, start: str, end: str) -> range:
        """Return the steps from one date or step number to another. Empty text sets no limit.

        >>> Timeline(5).between("2", "")
        range(1, 5)
        """
        first = self._boundary(start.strip(), is_end=False) if start.strip() else 0
        stop = self._boundary(end.strip(), is_end=True) if end.strip() else self.count
        if first >= stop:
            raise InputError(
                "No time step lies from “{start}” to “{end}”. They run from {first} to {last}.",
                start=start,
                end=end,
                first=self.label(0),
                last=self.label(self.count - 1),
            )
        return range(first, stop)

    def _boundary(self, text: str, *, is_end: bool) -> int:
        if re.fullmatch(r"-?\d{1,7}(\.0*)?", text):
            number = int(float(text))
            if not 1 <= number <= self.count:
                raise InputError(
                    "There is no time step {number}: they run from 1 to {count}. Write a date "
                    "as year-month-day.",
                    number=number,
                    count=self.count,
                )
            return number if is_end else number - 1
        dashed = re.sub(r"^(\d{4})(?:[/.](\d\d?)[/.](\d\d?)|(\d\d)(\d\d))", r"\1-\2\4-\3\5", text)
        moment = parse_moment(dashed) if re.match(r"\d{4}-", dashed) else None
        if moment is None:
            raise InputError(
                "“{text}” is ambiguous or no date. Write year-month-day, such as 2016-02-03 or "
                "2016-02-03T12:00, or a step number from 1.",
                text=text,
            )
        if not self.dates:
            raise InputError(
                "The data has no dates. Give a step number from 1 to {count}, not “{text}”.",
                count=self.count,
                text=text,
            )
        if not is_end:
            return bisect_left(self.dates, moment)
        is_bare_date = re.fullmatch(r"\d+-\d+-\d+", dashed)
        return bisect_right(
            self.dates, moment._replace(second=_END_OF_DAY) if is_bare_date else moment
        )
