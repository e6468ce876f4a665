"""The cases of the three street algorithms."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial

from clusterscape.core.streets.functions import classify_pois
from clusterscape.core.streets.roads import build_streets
from clusterscape.core.streets.zones import zone_streets

from ..case import TEMPORARY, Case, Parameters, Peer, Prepare, Size, Suite
from ..files import read, town
from . import inputs, peers
from .chain import raw_to_zones
from .quality import planted_accuracy

_COPY = Peer("native:savefeatures", peers.copy_layers, "qgis")
_KERNEL_CPD = Peer("geopandas + KernelCPD", peers.join_and_segment, "venv")


def _build(parameters: Parameters) -> Callable[[], object]:
    ways, fields = read(parameters["INPUT"])
    names, classes, one_way = (fields.get(field) for field in ("name", "highway", "oneway"))
    return lambda: build_streets(ways, names=names, classes=classes, one_way=one_way)


def _classify(parameters: Parameters) -> Callable[[], object]:
    return partial(classify_pois, read(parameters["INPUT"])[1])


def _zone(parameters: Parameters) -> Callable[[], object]:
    streets, _ = read(parameters["STREETS"])
    pois, fields = read(parameters["POIS"])

    def call() -> object:
        zones = zone_streets(streets, pois, fields["FUNCTION"])
        units = zones.units()[0].lines() if "UNITS" in parameters else None
        return zones.label, zones.lines(), units

    return call


def _preparing(name: str, layer: str, core: Prepare, ten_times: Callable[[], str]) -> list[Case]:
    sample = partial(inputs.helsinki, layer)

    def case(place: str, size: Size, source: Callable[[], str]) -> Case:
        return Case(
            name=f"streets/{name}_{place}",
            size=size,
            algorithm=f"clusterscape:{name}",
            parameters=lambda: {"INPUT": source(), "OUTPUT": TEMPORARY},
            warm_up=lambda: {"INPUT": sample(), "OUTPUT": TEMPORARY},
            core=core,
            peers=[_COPY],
            ten_times=f"streets/{name}_geneva" if size == "ten-times" else None,
        )

    return [
        case("helsinki", "sample", sample),
        case("geneva", "city", partial(town, "geneva", layer)),
        case("geneva_x10", "ten-times", ten_times),
    ]


def _zoning(
    name: str, scene: inputs.Scene, *, tenth: str | None = None, rivals: Sequence[Peer] = ()
) -> Case:
    def parameters(streets: Callable[[], str], pois: Callable[[], str]) -> Parameters:
        layers = {"STREETS": streets(), "POIS": pois(), "OUTPUT": TEMPORARY}
        return layers | {"FUNCTION_FIELD": "FUNCTION"}

    return Case(
        name=f"streets/{name}",
        size="ten-times" if tenth else "city",
        algorithm="clusterscape:zonestreets",
        parameters=partial(parameters, *scene),
        warm_up=partial(parameters, *inputs.TINY),
        core=_zone,
        optional_outputs=dict.fromkeys(["UNITS", "ZONED_POIS", "REPORT"], TEMPORARY),
        peers=rivals,
        ten_times=f"streets/{tenth}" if tenth else None,
    )


SUITE = Suite(
    cases=[
        Case(
            name="streets/chain_geneva",
            size="city",
            algorithm=None,
            parameters=lambda: {"ROADS": town("geneva", "roads"), "POIS": town("geneva", "pois")},
            warm_up=lambda: {"ROADS": inputs.helsinki("roads"), "POIS": inputs.helsinki("pois")},
            chain=raw_to_zones,
            peers=[_COPY],
        ),
        *_preparing("buildstreets", "roads", _build, inputs.geneva_roads_x10),
        *_preparing("classifypois", "pois", _classify, inputs.geneva_pois_x10),
        _zoning("pois_100k", inputs.POIS_100K, rivals=[_KERNEL_CPD]),
        _zoning("pois_1m", inputs.POIS_1M, tenth="pois_100k", rivals=[_KERNEL_CPD]),
        _zoning("units_10k", inputs.UNITS_10K),
        _zoning("units_100k", inputs.UNITS_100K, tenth="units_10k"),
    ],
    quality={"streets/quality": planted_accuracy},
)
