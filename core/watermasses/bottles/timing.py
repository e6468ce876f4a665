"""One date and time for each row, from whichever columns a file has for them."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...errors import InputError
from .cells import Cells
from .dates import Moments, holds_dates, moments, times_of_day
from .values import Spelling

_DAY = "datetime64[D]"
_PARTS = ("year", "month", "day", "hour", "minute")


@dataclass
class Timing:
    """The time of each row, and the columns that it came from."""

    moment: Moments | None = None
    columns: dict[int, NDArray[Any]] = field(default_factory=dict)
    """Date and time columns in one spelling, whatever the file's."""


def read_timing(
    roles: Mapping[str, int],
    cells_of: Callable[[int], Cells],
    spelling: Spelling,
    *,
    order: str,
    is_exchange: bool,
) -> Timing:
    """Join the date and the time of day. A date with no time counts from midnight."""
    timing = Timing()
    clock = cells_of(roles["time"]) if "time" in roles else None
    source = roles.get("stamp", roles.get("date"))
    if source is None and clock is not None and holds_dates(clock):
        source, clock = roles["time"], None
    if source is not None:
        timing.moment = moment = moments(cells_of(source), spelling, order)
        days = moment.astype(_DAY)
        only_days = source == roles.get("date") and not (moment > days).any()
        timing.columns[source] = days if only_days else moment
    elif set(_PARTS[:3]) <= roles.keys():
        parts = [cells_of(roles[part]) for part in _PARTS if part in roles]
        timing.moment = moments(_joined(parts, spelling), spelling, order)
    if timing.moment is not None and clock is not None:
        if not is_exchange:
            _refuse_bare_hours(clock)
        since_midnight = times_of_day(clock, spelling)
        timed = timing.moment.astype(_DAY) + since_midnight
        timing.moment = np.where(np.isnat(timed), timing.moment, timed)
        timing.columns[roles["time"]] = _clock_texts(since_midnight)
    if "sample_time" in roles:
        own = moments(cells_of(roles["sample_time"]), spelling, order)
        timing.columns[roles["sample_time"]] = own
        timing.moment = (
            own if timing.moment is None else np.where(np.isnat(own), timing.moment, own)
        )
    return timing


def _joined(parts: list[Cells], spelling: Spelling) -> Cells:
    """Spell columns of year, month, day, hour and minute as one."""
    codes, rows = np.unique([part.codes for part in parts], axis=1, return_inverse=True)
    stamps = []
    for combination in codes.T:
        texts = [part.texts[code] for part, code in zip(parts, combination, strict=True)]
        given = ["" if spelling.is_no_number(text) else text for text in texts]
        year, month, day, hour, minute = (*given, "", "")[:5]
        stamp = f"{year}-{month}-{day} {hour:0>2}:{minute:0>2}"
        stamps.append(stamp if year and month and day else "")
    name = ", ".join(part.name for part in parts)
    return Cells(name, stamps, rows.ravel().astype(np.int32), parts[0].lines)


def _refuse_bare_hours(clock: Cells) -> None:
    bare = [text for text in clock.texts if text.isdecimal() and text != "0"]
    if bare and max(map(len, bare)) <= 2:
        raise InputError(
            "“{value}” in line {line}, column {column}, could be hours or minutes. "
            "Write it like 09:53.",
            **clock.place(bare[0]),
        )


def _clock_texts(since_midnight: NDArray[np.timedelta64]) -> NDArray[np.object_]:
    distinct, rows = np.unique(np.datetime64(0, "s") + since_midnight, return_inverse=True)
    texts = [None if each is None else f"{each:%H:%M:%S}" for each in distinct.tolist()]
    return np.array(texts, object)[rows]
