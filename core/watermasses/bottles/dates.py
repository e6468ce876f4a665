"""Dates and times of day, as the formats and spreadsheets spell them."""

from __future__ import annotations

import re
from datetime import date, datetime, timedelta
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from ...errors import InputError
from .cells import Cells
from .values import Spelling

Moments: TypeAlias = NDArray[np.datetime64]

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_YEAR_FIRST = re.compile(r"(\d{4})(?:(\d\d)(\d\d)|[-/.](\d\d?)(?:[-/.](\d\d?))?)?")
_YEAR_LAST = re.compile(r"(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4})")
_MONTH_NAMED = re.compile(
    r"(?:(\d\d?)[-/. ]*([a-z]{3,})|([a-z]{3,})[-/. ]*(\d\d?))[-/., ]+(\d{4})", re.IGNORECASE
)
_WITH_CLOCK = re.compile(r"(.*?\d)(?:T|,? +)(\d\d?:.*|(?<=T)\d\d)")
_CLOCK = re.compile(
    r"(\d\d?)(?::(\d\d)(?::(\d\d(?:[.,]\d*)?))?)? ?([ap]m)? ?(?:z|utc|([-+])(\d\d):?(\d\d)?)?",
    re.IGNORECASE,
)
_ORDER_OF_LABEL = {
    "mon/day/yr": "month_first",
    "mm/dd/yyyy": "month_first",
    "dd/mm/yyyy": "day_first",
}


def moments(cells: Cells, spelling: Spelling, order: str) -> Moments:
    """Return each row's date, with its time of day in UTC if the cell has one."""
    if order == "auto":
        order = _order_of(cells)
    distinct: list[datetime | None] = [None] * len(cells.texts)
    for index, text in enumerate(cells.texts):
        if spelling.is_no_number(text):
            continue
        try:
            distinct[index] = _moment(text, order)
        except (ValueError, OverflowError):
            raise InputError(
                "“{value}” in line {line}, column {column}, cannot be read as a date. Write it "
                "like 1993-09-23, with the year in full.",
                **cells.place(text),
            ) from None
    return np.array(distinct, "datetime64[ms]")[cells.codes]


def times_of_day(cells: Cells, spelling: Spelling) -> NDArray[np.timedelta64]:
    """Return the time since midnight. A bare number is hhmm, less the zeros that Excel drops."""
    distinct: list[timedelta | None] = []
    for text in cells.texts:
        clock = f"{text:0>4}"[:-2] + ":" + f"{text:0>4}"[-2:] if text.isdigit() else text
        try:
            distinct.append(None if spelling.is_no_number(text) else _clock(clock))
        except ValueError:
            raise InputError(
                "“{value}” in line {line}, column {column}, cannot be read as a time of day. "
                "Write it like 09:53.",
                **cells.place(text),
            ) from None
    return np.array(distinct, "timedelta64[ms]")[cells.codes]


def holds_dates(cells: Cells) -> bool:
    """Tell whether a column called time starts with a year, month and day."""
    return bool(re.match(r"\d{4}-\d\d-\d\d", next(filter(None, cells.texts), "")))


def _order_of(cells: Cells) -> str:
    """Settle the order by a day above 12, by the label, or by dots, which follow the day."""
    found = [match for text in cells.texts if (match := _YEAR_LAST.match(text))]
    for match in found:
        if max(int(match[1]), int(match[3])) > 12:
            return "day_first" if int(match[1]) > 12 else "month_first"
    unsettled = [match for match in found if match[2] != "." and int(match[1]) != int(match[3])]
    if not unsettled:
        return "day_first"
    if cells.name.lower() in _ORDER_OF_LABEL:
        return _ORDER_OF_LABEL[cells.name.lower()]
    raise InputError(
        "“{value}” in line {line}, column {column}, could start with the day or the month. "
        "Choose the order of dates, under the advanced parameters.",
        **cells.place(unsettled[0].string),
    )


def _moment(text: str, order: str) -> datetime:
    parts = _WITH_CLOCK.fullmatch(text)
    midnight = datetime.combine(_date(parts[1] if parts else text, order), datetime.min.time())
    return midnight + _clock(parts[2]) if parts else midnight


def _date(text: str, order: str) -> date:
    if match := _YEAR_FIRST.fullmatch(text):
        year, month, day = match[1], match[2] or match[4] or 1, match[3] or match[5] or 1
    elif match := _YEAR_LAST.fullmatch(text):
        day, month, year = match.group(1, 3, 4) if order == "day_first" else match.group(3, 1, 4)
    elif match := _MONTH_NAMED.fullmatch(text):
        month = _MONTHS.index((match[2] or match[3])[:3].lower()) + 1
        day, year = match[1] or match[4], match[5]
    else:
        raise ValueError(text)
    return date(int(year), int(month), int(day))


def _clock(text: str) -> timedelta:
    match = _CLOCK.fullmatch(text)
    if not match:
        raise ValueError(text)
    hours, minutes, seconds = int(match[1]), int(match[2] or 0), (match[3] or "0")
    if match[4]:
        hours = hours % 12 + 12 * (match[4].lower() == "pm")
    clock = timedelta(hours=hours, minutes=minutes, seconds=float(seconds.replace(",", ".")))
    if minutes > 59 or clock > timedelta(days=1):
        raise ValueError(text)
    offset = timedelta(hours=int(match[6] or 0), minutes=int(match[7] or 0))
    return clock + offset if match[5] == "-" else clock - offset
