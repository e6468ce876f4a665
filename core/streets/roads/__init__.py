"""Long streets from the short ways of a road layer."""

from typing import TYPE_CHECKING

from ...lazy import lazy_exports
from .settings import StreetSettings

if TYPE_CHECKING:
    from .build import build_streets
    from .result import Streets
else:
    __getattr__ = lazy_exports(__name__, {"build_streets": "build", "Streets": "result"})

__all__ = ["StreetSettings", "Streets", "build_streets"]
