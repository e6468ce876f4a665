"""What a column's label says: its name, its unit and the part that it plays."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass

_ROLES = {
    "latitude": r"lat(itude)?(_?(n|dd|deg|degrees))?",
    "longitude": r"lon(g|gitude)?(_?(e|dd|deg|degrees))?|lng",
    "sample_time": r"time_iso8601",
    "stamp": r"yyyy.mm.dd[t_]+hh.*|date[_/]?time|timestamp",
    "date": r"date|yyyy-?mm-?dd|mon/day/yr|mm/dd/yyyy|dd/mm/yyyy",
    "time": r"time|hh:?mm(:ss)?",
    "year": r"year",
    "month": r"month",
    "day": r"day",
    "hour": r"hour",
    "minute": r"minute",
    "station": r"cruise|station|expocode|stnnbr",
    "identifier": r"type|castno|sampno|btlnbr|cast|bottle|sample|edmo_code|fid|(.*_)?id",
    "flag": r"qf|q[fv]:.*|.*_(flag(_[wi])?|qc|qf)",
}
_ODV_SUFFIX = re.compile(
    r":(METAVAR|PRIMARYVAR|(INDEXED_)?TEXT|DOUBLE|FLOAT|INTEGER)\b.*", re.IGNORECASE
)
_UNIT = re.compile(r"(.+?)\s*(?:\[(.*)\]|\(([^()]*)\))")


@dataclass(frozen=True)
class Label:
    """The heading of a column."""

    name: str
    unit: str = ""
    role: str = ""
    """A key of `_ROLES`; empty for a measurement or a remark."""
    of_station: bool = False
    """Whether ODV marks the column as metadata."""


def parse_label(text: str) -> Label:
    """Take a heading apart.

    >>> parse_label("Lon (°E)")
    Label(name='Lon', unit='°E', role='longitude', of_station=False)
    """
    name = _ODV_SUFFIX.sub("", " ".join(text.split()))
    unit = ""
    if not name.upper().startswith("QV:") and (match := _UNIT.fullmatch(name)):
        name, unit = match[1], (match[2] or match[3] or "").strip()
    key = name.lower().replace(" ", "_")
    role = next((role for role, names in _ROLES.items() if re.fullmatch(names, key)), "")
    return Label(name, unit, role, ":METAVAR" in text.upper())


def unique_names(names: Iterable[str]) -> list[str]:
    """Give repeats a number. Case is ignored, as it is by most file formats."""
    taken: dict[str, str] = {}
    for name in names:
        unique, repeat = name, 1
        while unique.casefold() in taken:
            repeat += 1
            unique = f"{name}_{repeat}"
        taken[unique.casefold()] = unique
    return list(taken.values())
