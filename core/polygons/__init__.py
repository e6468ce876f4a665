"""Polygon clusters by multilevel graph partition.

After "Polygonal Clustering Analysis Using Multilevel Graph-Partition".
"""

from typing import TYPE_CHECKING

from ..lazy import lazy_exports
from .settings import PolygonSettings

if TYPE_CHECKING:
    from .cluster import cluster_polygons
    from .result import PolygonClusters
else:
    __getattr__ = lazy_exports(
        __name__, {"cluster_polygons": "cluster", "PolygonClusters": "result"}
    )

__all__ = ["PolygonClusters", "PolygonSettings", "cluster_polygons"]
