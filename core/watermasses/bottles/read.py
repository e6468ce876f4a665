"""From a file to its bottles."""

from __future__ import annotations

import re
from pathlib import Path
from typing import Any

from numpy.typing import NDArray

from ...errors import InputError
from ...tables import open_text, short_lines
from ...work import Progress, Work
from . import positions, values
from .body import Body, read_body
from .cells import Cells
from .flags import Flag, find_flags, verdicts
from .header import EXCHANGE, Header, read_header, refuse_binary
from .labels import Label, unique_names
from .result import Bottles
from .screening import screen
from .settings import BottleSettings
from .stations import find_stations
from .timing import read_timing

_TIME_FIELD = "DATETIME"
_POSITION = ("longitude", "latitude")
_WHOLE_ROLES = {"station", "identifier", "flag", "year", "month", "day", "hour", "minute"}
# ODV labels these columns by their format, which makes no name.
_FORMAT_LABEL = re.compile(r"yyyy.*|hh:?mm.*|\w+/\w+/\w+", re.IGNORECASE)


def read_bottles(
    path: str | Path, settings: BottleSettings | None = None, *, progress: Progress | None = None
) -> Bottles:
    """Read a WHP-Exchange bottle or CTD file, an ODV spreadsheet, or a CSV with positions."""
    work = Work(progress=progress)
    with open_text(path) as file:
        refuse_binary(path)
        size = max(Path(path).stat().st_size, 1)
        lines = short_lines(file)
        header = read_header(lines)
        body = read_body(lines, header, lambda: work.report(0.4 * file.buffer.tell() / size))
    return _interpret(header, body, settings or BottleSettings(), work.part(0.4, 1))


def _interpret(header: Header, body: Body, settings: BottleSettings, work: Work) -> Bottles:
    labels = body.labels
    roles = {label.role: index for index, label in reversed(list(enumerate(labels)))}
    stations = find_stations(header, body, lambda: work.report(0))

    def cells_of(index: int) -> Cells:
        return stations.filled(index, body.cells(index))

    coordinates = {roles[role]: cells_of(roles[role]) for role in _POSITION}
    marks = positions.decimal_marks(list(coordinates.values()), header)
    spelling = values.Spelling(marks, frozenset(header.missing))
    is_exchange = header.file_format == EXCHANGE
    timing = read_timing(
        roles, cells_of, spelling, order=settings.date_order, is_exchange=is_exchange
    )
    flags = find_flags(labels, header)

    warnings = []
    if is_exchange and not body.ended:
        warnings.append(InputError("The file has no END_DATA line, so it may be cut short."))
    columns: dict[int, NDArray[Any]] = dict(timing.columns)
    measured, judgements = {}, []
    for index, label in enumerate(labels):
        work.report(index / len(labels))
        if index in coordinates:
            measured[index] = positions.degrees(coordinates.pop(index), label.role, spelling)
        elif index not in columns:
            cells = cells_of(index)
            if index in flags:
                judgements.append((flags[index], verdicts(cells, flags[index], spelling, warnings)))
            if label.role in _WHOLE_ROLES:
                columns[index] = values.identifiers(cells, spelling)
            elif label.name or any(cells.texts):
                measured[index] = values.measurements(cells, spelling, warnings)
    of_samples = {index for index in measured if not labels[index].role} - stations.columns
    tally = screen(measured, judgements, of_samples=of_samples, discard=settings.discard)
    columns |= measured

    names = unique_names(_name(label, index, flags) for index, label in enumerate(labels))
    named = {names[index]: columns[index] for index in sorted(columns)}
    if timing.moment is not None:
        # A column of that name is the one that the time was read from.
        own = next((name for name in named if name.upper() == _TIME_FIELD), _TIME_FIELD)
        named[own] = timing.moment
    longitude, latitude = positions.points(
        *((labels[roles[role]], columns[roles[role]]) for role in _POSITION)
    )
    return Bottles(
        file_format=header.file_format,
        columns=named,
        units={names[index]: labels[index].unit for index in measured if labels[index].unit},
        longitude=longitude,
        latitude=latitude,
        discarded={names[index]: count for index, count in tally.discarded.items()},
        questionable={names[index]: count for index, count in tally.questionable.items()},
        warnings=warnings,
    )


def _name(label: Label, index: int, flags: dict[int, Flag]) -> str:
    if index in flags:
        return flags[index].name
    if label.role in {"stamp", "date", "time"} and _FORMAT_LABEL.fullmatch(label.name):
        return _TIME_FIELD if label.role == "stamp" else label.role.upper()
    return label.name or f"COLUMN_{index + 1}"
