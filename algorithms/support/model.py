"""A model from ``resources/models`` as an entry in the Toolbox."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from qgis.core import (
    QgsProcessingContext,
    QgsProcessingException,
    QgsProcessingFeedback,
    QgsProcessingModelAlgorithm,
)

from ...core.errors import InputError
from .algorithm import Described, Description
from .job import Job
from .overwriting import refuse_overwriting
from .resources import RESOURCES
from .translation import tr


def model_path(name: str) -> Path:
    """Return the file of a ready model."""
    return RESOURCES / "models" / f"{name}.model3"


class ReadyModel(Described, QgsProcessingModelAlgorithm):
    """Gives a model file a short id and the user's language. Its steps must be registered first."""

    def __init__(self, description: Description) -> None:
        super().__init__()
        self._description = description
        self.fromFile(str(model_path(description.name)))
        # The file's texts are copies of the algorithms' own, so they have translations.
        for parameter in self.parameterDefinitions():
            parameter.setDescription(tr(parameter.description()))
            parameter.setHelp(tr(parameter.help()))
        for output in self.outputDefinitions():
            output.setDescription(tr(output.description()))
        # Help with its defaults filled in is in no catalogue, so it comes from the step's form.
        for step in self.childAlgorithms().values():
            for name, (source, *_) in step.parameterSources().items():
                if parameter := self.parameterDefinition(source.parameterName()):
                    parameter.setHelp(step.algorithm().parameterDefinition(name).help())

    def describe(self) -> Description:
        return self._description

    def shortHelpString(self) -> str:
        advice = tr("To change the steps, open this file in the Model Designer and save a copy:")
        return f"{self._description.help}\n\n{advice} {model_path(self.name())}"

    def createInstance(self) -> ReadyModel:
        return ReadyModel(self._description)

    def processAlgorithm(
        self,
        parameters: dict[str, Any],
        context: QgsProcessingContext,
        feedback: QgsProcessingFeedback | None,
    ) -> dict[str, object]:
        # The last step does not know the model's inputs, so it would write over them.
        job = Job(self, parameters, context, feedback or QgsProcessingFeedback())
        try:
            refuse_overwriting(job)
        except InputError as error:
            raise QgsProcessingException(job.explain(error)) from None
        return dict(super().processAlgorithm(parameters, context, job.feedback))

    def postProcessAlgorithm(
        self, context: QgsProcessingContext, _feedback: QgsProcessingFeedback | None
    ) -> dict[str, object]:
        # A model names its layers from its file, which is in English.
        for layer in context.layersToLoadOnCompletion():
            details = context.layerToLoadOnCompletionDetails(layer)
            details.name = tr(details.name)
        return {}  # keeps the results of the run
