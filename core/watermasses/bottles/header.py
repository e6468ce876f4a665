"""Everything down to the column labels: stamp, titles, comments and a CTD cast's headers."""

from __future__ import annotations

import csv
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from ...errors import InputError
from .labels import Label, parse_label

EXCHANGE, ODV, PLAIN = "WHP-Exchange", "Ocean Data View", "CSV"

_SEPARATORS = "\t;,|"
_MOST_TITLES = 200
_LONGEST_HEADER = csv.field_size_limit()
_COMMENT = re.compile(r'[\s",;]*(//|#(?!"?[,;\t]\S))')  # "#,lat,lon" is a header
_CAST_HEADER = re.compile(r'[\s",;]*(\w+)\s*=(.*)')
_STAMP = re.compile(r'[\s",;]*(BOTTLE|CTD)"?\s*([,;\t|]|$)', re.IGNORECASE)
_ODV_LABEL = re.compile(r"qf|q[fv]:.*|yyyy-mm-dd.*|mon/day/yr|bot\. depth", re.IGNORECASE)
_ODV_VARIABLE = re.compile(r'<(Meta|Data)Variable>\s*label="+([^"]*)"(?:.*qf_schema="+(\w+))?')
_ODV_MISSING = re.compile(r"<MissingValueIndicators>(.*)</")


@dataclass
class Header:
    """What a file says of itself before its data."""

    file_format: str = PLAIN
    line: int = 0
    """The line of the labels."""
    separator: str = ","
    labels: list[Label] = field(default_factory=list)
    cast: dict[str, tuple[int, str]] = field(default_factory=dict)
    """The line and value of each header of a CTD cast."""
    comment_marks: set[str] = field(default_factory=lambda: {"//"})
    missing: set[str] = field(default_factory=set)
    """The file's own words for a missing value."""
    station_columns: set[str] = field(default_factory=set)
    flag_schemes: dict[str, str] = field(default_factory=dict)


def refuse_binary(path: str | Path) -> None:
    """Name the kinds of file that are most often mistaken for bottle text."""
    with Path(path).open("rb") as file:
        start = file.read(4)
    if start in {b"CDF\x01", b"CDF\x02", b"CDF\x05", b"\x89HDF"}:
        raise InputError(
            "“{path}” is a NetCDF or HDF file, not text. Download the casts as WHP-Exchange, or "
            "export them from Ocean Data View as a spreadsheet.",
            path=path,
        )
    if start in {b"PK\x03\x04", b"\xd0\xcf\x11\xe0"} or start.startswith(b"\x1f\x8b"):
        raise InputError(
            "“{path}” is a workbook or an archive, not text. Save it as “CSV UTF-8”, or unpack it.",
            path=path,
        )


def read_header(lines: Iterator[str]) -> Header:
    """Consume lines up to the labels, which also tell the separator."""
    header = Header()
    titles: list[str] = []
    for header.line, line in enumerate(lines, 1):
        if comment := _COMMENT.match(line):
            header.comment_marks.add(comment[1])
            _note_odv_tags(header, line)
        elif pair := _CAST_HEADER.match(line):
            header.cast[pair[1].upper()] = header.line, pair[2].strip('\n\t ",;|')
        elif _find_labels(header, line):
            return header
        elif text := line.strip("\n " + _SEPARATORS):
            if _STAMP.match(line):
                header.file_format = EXCHANGE
            titles.append(text)
            if len(titles) > _MOST_TITLES:
                break
    if not titles:
        raise InputError("The file is empty, or holds only comments.")
    raise InputError(
        "No line names both a latitude and a longitude column; the file starts with “{start}”. "
        "Name them LATITUDE and LONGITUDE, and separate columns by commas, semicolons or tabs.",
        start=titles[0][:80],
    )


def _note_odv_tags(header: Header, line: str) -> None:
    if missing := _ODV_MISSING.search(line):
        header.missing.update(missing[1].split())
        header.file_format = ODV
    elif variable := _ODV_VARIABLE.search(line):
        name = parse_label(variable[2]).name
        if variable[1] == "Meta":
            header.station_columns.add(name)
        if variable[3]:
            header.flag_schemes[name] = variable[3]
        header.file_format = ODV
    elif "ODV Spreadsheet" in line and "//" in line:
        header.file_format = ODV


def _find_labels(header: Header, line: str) -> bool:
    """Take the line as the labels, if it is that."""
    is_ctd = {"LATITUDE", "LONGITUDE"} <= header.cast.keys()
    for separator in _SEPARATORS:
        cells = next(
            csv.reader([line[:_LONGEST_HEADER]], delimiter=separator, skipinitialspace=True)
        )
        labels = [parse_label(cell) for cell in cells]
        while labels and not labels[-1].name:
            labels.pop()
        has_position = {"latitude", "longitude"} <= {label.role for label in labels}
        if has_position or (is_ctd and sum(bool(label.name) for label in labels) > 1):
            if has_position:
                header.cast.clear()
            header.cast.pop("NUMBER_HEADERS", None)
            header.separator, header.labels = separator, labels
            if header.file_format == PLAIN:
                header.file_format = _format_by_labels(labels)
            return True
    return False


def _format_by_labels(labels: list[Label]) -> str:
    names = {label.name.lower() for label in labels}
    if "expocode" in names and "stnnbr" in names:
        return EXCHANGE
    marked = any(label.of_station or _ODV_LABEL.fullmatch(label.name) for label in labels)
    return ODV if marked or {"cruise", "station", "type"} <= names else PLAIN
