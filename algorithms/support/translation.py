"""The one way from an English string to the user's language."""

from __future__ import annotations

from qgis.PyQt.QtCore import QCoreApplication


def tr(text: str) -> str:
    """Translate a string. Fill in its ``{placeholders}`` afterwards."""
    return str(QCoreApplication.translate("Clusterscape", text))
