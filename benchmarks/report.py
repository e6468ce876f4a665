"""The heading of a run, and its table of timings."""

from __future__ import annotations

import os
import platform
import re
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path

import shapely
from qgis.core import Qgis

from .markdown import table
from .measuring import Row
from .peer_venv import pinned_peers

_TIMING_COLUMNS = (
    "Case", "Through", "Outputs", "Seconds", "÷ peer", "Peak MB", "Growth", "Cancel gap, s", "Note",
)  # fmt: skip
_TIMING_LEGEND = (
    "Each row is a process of its own, warmed up on a tiny input; short runs are the best of up to "
    "five. Outputs are temporary layers. The core's time leaves out reading, and qgis_process's "
    "includes its start-up. Ratios are to the case's fastest peer. Growth is against a tenth of "
    "the input. The cancel gap is the longest wait for a chance to cancel."
)


def machine() -> str:
    """Describe the hardware and the versions."""
    info = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.+)", info.read_text()) if info.exists() else None
    memory = os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES")
    versions = [
        f"QGIS {Qgis.version()}",
        f"Python {platform.python_version()}",
        *(f"{name} {version(name)}" for name in ("numpy", "scipy", "shapely")),
        f"GEOS {shapely.geos_version_string}",
    ]
    return (
        f"{model[1] if model else platform.machine()}, {os.cpu_count()} cores, "
        f"{memory / 2**30:.0f} GiB, {platform.system()}.\n"
        f"{', '.join(versions)}. Peers: {', '.join(pinned_peers())}."
    )


def timings(rows: Sequence[Row]) -> str:
    """Return the section on speed. Every ratio is between rows of this one run."""
    lines = [_timing_cells(row, rows) for row in rows]
    return f"## Speed\n\n{table(_TIMING_COLUMNS, lines)}\n\n{_TIMING_LEGEND}"


def _timing_cells(row: Row, rows: Sequence[Row]) -> list[str]:
    peers = [each for each in rows if each.is_peer and each.case is row.case]
    same_on_a_tenth = (row.case.ten_times, row.through, row.outputs)
    tenth = [
        each for each in rows if (each.case.name, each.through, each.outputs) == same_on_a_tenth
    ]
    return [
        row.case.name,
        f"peer: {row.through}" if row.is_peer else row.through,
        row.outputs,
        _number(row.figures.seconds, 2),
        _number(_ratio(row, peers), 3) if row.outputs else "",
        _number(row.figures.megabytes, 0),
        _number(_ratio(row, tenth), 1),
        _number(row.figures.cancel_gap, 2),
        row.figures.note,
    ]


def _ratio(row: Row, others: Sequence[Row]) -> float | None:
    times = [each.figures.seconds for each in others if each.figures.seconds]
    return row.figures.seconds / min(times) if row.figures.seconds and times else None


def _number(value: float | None, decimals: int) -> str:
    return "" if value is None else f"{value:,.{decimals}f}"
