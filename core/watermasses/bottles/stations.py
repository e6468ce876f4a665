"""Ocean Data View gives a station's metadata on its first row only."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from .body import Body
from .cells import Cells
from .header import ODV, Header

_KEY_ROLES = {"station", "stamp", "date"}
_POSITION_ROLES = {"latitude", "longitude"}


@dataclass(frozen=True)
class Stations:
    """The columns that describe stations, and the first row of each row's station."""

    columns: frozenset[int]
    first_row: NDArray[np.intp]

    def filled(self, column: int, cells: Cells) -> Cells:
        """Return the cells with a station's metadata repeated on its later rows."""
        if column not in self.columns:
            return cells
        codes = np.where(cells.blank(), cells.codes[self.first_row], cells.codes)
        return replace(cells, codes=codes)


def find_stations(header: Header, body: Body, on_column: Callable[[], object]) -> Stations:
    """Find where stations start. In other formats, every row stands alone."""
    rows = np.arange(len(body.lines))
    if header.file_format != ODV:
        return Stations(frozenset(), rows)
    starts = rows == 0
    columns = set()
    for column, label in enumerate(body.labels):
        if label.role in _KEY_ROLES | _POSITION_ROLES:
            cells = body.cells(column)
            given = np.flatnonzero(~cells.blank())
            # A new name starts a station even with no position, which it must not inherit.
            changed = np.diff(cells.codes[given], prepend=-1) != 0
            starts[given if label.role in _POSITION_ROLES else given[changed]] = True
            columns.add(column)
            on_column()
        elif label.of_station or label.name in header.station_columns:
            columns.add(column)
    # Undeclared metadata stands before the first variable, and is blank on later rows.
    for column, label in enumerate(body.labels):
        if column not in columns:
            is_usual = label.role or label.name.lower().startswith("bot. depth")
            if not is_usual and (starts.all() or not body.cells(column).blank()[~starts].all()):
                break
            columns.add(column)
            on_column()
    return Stations(frozenset(columns), np.maximum.accumulate(np.where(starts, rows, 0)))
