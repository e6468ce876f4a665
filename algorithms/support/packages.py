"""The Python packages that a run needs, and what to tell a user who lacks one."""

from __future__ import annotations

import re
from collections.abc import Mapping
from importlib import import_module

from .translation import tr

FOR_ANALYSIS = {"numpy": "1.26", "scipy": "1.11", "shapely": "2.0"}
FOR_REPORTS = {"matplotlib": "3.7"}


def installation_advice(lowest_versions: Mapping[str, str]) -> str:
    """Say which packages to install, or nothing if all are there. This imports them."""
    lacking = [
        f"{name}>={lowest}"
        for name, lowest in lowest_versions.items()
        if _installed_version(name) < _numbers(lowest)
    ]
    if not lacking:
        return ""
    return tr(
        "Clusterscape needs Python packages that are missing or too old in this QGIS: {packages}. "
        "Install them with the OSGeo4W installer on Windows, or with the package manager that "
        "installed QGIS, then restart QGIS."
    ).format(packages=", ".join(lacking))


def _installed_version(name: str) -> tuple[int, ...]:
    try:
        return _numbers(import_module(name).__version__)
    except (ImportError, OSError):  # OSError: a native library that does not load
        return ()


def _numbers(version: str) -> tuple[int, ...]:
    return tuple(int(number) for number in re.findall(r"\d+", version)[:2])
