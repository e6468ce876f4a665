"""Single and mixed functional zones along streets.

After "An Ordered Semantic Clustering Algorithm Supporting Urban Block Knowledge Graph".
"""

from typing import TYPE_CHECKING

from ...lazy import lazy_exports
from .settings import ZoneSettings

if TYPE_CHECKING:
    from .result import StreetZones
    from .zone import zone_streets
else:
    __getattr__ = lazy_exports(__name__, {"StreetZones": "result", "zone_streets": "zone"})

__all__ = ["StreetZones", "ZoneSettings", "zone_streets"]
