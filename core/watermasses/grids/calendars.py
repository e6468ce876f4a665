"""Times as CF files state them: a count of units since a date, in a model's own calendar."""

from __future__ import annotations

import re
from bisect import bisect_right
from calendar import monthrange
from collections.abc import Sequence
from datetime import datetime, timedelta
from itertools import accumulate, pairwise
from typing import NamedTuple

_DAY = 86_400
_SECONDS = {
    "s": 1,
    "sec": 1,
    "second": 1,
    "min": 60,
    "minute": 60,
    "h": 3600,
    "hr": 3600,
    "hour": 3600,
    "d": _DAY,
    "day": _DAY,
}
_COMMON_YEAR = (31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31)
_LEAP_YEAR = (31, 29, *_COMMON_YEAR[2:])
# The months of one cycle of each calendar, from year 0.
_CYCLES = {
    "360_day": (30,) * 12,
    "365_day": _COMMON_YEAR,
    "noleap": _COMMON_YEAR,
    "no_leap": _COMMON_YEAR,
    "366_day": _LEAP_YEAR,
    "all_leap": _LEAP_YEAR,
    "julian": _LEAP_YEAR + _COMMON_YEAR * 3,
}
_JULIAN_DAYS_BEFORE_YEAR_1 = 368  # year 0, and the two days by which the Gregorian year 1 is later
_ISO = re.compile(
    r"(\d{1,4})-(\d\d?)-(\d\d?)(?:[T ]+(\d\d?)(?::(\d\d?)(?::(\d\d?)(?:\.\d*)?)?)?)?"
    r" *(?:Z|UTC|GMT)? *(?:([+-])(\d\d?):?(\d\d)?)?",
    re.IGNORECASE,
)


class Moment(NamedTuple):
    """A time in UTC, in any calendar: 30 February can be one."""

    year: int
    month: int
    day: int
    second: int = 0

    @classmethod
    def of(cls, time: datetime) -> Moment:
        """Take a real time, to the second."""
        return cls(
            time.year, time.month, time.day, 3600 * time.hour + 60 * time.minute + time.second
        )

    def __str__(self) -> str:
        clock = f"T{self.second // 3600:02}:{self.second // 60 % 60:02}:{self.second % 60:02}"
        return f"{self.year:04}-{self.month:02}-{self.day:02}{clock if self.second else ''}"

    def real(self) -> datetime:
        """Return a real time, in the same order: days that February lacks share its last one."""
        last = monthrange(self.year, self.month)[1]
        second: float = self.second
        if self.day > last:
            second = _DAY - 3600 + ((self.day - last - 1) * _DAY + second) / 48
        return datetime(self.year, self.month, min(self.day, last)) + timedelta(
            seconds=round(second)
        )


def parse_moment(text: str) -> Moment | None:
    """Read an ISO date or date and time, or return None.

    >>> str(parse_moment("2016-02-03 01:00+08:00"))
    '2016-02-02T17:00:00'
    """
    match = _ISO.fullmatch(text.strip())
    if not match:
        return None
    year, month, day, hour, minute, second = (int(part or 0) for part in match.groups()[:6])
    if not (1 <= month <= 12 and 1 <= day <= max(_LEAP_YEAR[month - 1], 30)):
        return None
    if hour > 24 or minute > 59 or second > 60:
        return None
    moment = Moment(year, month, day, 3600 * hour + 60 * minute + second)
    ahead = int(f"{match[7] or '+'}1") * (3600 * int(match[8] or 0) + 60 * int(match[9] or 0))
    return Moment.of(moment.real() - timedelta(seconds=ahead)) if ahead and year > 1 else moment


def decode_times(values: Sequence[float], units: str, calendar: str = "") -> list[Moment] | None:
    """Return the dates of a time axis, or None where it has none, as in a climatology of year 0.

    >>> [str(time) for time in decode_times([59, 60], "days since 2001-01-01", "360_day")]
    ['2001-02-30', '2001-03-01']
    """
    unit, _, start = units.lower().partition(" since ")
    unit, origin = unit.strip().removesuffix("s") or "s", parse_moment(start)
    calendar = calendar.lower() or "standard"
    if origin is None or unit not in {*_SECONDS, "month"}:
        return None
    try:
        if unit == "month":
            times = [_after_months(origin, value, calendar) for value in values]
        else:
            times = [_after(origin, round(value * _SECONDS[unit]), calendar) for value in values]
    except (ValueError, OverflowError):  # missing values, or years that no date can hold
        return None
    is_rising = all(earlier < later for earlier, later in pairwise(times))
    return times if times and is_rising and times[0].year > 0 and times[-1].year < 9999 else None


def _after_months(origin: Moment, months: float, calendar: str) -> Moment:
    year, month = divmod(12 * origin.year + origin.month - 1 + int(months // 1), 12)
    start = origin._replace(year=year, month=month + 1)
    return _after(start, round(months % 1 * 30 * _DAY), calendar)


def _after(origin: Moment, seconds: int, calendar: str) -> Moment:
    days, second = divmod(origin.second + seconds, _DAY)
    if calendar in _CYCLES:
        starts = [0, *accumulate(_CYCLES[calendar])]
        cycles, day = divmod(_day_number(origin, calendar) + days, starts[-1])
        place = bisect_right(starts, day) - 1
        year, month = divmod(cycles * (len(starts) - 1) + place, 12)
        return Moment(year, month + 1, day - starts[place] + 1, second)
    # The standard calendar is Julian before the reform, which moves "days since 1-1-1" by two.
    if calendar != "proleptic_gregorian" and origin < (1582, 10, 15):
        first = _day_number(origin, "julian") - _JULIAN_DAYS_BEFORE_YEAR_1 + 1
        if first + days < datetime(1582, 10, 15).toordinal():
            return _after(origin, seconds, "julian")
    else:
        first = origin.real().toordinal()
    return Moment.of(datetime.fromordinal(first + days))._replace(second=second)


def _day_number(moment: Moment, calendar: str) -> int:
    months = _CYCLES[calendar]
    cycles, place = divmod(12 * moment.year + moment.month - 1, len(months))
    return cycles * sum(months) + sum(months[:place]) + moment.day - 1
