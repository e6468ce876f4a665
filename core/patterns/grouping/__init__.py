"""Building groups: barriers cut the area into blocks, and k-means splits each block."""

from typing import TYPE_CHECKING

from ...lazy import lazy_exports
from .settings import GroupSettings

if TYPE_CHECKING:
    from .group import group_buildings
    from .result import BuildingGroups
else:
    __getattr__ = lazy_exports(__name__, {"group_buildings": "group", "BuildingGroups": "result"})

__all__ = ["BuildingGroups", "GroupSettings", "group_buildings"]
