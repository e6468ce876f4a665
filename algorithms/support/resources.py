"""The files that ship with the plugin."""

from __future__ import annotations

from pathlib import Path

from qgis.PyQt.QtGui import QIcon

RESOURCES = Path(__file__).parents[2] / "resources"


def plugin_icon() -> QIcon:
    """Return the icon, by path, since Qt 6 has no resource compiler for Python."""
    return QIcon(str(RESOURCES / "icon.svg"))
