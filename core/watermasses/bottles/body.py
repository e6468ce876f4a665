"""The rows under the labels, checked for width and packed by column."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from ...errors import InputError
from ...tables import split_lines
from . import settings
from .cells import Cells
from .header import EXCHANGE, Header
from .labels import Label, parse_label

_BLOCK_CELLS = 50_000
_JOINT = "\0"
_END = re.compile(r'[\s",;|]*END_DATA', re.IGNORECASE)
_SUMMARY = re.compile(r"\s*(grand total|total|sum|mean|average):?\s*", re.IGNORECASE)
_NUMERAL = re.compile(r"[-+−]?[\d.,]+")


@dataclass
class Body:
    """A file's data as text. Joined, a column takes a tenth of the memory of its strings."""

    labels: list[Label]
    packed: list[list[str]]
    lines: NDArray[np.int32] = field(default_factory=lambda: np.empty(0, np.int32))
    ended: bool = False
    """Whether END_DATA was met."""
    cast: dict[str, tuple[int, str]] = field(default_factory=dict)

    def cells(self, column: int) -> Cells:
        """Unpack a column. The headers of a CTD cast come first, repeated on every row."""
        name = self.labels[column].name
        if column < len(self.cast):
            line, text = self.cast[name]
            return Cells(name, [text], np.zeros_like(self.lines), np.full_like(self.lines, line))
        cells = _JOINT.join(self.packed[column - len(self.cast)]).split(_JOINT)
        return Cells.of(name, cells, self.lines)


def read_body(lines: Iterator[str], header: Header, on_block: Callable[[], object]) -> Body:
    """Consume the lines that follow the labels."""
    width = len(header.labels)
    body = Body(list(header.labels), [[] for _ in range(width)], cast=header.cast)
    rows = _rows(_data_lines(lines, header, body), header, body)
    numbers, count = [], 0
    while block := list(islice(rows, _BLOCK_CELLS // width + 1)):
        count += len(block)
        if count > settings.MOST_ROWS or count * width > settings.MOST_CELLS:
            raise InputError(
                "The file has more than {rows:,} rows or {cells:,} cells. Split it, or export "
                "fewer variables.",
                rows=settings.MOST_ROWS,
                cells=settings.MOST_CELLS,
            )
        block_numbers, block_cells = zip(*block, strict=True)
        numbers.append(np.array(block_numbers, np.int32))
        for packed, cells in zip(body.packed, zip(*block_cells, strict=True), strict=True):
            packed.append(_JOINT.join(cells))
        on_block()
    if not count:
        raise InputError("The file has no data under its labels in line {line}.", line=header.line)
    body.lines = np.concatenate(numbers)
    body.labels[:0] = map(parse_label, header.cast)
    return body


def _data_lines(lines: Iterator[str], header: Header, body: Body) -> Iterator[str]:
    """Blank comments before they are split, since prose can leave a quotation mark open."""
    marks = tuple(header.comment_marks | ({"#"} if header.file_format == EXCHANGE else set()))
    for number, line in enumerate(lines, header.line + 1):
        if _END.match(line):
            body.ended = True
            return
        if _JOINT in line:
            raise InputError("Line {line} holds binary data: the file is damaged.", line=number)
        yield "" if line.lstrip(' "').startswith(marks) else line


def _rows(lines: Iterator[str], header: Header, body: Body) -> Iterator[tuple[int, list[str]]]:
    width = len(header.labels)
    first_name = header.labels[0].name
    units_may_follow = True
    for number, cells in split_lines(lines, header.separator, header.line + 1):
        if not any(map(str.strip, cells)):
            continue
        # Files that were joined end to end repeat their labels.
        if cells[0].startswith(first_name) and _are_labels(cells, header):
            units_may_follow = True
            continue
        if units_may_follow:
            units_may_follow = False
            if _are_units(cells, header):
                for column, unit in enumerate(cells[:width]):
                    label = body.labels[column]
                    body.labels[column] = replace(label, unit=label.unit or unit.strip(" []()-"))
                continue
        if _SUMMARY.fullmatch(cells[0]):
            raise InputError(
                "Line {line} starts with “{value}”, so it is a summary and no bottle. Remove it.",
                line=number,
                value=cells[0].strip(),
            )
        if len(cells) < width or any(map(str.strip, cells[width:])):
            raise InputError(
                "Line {line} has {count} cells, but line {labels} names {width} columns. The row "
                "is cut short, is not data, or has a separator inside a value.",
                line=number,
                count=len(cells),
                labels=header.line,
                width=width,
            )
        yield number, cells[:width]


def _are_labels(cells: list[str], header: Header) -> bool:
    pairs = zip(cells, header.labels, strict=False)
    return len(cells) > 1 and all(parse_label(cell) == label for cell, label in pairs)


def _are_units(cells: list[str], header: Header) -> bool:
    texts = [cell.strip() for cell in cells]
    if any(_NUMERAL.fullmatch(text) and text != "1" for text in texts):  # 1 is a ratio's unit
        return False
    by_role = {label.role: text for label, text in zip(header.labels, texts, strict=False)}
    latitude = by_role.get("latitude", "")
    if latitude.lower() not in {"", "na", "nan"}:
        return not any(map(str.isdigit, latitude))
    # A row with no position would still say which station it is.
    return header.file_format == EXCHANGE or not (texts[0] or by_role.get("station"))
