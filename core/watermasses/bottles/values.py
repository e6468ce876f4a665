"""Cells into numbers, identifiers or text."""

from __future__ import annotations

import re
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...errors import InputError
from .cells import Cells

_FILL = re.compile(r"[-−]9{3,4}([.,]0*)?|-9[.,]990*e\+?0*2", re.IGNORECASE)
# In a column of text these could be meant: NA is also the North Atlantic.
_NO_NUMBER = frozenset({"nan", "na", "n/a", "#n/a", "nd", "n.d.", "null", "none", "-", "–", "—"})
_NUMBER = re.compile(r"[-+]?(\d+[.,]?\d*|[.,]\d+)(e[-+]?\d{1,3})?", re.IGNORECASE | re.ASCII)
_GROUPED = re.compile(r"[-+]?[1-9]\d{0,2}([.,'’\s])\d{3}(?:\1\d{3})*(?:(?!\1)[.,]\d*)?")
_EITHER_WAY = re.compile(r"[-+]?[1-9]\d{0,2}([.,])\d{3}")
_WHOLE = re.compile(r"(0|-?[1-9]\d{0,17})(?:[.,]0{1,2})?", re.ASCII)
_QUALIFIED = re.compile(r"[<>~]\s*[\d.,]+|-?[\d.,]+\s*[^\d\s]+")  # <0.1, or 25 m
_SERIAL = re.compile(r"0\d+|\d{16,}")  # a float would lose its zeros, or its last digits


@dataclass(frozen=True)
class Spelling:
    """How a file writes its values."""

    decimal_marks: frozenset[str]
    missing: frozenset[str]

    def is_missing(self, text: str) -> bool:
        """Tell whether a cell of any type stands for no value."""
        return not text or text in self.missing or bool(_FILL.fullmatch(text))

    def is_no_number(self, text: str) -> bool:
        """Tell whether a cell among numbers or dates stands for no value."""
        return self.is_missing(text) or text.lower() in _NO_NUMBER


def identifiers(cells: Cells, spelling: Spelling) -> NDArray[Any]:
    """Return integers, or text if any cell is more than a count, as 007 and 1.10 are."""
    absent = np.array([spelling.is_missing(text) for text in cells.texts])
    whole = np.zeros(len(absent), np.int64)
    for index in np.flatnonzero(~absent):
        match = _WHOLE.fullmatch(cells.texts[index])
        if not match:
            return texts(cells, spelling)
        whole[index] = int(match[1])
    return np.ma.masked_array(whole[cells.codes], absent[cells.codes])


def texts(cells: Cells, spelling: Spelling) -> NDArray[np.object_]:
    """Return the cells as they are, with None for a missing one."""
    distinct = [None if spelling.is_missing(text) else text for text in cells.texts]
    return np.array(distinct, object)[cells.codes]


def measurements(cells: Cells, spelling: Spelling, warnings: list[InputError]) -> NDArray[Any]:
    """Return floats, or text if a float cannot hold every cell."""
    values, others = numbers(cells, spelling)
    if not others:
        is_serial = any(map(_SERIAL.fullmatch, cells.texts))
        is_serial = is_serial and not any("." in text or "," in text for text in cells.texts)
        return texts(cells, spelling) if is_serial else values
    mostly_numbers = 2 * np.isfinite(values).sum() >= len(values) - cells.blank().sum()
    if mostly_numbers or all(map(_QUALIFIED.fullmatch, others)):
        warnings.append(
            InputError(
                "{column} is kept as text, because “{value}” in line {line} is not a number.",
                **cells.place(others[0]),
            )
        )
    return texts(cells, spelling)


def numbers(cells: Cells, spelling: Spelling) -> tuple[NDArray[np.float64], list[str]]:
    """Return each row's number or NaN, and the texts that are neither numbers nor missing."""
    values = np.full(len(cells.texts), np.nan)
    others, undecided = [], []
    decimal_marks, group_marks = set(spelling.decimal_marks), set()
    for index, cell in enumerate(cells.texts):
        if spelling.is_no_number(cell):
            continue
        text = cell.replace("−", "-")
        if either := _EITHER_WAY.fullmatch(text):
            undecided.append((index, text, either[1]))
        elif _NUMBER.fullmatch(text):
            decimal_marks.add("," if "," in text else "." if "." in text else "")
            values[index] = _to_float(text)
        elif grouped := _GROUPED.fullmatch(text):
            group_marks.add(grouped[1])
            values[index] = _to_float(text.replace(grouped[1], ""))
        else:
            others.append(cell)
    for index, text, mark in undecided:
        if mark in group_marks or mark in decimal_marks:
            values[index] = _to_float(text.replace(mark, "") if mark in group_marks else text)
        elif not others:
            raise InputError(
                "“{value}” in line {line}, column {column}, could hold a decimal mark or a "
                "thousands separator. Save the file with one decimal mark and no separators.",
                **cells.place(cells.texts[index]),
            )
    fills = [_to_float(text) for text in spelling.missing if _NUMBER.fullmatch(text)]
    values[np.isin(values, fills) | np.isinf(values)] = np.nan
    return values[cells.codes], others


def is_present(column: NDArray[Any]) -> NDArray[np.bool_]:
    """Tell which rows of a column of floats or text have a value."""
    return np.isfinite(column) if column.dtype.kind == "f" else column.astype(bool)


def erase(column: NDArray[Any], rows: NDArray[np.bool_]) -> None:
    """Blank rows of a column of floats or text."""
    column[rows] = np.nan if column.dtype.kind == "f" else None


def _to_float(text: str) -> float:
    return float(text.replace(",", "."))
