"""Which column a quality flag speaks of, and what it says."""

from __future__ import annotations

import re
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...errors import InputError
from .cells import Cells
from .header import Header
from .labels import Label, parse_label
from .values import Spelling

GOOD, QUESTIONABLE, BAD = range(3)


class _Scheme(NamedTuple):
    """A scheme's one-character codes. Good includes unchecked, and bad includes missing."""

    good: str
    questionable: str
    bad: str


_IGOSS = _Scheme("012578", "3", "49")
_SCHEMES = {
    "ODV": _Scheme("01", "4", "8"),
    # ODV's names: BOTTLE is for what is measured in the water, and SAMPLE for the bottle itself.
    "WOCEBOTTLE": _Scheme("2678", "3", "1459"),
    "WOCESAMPLE": _Scheme("125", "3678", "49"),
    "WOCECTD": _Scheme("1267", "3", "459"),
    "SEADATANET": _Scheme("0125678BQ", "3A", "49"),
    "ARGO": _IGOSS,
    "GTSPP": _IGOSS,
    "IGOSS": _IGOSS,
    "OCEANSITES": _IGOSS,
    "IODE": _Scheme("12", "3", "49"),
    "QARTOD": _Scheme("12", "3", "49"),
    "WOD": _Scheme("0", "2345", "16789"),
    "WODSTATION": _Scheme("0", "123456789", ""),
}
_SUFFIX = re.compile(r"(.*?)[_ ](?:flag(?:[_ ]([wi]))?|qc|qf)", re.IGNORECASE)
_DIGIT = re.compile(r"(\d)[.,]0*")


@dataclass(frozen=True)
class Flag:
    """A column of flags."""

    name: str
    """The name for the output, since ODV's labels repeat."""
    scheme: str
    target: int | None
    """The column that is judged; None if there is none, or if it is the whole row."""
    whole_row: bool = False


def find_flags(labels: list[Label], header: Header) -> dict[int, Flag]:
    """Return the flags by their columns."""
    by_name = {label.name.casefold(): column for column, label in enumerate(labels)}
    flags = {}
    previous = None
    for column, label in enumerate(labels):
        if label.role != "flag":
            previous = column
        elif suffixed := _SUFFIX.fullmatch(label.name):
            subject, letter = suffixed[1].upper(), (suffixed[2] or "").upper()
            woce = "WOCECTD" if subject.startswith("CTD") else "WOCEBOTTLE"
            scheme = {"W": "WOCESAMPLE" if subject == "BTLNBR" else woce, "I": "IGOSS", "": ""}
            flags[column] = Flag(label.name, scheme[letter], by_name.get(subject.casefold()))
        else:
            kind, scheme_name, subject = (*label.name.split(":", 2), "", "")[:3]
            subject = parse_label(subject).name
            whole_row = subject.upper() == "SAMPLE"
            target = by_name.get(subject.casefold()) if subject else previous
            if whole_row:
                target = None
            subject = subject if target is None else labels[target].name
            scheme_name = scheme_name or header.flag_schemes.get(subject, "ODV")
            flags[column] = Flag(
                f"{subject}_{kind.upper()}".lstrip("_"), scheme_name.upper(), target, whole_row
            )
    return flags


def verdicts(
    cells: Cells, flag: Flag, spelling: Spelling, warnings: list[InputError]
) -> NDArray[np.int8]:
    """Return each row's verdict. A flag that cannot be understood condemns nothing."""
    if flag.scheme not in _SCHEMES:
        warnings.append(
            InputError(
                "The flags in {column} were not applied, because their scheme is not known. "
                "Label the column as in QV:ARGO, with one of {schemes}.",
                column=flag.name,
                schemes=", ".join(_SCHEMES),
            )
        )
        return np.full(len(cells.codes), GOOD, np.int8)
    if flag.target is None and not flag.whole_row:
        warnings.append(
            InputError(
                "The flags in {column} were not applied, because their variable was not found.",
                column=flag.name,
            )
        )
    meaning = {code: level for level, codes in enumerate(_SCHEMES[flag.scheme]) for code in codes}
    found = [meaning.get(_DIGIT.sub(r"\1", text).upper()) for text in cells.texts]
    strange = (
        text
        for text, level in zip(cells.texts, found, strict=True)
        if level is None and not spelling.is_no_number(text)
    )
    if text := next(strange, ""):
        warnings.append(
            InputError(
                "“{value}” in line {line}, column {column}, is not a flag of the {scheme} scheme. "
                "Values with such flags were kept.",
                **cells.place(text) | {"column": flag.name, "scheme": flag.scheme},
            )
        )
    return np.array([level or GOOD for level in found], np.int8)[cells.codes]
