"""The stored form of a mapping: finds the header and the columns of a table."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from ...errors import InputError
from ...tables import Row, read_table
from . import names
from .mapping import FunctionMapping, Rule
from .spelling import folded

PRESET_FOLDER = Path(__file__).parent / "presets"
_MOST_TITLE_ROWS = 20


class _Columns(NamedTuple):
    levels: list[int]
    function: int
    key: int | None = None


def read_mapping(path: str | Path) -> FunctionMapping:
    """Read a mapping from a delimited UTF-8 file."""
    return mapping_from_rows(read_table(path))


@cache
def preset_mapping(preset: str) -> FunctionMapping:
    """Return the table of a preset."""
    return read_mapping(PRESET_FOLDER / f"{preset}.csv")


def mapping_from_rows(rows: Sequence[Row]) -> FunctionMapping:
    """Return the mapping in a table's rows, titles and header included."""
    rows = [row for row in rows if not row.cells[0].startswith("#") or _named_columns(row)]
    for header in rows[:_MOST_TITLE_ROWS]:
        if columns := _named_columns(header):
            rows = [row for row in rows[rows.index(header) :] if row.cells != header.cells]
            _refuse_stray_cells(rows, len(header.cells))
            break
    else:
        # What only may be a title or a header stays as a rule: at worst no POI matches it.
        header, columns = _unnamed_columns(rows)
    rules = [rule for row in rows if (rule := _rule(row, columns))]
    if not rules:
        raise InputError("The mapping table has only a header. Add a row for each category.")
    return FunctionMapping(rules, heading=header.cell(columns.levels[0]))


def _named_columns(row: Row) -> _Columns | None:
    """Return the columns of a header that names both the categories and the functions."""
    titles = _titles(row)
    for function in names.positions(titles, names.FUNCTION_COLUMNS + names.CLASS_COLUMNS):
        others = ["" if at == function else title for at, title in enumerate(titles)]
        keys = names.positions(others, names.KEY_COLUMNS)
        levels = names.level_positions(others) or names.positions(others, names.VALUE_COLUMNS)[:1]
        if levels:
            return _Columns(levels, function, keys[0] if keys else None)
    return None


def _titles(row: Row) -> list[str]:
    return [folded(cell).partition("(")[0].rstrip(":") for cell in row.cells]


def _unnamed_columns(rows: Sequence[Row]) -> tuple[Row, _Columns]:
    """Return the first full row, and the two columns that are not ids or notes."""
    top = next((row for row in rows if sum(map(bool, row.cells)) > 1), Row(0, ()))
    titles = _titles(top)
    used = sorted({at for row in rows for at, cell in enumerate(row.cells) if cell})
    if len(used) > 2:
        ignored = {at for at, title in enumerate(titles) if title in names.IGNORED_COLUMNS}
        used = [at for at in used if at not in ignored]
    if len(used) < 2:
        raise InputError(
            "The mapping table needs two columns, category and function, and it has {count}. "
            "In a text file, put a comma between them.",
            count=len(used),
        )
    if len(used) > 2:
        widest = max(rows, key=lambda row: len(row.cells))
        raise InputError(
            "Row {number} of the mapping table has more than two columns: {cells}. Put the "
            "headers “category” and “function” above the two that count.",
            number=widest.number,
            cells=" | ".join(widest.cells),
        )
    if used[0] in names.positions(titles, names.FUNCTION_COLUMNS):
        used.reverse()
    return top, _Columns(used[:1], used[1])


def _refuse_stray_cells(rows: Sequence[Row], width: int) -> None:
    for row in rows:
        if len(row.cells) > width:
            raise InputError(
                "Row {number} of the mapping table has more cells than its header: {cells}. Put "
                "quotes around a category that holds the separator, or name the extra column.",
                number=row.number,
                cells=" | ".join(row.cells),
            )


def _rule(row: Row, columns: _Columns) -> Rule | None:
    category = ";".join(filter(None, map(row.cell, columns.levels)))
    function = row.cell(columns.function)
    if columns.key is not None and (key := row.cell(columns.key)):
        category = f"{key}={category or '*'}"
    if not category and function:
        raise InputError(
            "Row {number} of the mapping table has the function “{function}” and no category. "
            "Fill it in, or delete the row.",
            number=row.number,
            function=function,
        )
    return Rule(category, function, row.number) if category else None
