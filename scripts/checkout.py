"""Makes this checkout importable as ``clusterscape``, whatever its folder is called."""

from __future__ import annotations

import sys
from importlib.machinery import SourceFileLoader
from importlib.util import module_from_spec, spec_from_loader
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]


def import_checkout() -> None:
    """Register the package. This needs no QGIS, and a second call does nothing."""
    if "clusterscape" in sys.modules:
        return
    loader = SourceFileLoader("clusterscape", str(ROOT / "__init__.py"))
    package = module_from_spec(spec_from_loader(loader.name, loader))  # type: ignore[arg-type]
    sys.modules[loader.name] = package
    loader.exec_module(package)
