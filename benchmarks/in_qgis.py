"""The interfaces inside QGIS: `processing.run`, and a model of one step."""

from __future__ import annotations

from collections.abc import Callable
from itertools import pairwise
from time import perf_counter

from qgis import processing
from qgis.core import (
    QgsProcessingFeedback,
    QgsProcessingModelAlgorithm,
    QgsProcessingModelChildAlgorithm,
    QgsProcessingModelChildParameterSource,
    QgsProcessingModelOutput,
)

from .case import Parameters
from .worker import CancelGap


class _Watch(QgsProcessingFeedback):
    """Notes each time that the algorithm asks whether to stop."""

    def __init__(self) -> None:
        super().__init__()
        self.moments = [perf_counter()]

    def isCanceled(self) -> bool:  # noqa: N802
        self.moments.append(perf_counter())
        return False


def processing_run(algorithm: str, parameters: Parameters) -> Callable[[], CancelGap]:
    """Prepare a `processing.run`."""
    return watched(lambda feedback: processing.run(algorithm, dict(parameters), feedback=feedback))


def watched(run: Callable[[QgsProcessingFeedback], object]) -> Callable[[], CancelGap]:
    """Prepare a call that takes a feedback, watched from its start to its return."""

    def call() -> CancelGap:
        watch = _Watch()
        run(watch)
        moments = [*watch.moments, perf_counter()]
        return CancelGap(max(later - earlier for earlier, later in pairwise(moments)))

    return call


def model_run(algorithm: str, parameters: Parameters) -> Callable[[], object]:
    """Prepare a model whose one step is the algorithm, and whose outputs are those asked for."""
    step = QgsProcessingModelChildAlgorithm(algorithm)
    step.setChildId("step")
    outputs = {}
    for name, value in parameters.items():
        if step.algorithm().parameterDefinition(name).isDestination():
            outputs[name] = QgsProcessingModelOutput(name, description=name)
            outputs[name].setChildOutputName(name)
        else:
            source = QgsProcessingModelChildParameterSource.fromStaticValue(value)
            step.addParameterSources(name, [source])
    step.setModelOutputs(outputs)
    model = QgsProcessingModelAlgorithm("benchmark")
    model.addChildAlgorithm(step)
    model.updateDestinationParameters()
    destinations = {
        each.name(): parameters[each.description()]
        for each in model.destinationParameterDefinitions()
    }
    return lambda: processing.run(model, dict(destinations))
