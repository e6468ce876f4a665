"""The cases of polygon clustering."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from clusterscape.core.footprints import Footprints
from clusterscape.core.polygons import cluster_polygons
from clusterscape.core.polygons.neighbours import link_neighbours
from clusterscape.core.work import working

from ..case import TEMPORARY, Case, Parameters, Peer, Size, Suite
from ..files import read, town
from . import inputs, peers
from .quality import block_agreement


def _cluster(parameters: Parameters) -> Callable[[], object]:
    shapes, _ = read(parameters["INPUT"])

    def call() -> object:
        clusters = cluster_polygons(shapes)
        if "OUTLINES" not in parameters:
            return clusters
        # The report's sweep is left out: the report chooses its thresholds, not the core.
        return clusters.levels(), clusters.outlines(), clusters.graph, clusters.graph_lines()

    return call


def _link(parameters: Parameters) -> Callable[[], object]:
    shapes, _ = read(parameters["INPUT"])

    def call() -> object:
        with working(None, None) as work:
            return link_neighbours(Footprints.of(shapes), work)

    return call


def _case(name: str, size: Size, layer: Callable[[], str], ten_times: str | None = None) -> Case:
    return Case(
        name=f"polygons/{name}",
        size=size,
        algorithm="clusterscape:clusterpolygons",
        parameters=lambda: {"INPUT": layer(), "OUTPUT": TEMPORARY},
        warm_up=lambda: {"INPUT": inputs.tiny(), "OUTPUT": TEMPORARY},
        core=_cluster,
        optional_outputs={
            "ADD_LEVELS": True,
            **dict.fromkeys(["OUTLINES", "GRAPH", "REPORT"], TEMPORARY),
        },
        peers=[Peer("QGIS buffer + join", peers.buffer_and_join, "qgis")],
        ten_times=ten_times,
    )


SUITE = Suite(
    cases=[
        _case("finland", "sample", inputs.finland),
        _case("new_york", "city", partial(town, "new_york")),
        _case("new_york_x10", "ten-times", inputs.new_york_x10, ten_times="polygons/new_york"),
        _case("geneva_tiled", "city", inputs.geneva_tiled),
        _case("voronoi", "city", inputs.voronoi),
        _case("ragged", "city", inputs.ragged),
        _case("giant_cluster", "city", inputs.giant_cluster),
        replace(
            _case("geneva_graph", "city", partial(town, "geneva")),
            algorithm=None,
            core=_link,
            optional_outputs={},
            peers=[Peer("momepy + libpysal", peers.tessellation_contiguity, "venv")],
        ),
    ],
    quality={"polygons/quality": block_agreement},
)
