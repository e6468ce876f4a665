"""The one way from an English string to the user's language."""

from __future__ import annotations

import json
from functools import cache

from qgis.core import QgsApplication

from .resources import RESOURCES

# QGIS names a language in one way when the user chose it, and in another when the system did.
_FILES = dict.fromkeys(["zh", "zh_CN", "zh-Hans", "zh_Hans"], "zh_CN.json")


def tr(text: str) -> str:
    """Translate a string. Fill in its ``{placeholders}`` afterwards."""
    return catalogue().get(text, text)


@cache
def catalogue() -> dict[str, str]:
    """Return the translations for QGIS's language, which changes only with a restart."""
    name = _FILES.get(QgsApplication.locale())
    return json.loads((RESOURCES / "translations" / name).read_bytes()) if name else {}
