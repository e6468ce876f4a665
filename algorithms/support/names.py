"""Fields whose values name something, such as a group or a class."""

from __future__ import annotations

from typing import TYPE_CHECKING

from qgis.PyQt.QtCore import QDate, QDateTime, Qt, QTime

if TYPE_CHECKING:
    from . import Rows

_PLAIN = {int, float, str, bool, type(None)}


def read_names(rows: Rows, field: str) -> list[object]:
    """Return a field's numbers and texts, with dates and lists as text, and None for NULL."""
    return [value if type(value) in _PLAIN else _text(value) for value in rows.values(field)]


def _text(value: object) -> str:
    if isinstance(value, (QDate, QDateTime, QTime)):
        return str(value.toString(Qt.DateFormat.ISODateWithMs))
    return str(value)
