"""Writes ``resources/models`` from the algorithms' own forms. Run it after changing a form."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from importlib import import_module
from pathlib import Path
from xml.etree import ElementTree as ET

from qgis.core import (
    QgsProcessingModelAlgorithm,
    QgsProcessingModelChildAlgorithm,
    QgsProcessingModelChildParameterSource,
    QgsProcessingModelOutput,
    QgsProcessingModelParameter,
    QgsProcessingParameterDefinition,
    QgsProcessingParameterField,
)
from qgis.PyQt.QtCore import QPointF

from .checkout import ROOT
from .headless import headless_qgis

_Source = QgsProcessingModelChildParameterSource
_ROW = 60  # pixels in the designer


@dataclass(frozen=True)
class Step:
    """One algorithm in a model."""

    algorithm: str
    asks: Mapping[str, str]
    """For each parameter that the user sets, its name in the model."""
    takes: Mapping[str, tuple[str, str]] = field(default_factory=dict)
    """For each parameter that an earlier step sets, that step and its output."""
    gives: Iterable[str] = ()
    """The destinations that are results of the model."""


def _same(names: str) -> dict[str, str]:
    return {name: name for name in names.split()}


_GRID = _same("K DEPTH_TO LEVEL TIME_START TIME_END USE_MASK SIGMA INFLUENCE MIXING_MASSES")
_DATA = _same("INPUT RASTERS VARIABLES DEPTH EXTENT")
MODELS = {
    "buildingstopatterns": [
        Step("clusterpolygons", _same("INPUT BARRIERS PHI MIN_SIZE MAX_SIZE")),
        Step(
            "classifypatterns",
            _same("MODEL MIN_PROBABILITY"),
            {
                "INPUT": ("clusterpolygons", "OUTPUT"),
                "GROUP_FIELD": ("clusterpolygons", "CLUSTER_FIELD"),
            },
            ["OUTPUT", "OUTLINES"],
        ),
    ],
    "roadstozones": [
        Step("buildstreets", {"INPUT": "ROADS"} | _same("NAME_FIELD CLASS_FIELD")),
        Step("classifypois", {"INPUT": "POIS"} | _same("PRESET CATEGORY_FIELD MAPPING")),
        Step(
            "zonestreets",
            _same("BUFFER BALANCE THETA ALPHA BETA K UNIT_LENGTH METHOD"),
            {
                "STREETS": ("buildstreets", "OUTPUT"),
                "POIS": ("classifypois", "OUTPUT"),
                "FUNCTION_FIELD": ("classifypois", "FUNCTION_FIELD"),
            },
            ["OUTPUT", "REPORT"],
        ),
    ],
    "eventtomasses": [
        Step("optimizemixing", _DATA | _same("EVENT_START EVENT_END") | _GRID, gives=["REPORT"]),
        Step(
            "watermassesgrid",
            _DATA | _GRID,
            {"ALPHA": ("optimizemixing", "BEST_ALPHA"), "BETA": ("optimizemixing", "BEST_BETA")},
            ["OUTPUT", "MIXING", "AREAS"],
        ),
    ],
}


def write_models(folder: Path) -> None:
    """Write every model into a folder. QGIS must be running, with the plugin."""
    for about in import_module("clusterscape.algorithms.models").model_descriptions():
        model = QgsProcessingModelAlgorithm(about.title, "Clusterscape")
        for place, step in enumerate(MODELS[about.name]):
            _add_step(model, step, place)
        model.updateDestinationParameters()
        model.setParameterOrder(
            list(dict.fromkeys(name for step in MODELS[about.name] for name in step.asks.values()))
        )
        helps = {each.name(): each.help() for each in model.parameterDefinitions()}
        model.setHelpContent(helps | {"ALG_DESC": about.help})
        path = folder / f"{about.name}.model3"
        model.toFile(str(path))
        # Qt writes attributes in a random order.
        text = ET.canonicalize(from_file=path).replace("></Option>", "/>")
        path.write_bytes(f"<!DOCTYPE model>\n{text}\n".encode())


def _add_step(model: QgsProcessingModelAlgorithm, step: Step, place: int) -> None:
    child = QgsProcessingModelChildAlgorithm(f"clusterscape:{step.algorithm}")
    algorithm = child.algorithm()
    child.setChildId(step.algorithm)
    child.setDescription(algorithm.displayName())
    # Inputs stand in a column on the left, and each step beside those that it adds.
    centre = QPointF(520 + 160 * place, _ROW * (len(model.parameterComponents()) + 2 + place))
    child.setPosition(centre)
    for own_name, name in step.asks.items():
        if model.parameterDefinition(name) is None:
            _add_input(model, algorithm.parameterDefinition(own_name).clone(), step)
        child.addParameterSources(own_name, [_Source.fromModelParameter(name)])
    for own_name, origin in step.takes.items():
        child.addParameterSources(own_name, [_Source.fromChildOutput(*origin)])
    outputs = {}
    for row, own_name in enumerate(step.gives, 1):
        label = algorithm.parameterDefinition(own_name).description()
        outputs[label] = output = QgsProcessingModelOutput(label, label)
        output.setChildId(step.algorithm)
        output.setChildOutputName(own_name)
        output.setPosition(centre + QPointF(300, _ROW * row))
    child.setModelOutputs(outputs)
    model.addChildAlgorithm(child)


def _add_input(
    model: QgsProcessingModelAlgorithm, definition: QgsProcessingParameterDefinition, step: Step
) -> None:
    definition.setName(step.asks[definition.name()])
    if isinstance(definition, QgsProcessingParameterField):
        definition.setParentLayerParameterName(step.asks[definition.parentLayerParameterName()])
    component = QgsProcessingModelParameter(definition.name())
    component.setPosition(QPointF(140, _ROW * (len(model.parameterComponents()) + 1)))
    model.addModelParameter(definition, component)


if __name__ == "__main__":
    with headless_qgis():
        write_models(ROOT / "resources" / "models")
