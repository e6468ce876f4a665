"""What users do without the plugin. The peers run in different places, so each imports its own."""

# ruff: noqa: PLC0415

from __future__ import annotations

from collections.abc import Callable

from ..case import TEMPORARY, Parameters


def buffer_and_join(parameters: Parameters) -> Callable[[], object]:
    """Prepare QGIS's own way: buffer by 6 m, dissolve, and join the parts to the polygons."""
    from qgis import processing

    def call() -> object:
        layers = {"INPUT": parameters["INPUT"], "OUTPUT": TEMPORARY}
        buffer = {"DISTANCE": 6, "DISSOLVE": True, "SEPARATE_DISJOINT": True}
        parts = processing.run("native:buffer", layers | buffer)["OUTPUT"]
        processing.run("native:createspatialindex", {"INPUT": parts})
        join = {"JOIN": parts, "PREDICATE": [0], "METHOD": 1}  # the first part that intersects
        return processing.run("native:joinattributesbylocation", layers | join)

    return call


def tessellation_contiguity(parameters: Parameters) -> Callable[[], object]:
    """Prepare momepy's neighbours: the polygons whose morphological cells touch."""
    import geopandas  # type: ignore[import-untyped]
    import momepy  # type: ignore[import-not-found]
    from libpysal.graph import Graph  # type: ignore[import-not-found]

    path, layer = parameters["INPUT"].split("|layername=")
    buildings = geopandas.read_file(path, layer=layer)
    return lambda: Graph.build_contiguity(momepy.morphological_tessellation(buildings, segment=2))
