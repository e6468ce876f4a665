"""Rows out of delimited text, as people type it and spreadsheets save it."""

from __future__ import annotations

import csv
import io
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from .errors import InputError

# In order of preference. A Chinese keyboard types the wide forms, often mixed with the narrow.
_SEPARATORS = ("\t", ",", ",，", ";", ";；", "|")
_SAMPLE_LENGTH = 200_000
_LAST_LINE = "end"


class Row(NamedTuple):
    """A row that is not empty. Its cells have no padding, and the last of them is not empty."""

    number: int
    """The line of the file, or the row of the sheet, from 1."""
    cells: tuple[str, ...]

    def cell(self, column: int) -> str:
        """Return a cell, which is empty beyond the end of the row."""
        return self.cells[column] if column < len(self.cells) else ""


def read_table(path: str | Path) -> list[Row]:
    """Return the rows of a UTF-8 file, titles and header included."""
    try:
        text = Path(path).read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise InputError(
            "“{path}” is not UTF-8 text. In Excel, save it as “CSV UTF-8”; in a text editor, "
            "choose the encoding UTF-8.",
            path=path,
        ) from None
    except OSError as error:
        raise InputError(
            "Could not read “{path}”: {cause}", path=path, cause=error.strerror
        ) from error
    return parse_table(text)


def parse_table(text: str) -> list[Row]:
    r"""Split text at the separator that gives the most rows one width.

    Titles stay, since only the caller knows a header when it sees one.

    >>> parse_table('Casts, 1993\n\nname; depth\n"a;b"; 1,5;\nc;2')[1:3]
    [Row(number=3, cells=('name', 'depth')), Row(number=4, cells=('a;b', '1,5'))]
    >>> parse_table("")
    []
    """
    sample = text[:_SAMPLE_LENGTH]
    try:
        agreement = {marks: _agreement(sample, marks) for marks in _SEPARATORS}
        best = max(agreement, key=agreement.__getitem__)
        separator = best if any(agreement[best]) else " "
        # An open quote swallows every later line, and so this one too.
        *rows, (number, cells) = _split(f"{text}\n{_LAST_LINE}", separator)
    except csv.Error as error:
        raise InputError(
            "The table cannot be split into cells ({cause}). Save it as “CSV UTF-8”.", cause=error
        ) from error
    if cells != [_LAST_LINE]:
        raise InputError(
            "A quotation mark in line {line} of the table is never closed. Close or remove it.",
            line=number,
        )
    return tidy_rows(rows)


def tidy_rows(rows: Iterable[tuple[int, Iterable[str]]]) -> list[Row]:
    """Strip the cells of numbered rows, and drop empty rows and the empty cells that end a row."""
    tidy = []
    for number, raw_cells in rows:
        cells = [cell.strip() for cell in raw_cells]
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            tidy.append(Row(number, tuple(cells)))
    return tidy


def _split(text: str, marks: str) -> list[tuple[int, list[str]]]:
    lines = io.StringIO(text.replace(marks[-1], marks[0]), newline=None)
    reader = csv.reader(lines, delimiter=marks[0], skipinitialspace=True)
    rows, number = [], 1
    for cells in reader:
        rows.append((number, cells))
        number = reader.line_num + 1
    return rows


def _agreement(text: str, marks: str) -> tuple[int, int]:
    """Return how many rows a separator splits to one width, and how many it splits at all."""
    # Some editors pad with tabs, which makes no column of them.
    rows = _split("\n".join(line.strip() for line in text.splitlines()), marks)
    widths = Counter(len(cells) for _, cells in rows if len(cells) > 1)
    return max(widths.values(), default=0), widths.total()
