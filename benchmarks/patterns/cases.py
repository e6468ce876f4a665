"""The cases of grouping buildings, classifying their patterns, and training."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from clusterscape.core import patterns

from ..case import TEMPORARY, Case, Parameters, Peer, Size, Suite
from ..files import read
from . import inputs, peers
from .depth import depth_experiment

_CLUSTERING = Peer("clusterpolygons", peers.cluster_polygons, "qgis")
_BLOCKS = Peer("shapely + KMeans", peers.group, "venv")
_PIPELINE = Peer("shapely + KMeans + momepy + networkx + torch", peers.classify, "venv")
_ALL_OUTPUTS = {"ADD_INDICES": True, "OUTLINES": TEMPORARY, "TREES": TEMPORARY}


def _scene(parameters: Parameters) -> tuple[Any, Any, patterns.GroupSettings]:
    roads = [road for layer in parameters.get("BARRIERS", ()) for road in read(layer)[0]]
    settings = patterns.GroupSettings(target_size=parameters["TARGET_SIZE"])
    return read(parameters["INPUT"])[0], roads, settings


def _group(parameters: Parameters) -> Callable[[], object]:
    shapes, roads, settings = _scene(parameters)
    return partial(patterns.group_buildings, shapes, settings, barriers=roads)


def _classify(parameters: Parameters) -> Callable[[], object]:
    shapes, roads, settings = _scene(parameters)

    def call() -> object:
        found = patterns.classify_patterns(shapes, barriers=roads, grouping=settings)
        if "OUTLINES" not in parameters:
            return found.pattern
        return found.pattern, found.indices(), found.outlines(), found.tree_lines()

    return call


def _train(parameters: Parameters) -> Callable[[], object]:
    shapes, fields = read(parameters["INPUT"])
    groups, labels = (fields[parameters[name]] for name in ("GROUP_FIELD", "LABEL_FIELD"))
    settings = patterns.TrainingSettings(epochs=parameters.get("EPOCHS"))
    return partial(patterns.train_patterns, shapes, groups, labels, settings)


def _parameters(scene: Callable[[], Parameters]) -> Parameters:
    return {"TARGET_SIZE": patterns.GroupSettings().target_size, **scene(), "OUTPUT": TEMPORARY}


def _cases(scene: Callable[[], Parameters], size: Size) -> list[Case]:
    def case(verb: str, algorithm: str, rivals: Sequence[Peer], **more: Any) -> Case:  # noqa: ANN401
        large = size == "ten-times"
        return Case(
            name=f"patterns/{verb}_{scene.__name__}",
            size=size,
            algorithm=f"clusterscape:{algorithm}",
            parameters=partial(_parameters, scene),
            warm_up=partial(_parameters, inputs.finland),
            peers=() if large else rivals,
            ten_times=f"patterns/{verb}_new_york" if large else None,
            **more,
        )

    return [
        case("group", "groupbuildings", [_BLOCKS], core=_group),
        case(
            "classify",
            "classifypatterns",
            [_CLUSTERING, _PIPELINE],
            core=_classify,
            optional_outputs=_ALL_OUTPUTS,
        ),
    ]


SUITE = Suite(
    cases=[
        *_cases(inputs.finland, "sample"),
        *_cases(inputs.new_york, "city"),
        *_cases(inputs.new_york_x10, "ten-times"),
        *_cases(inputs.giant_group, "city"),
        Case(
            name="patterns/train",
            size="city",
            algorithm="clusterscape:trainpatterns",
            parameters=lambda: {**inputs.labelled(), "OUTPUT": TEMPORARY},
            warm_up=lambda: {**inputs.labelled(), "EPOCHS": 1, "OUTPUT": TEMPORARY},
            core=_train,
            optional_outputs={"REPORT": TEMPORARY},
        ),
    ],
    on_request={"patterns/depth": depth_experiment},
)
