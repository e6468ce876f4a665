"""Bottle and CTD casts out of WHP-Exchange, Ocean Data View and plain CSV files."""

from typing import TYPE_CHECKING

from ...lazy import lazy_exports
from .settings import BottleSettings

if TYPE_CHECKING:
    from .read import read_bottles
    from .result import Bottles
else:
    __getattr__ = lazy_exports(__name__, {"Bottles": "result", "read_bottles": "read"})

__all__ = ["BottleSettings", "Bottles", "read_bottles"]
