"""Package exports that load on first use.

QGIS builds every form at start-up, and the forms read their defaults from the core's settings.
That must be quick and must work where scipy or shapely is missing.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from importlib import import_module


def lazy_exports(package: str, modules: Mapping[str, str]) -> Callable[[str], object]:
    """Return a module ``__getattr__`` that finds each name in the submodule it maps to."""

    def resolve(name: str) -> object:
        if name not in modules:
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        return getattr(import_module(f".{modules[name]}", package), name)

    return resolve
