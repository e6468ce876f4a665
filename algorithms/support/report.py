"""Reports as one HTML file that needs no other, with the same bytes for the same content."""

from __future__ import annotations

import io
import threading
import warnings
from collections.abc import Iterable, Sequence
from html import escape
from pathlib import Path
from typing import Any

import matplotlib as mpl
from matplotlib.figure import Figure
from matplotlib.text import Text

from .drafts import draft_of
from .job import Job

_STYLE = """
body { font: 15px/1.5 sans-serif; color: #222; max-width: 52em; margin: 2em auto; padding: 0 1em }
table { border-collapse: collapse; margin: 1em 0 }
th, td { border-bottom: 1px solid #ddd; padding: .25em .8em; text-align: right }
th:first-child, td:first-child { text-align: left }
figure { margin: 1em 0 }
figcaption { color: #555 }
svg { max-width: 100%; height: auto }
"""
# Text stays text, so the browser's fonts show any script. The salt fixes the ids of elements.
_SVG_SETTINGS: dict[Any, str] = {"svg.fonttype": "none", "svg.hashsalt": "clusterscape"}
_NO_METADATA = dict.fromkeys(["Creator", "Date", "Format", "Type"])
_settings_lock = threading.Lock()  # matplotlib's settings are global, and runs can overlap


class Report:
    """A page built from top to bottom. All text is plain text, never markup."""

    def __init__(self, title: str) -> None:
        self._title = title
        self._parts = [_element("h1", title)]

    def heading(self, text: str) -> None:
        """Start a section."""
        self._parts.append(_element("h2", text))

    def paragraph(self, text: str) -> None:
        """Add a paragraph."""
        self._parts.append(_element("p", text))

    def table(self, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
        """Add a table. Cells are shown as `str` gives them, so format numbers first."""
        lines = [_row("th", header), *(_row("td", row) for row in rows)]
        self._parts += ["<table>", *lines, "</table>"]

    def figure(self, figure: Figure, caption: str) -> None:
        """Add a matplotlib figure."""
        self._parts += ["<figure>", _svg(figure), _element("figcaption", caption), "</figure>"]

    def html(self) -> str:
        """Return the whole page."""
        head = f'<meta charset="utf-8">{_element("title", self._title)}<style>{_STYLE}</style>'
        body = "\n".join(self._parts)
        return f"<!DOCTYPE html>\n<html>\n<head>{head}</head>\n<body>\n{body}\n</body>\n</html>\n"

    def write(self, job: Job, name: str) -> None:
        """Save the page to a destination that the job wants."""
        path = job.file_destination(name)
        with draft_of(Path(path), job.label(name)) as draft:
            draft.write_bytes(self.html().encode())
        job.written[name] = path


def _element(tag: str, content: object) -> str:
    return f"<{tag}>{escape(str(content))}</{tag}>"


def _row(tag: str, cells: Sequence[object]) -> str:
    return f"<tr>{''.join(_element(tag, cell) for cell in cells)}</tr>"


def _svg(figure: Figure) -> str:
    _take_dollars_literally(figure)
    buffer = io.StringIO()
    with _settings_lock, mpl.rc_context(_SVG_SETTINGS), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")  # the browser draws them
        figure.savefig(buffer, format="svg", metadata=_NO_METADATA)
    document = buffer.getvalue()
    return document[document.index("<svg") :]


def _take_dollars_literally(figure: Figure) -> None:
    """Stop ``$`` from starting a formula, except in the powers of ten on a logarithmic axis."""
    powers = {
        label
        for axes in figure.axes
        for axis in (axes.xaxis, axes.yaxis)
        if axis.get_scale() != "linear"
        for label in axis.get_ticklabels(which="both")
    }
    for text in figure.findobj(Text):
        text.set_parse_math(text in powers)
