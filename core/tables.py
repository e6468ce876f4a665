"""Rows out of delimited text, as people type it and spreadsheets save it."""

from __future__ import annotations

import csv
import io
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import chain
from pathlib import Path
from typing import NamedTuple, TextIO

from .errors import InputError

# In order of preference. A Chinese keyboard types the wide forms, often mixed with the narrow.
_SEPARATORS = ("\t", ",", ",，", ";", ";；", "|")
_SAMPLE_LENGTH = 200_000
_MOST_CHARACTERS = 20_000_000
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
    with open_text(path) as file:
        text = file.read(_MOST_CHARACTERS + 1)
    if len(text) > _MOST_CHARACTERS:
        raise InputError(
            "“{path}” is longer than the limit of {most:,} characters. Choose a smaller table.",
            path=path,
            most=_MOST_CHARACTERS,
        )
    return parse_table(text)


@contextmanager
def open_text(path: str | Path) -> Iterator[TextIO]:
    """Open a UTF-8 file, and explain any failure to read it."""
    try:
        with Path(path).open(encoding="utf-8-sig") as file:
            yield file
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


def short_lines(file: TextIO) -> Iterator[str]:
    """Yield a file's lines, and refuse one so long that it would fill the memory."""
    for number, line in enumerate(iter(partial(file.readline, _MOST_CHARACTERS), ""), 1):
        if len(line) == _MOST_CHARACTERS:
            raise InputError(
                "Line {line} has {most:,} characters or more, so the file is damaged or is no "
                "table. Download or export it again.",
                line=number,
                most=_MOST_CHARACTERS,
            )
        yield line


def parse_table(text: str) -> list[Row]:
    r"""Split text at the separator that gives the most rows one width.

    Titles stay, since only the caller knows a header when it sees one.

    >>> parse_table('Casts, 1993\n\nname; depth\n"a;b"; 1,5;\nc;2')[1:3]
    [Row(number=3, cells=('name', 'depth')), Row(number=4, cells=('a;b', '1,5'))]
    >>> parse_table("")
    []
    """
    sample = text[:_SAMPLE_LENGTH]
    agreement = {marks: _agreement(sample, marks) for marks in _SEPARATORS}
    best = max(agreement, key=agreement.__getitem__)
    separator = best if any(agreement[best]) else " "
    return tidy_rows(split_lines(io.StringIO(text, newline=None), separator))


def split_lines(
    lines: Iterable[str], marks: str, first_number: int = 1
) -> Iterator[tuple[int, list[str]]]:
    """Yield each row's line number and raw cells, split at one or two marks, as lines arrive."""
    # An open quote swallows every later line, and so this one too.
    rows = _split(chain(lines, [_LAST_LINE]), marks, first_number)
    last = next(rows)
    for row in rows:
        yield last
        last = row
    if last[1] != [_LAST_LINE]:
        raise InputError(
            "A quotation mark in line {line} of the table is never closed. Close or remove it.",
            line=last[0],
        )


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


def _split(
    lines: Iterable[str], marks: str, first_number: int = 1
) -> Iterator[tuple[int, list[str]]]:
    unified = (line.replace(marks[-1], marks[0]) for line in lines)
    reader = csv.reader(unified, delimiter=marks[0], skipinitialspace=True)
    number = first_number
    try:
        for cells in reader:
            yield number, cells
            number = first_number + reader.line_num
    except csv.Error as error:
        raise InputError(
            "Line {line} of the table cannot be split into cells ({cause}). Look for an open "
            "quotation mark, or save the table as “CSV UTF-8”.",
            line=number,
            cause=error,
        ) from error


def _agreement(text: str, marks: str) -> tuple[int, int]:
    """Return how many rows a separator splits to one width, and how many it splits at all."""
    # Some editors pad with tabs, which makes no column of them.
    rows = _split((line.strip() for line in text.splitlines()), marks)
    widths = Counter(len(cells) for _, cells in rows if len(cells) > 1)
    return max(widths.values(), default=0), widths.total()
