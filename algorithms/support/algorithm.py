"""The base class of every entry in the Toolbox."""

from __future__ import annotations

import gc
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, ClassVar

from qgis.core import (
    QgsProcessingAlgorithm,
    QgsProcessingContext,
    QgsProcessingException,
    QgsProcessingFeedback,
    QgsProcessingOutputDefinition,
    QgsProcessingOutputHtml,
)
from qgis.PyQt.QtGui import QIcon

from ...core.errors import InputError
from .declaration import Declaration
from .form import Entry
from .job import CancelledError, Job
from .overwriting import refuse_overwriting
from .packages import FOR_ANALYSIS, FOR_REPORTS, installation_advice
from .resources import plugin_icon
from .stored_styles import remove_stale_styles


@dataclass(frozen=True, kw_only=True)
class Description:
    """How an algorithm appears in the Toolbox. All but the two ids are translated."""

    name: str
    title: str
    group_id: str
    group: str
    help: str
    tags: str
    """Search words, separated by commas."""


class Described:
    """Answers Processing's questions about an algorithm or a model from its `Description`."""

    def describe(self) -> Description:
        """Return the names and the help."""
        raise NotImplementedError

    def name(self) -> str:
        return self.describe().name

    def displayName(self) -> str:
        return self.describe().title

    def groupId(self) -> str:
        return self.describe().group_id

    def group(self) -> str:
        return self.describe().group

    def shortHelpString(self) -> str:
        return self.describe().help

    def tags(self) -> list[str]:
        return [tag.strip() for tag in self.describe().tags.split(",")]

    def icon(self) -> QIcon:
        return plugin_icon()

    def canExecute(self) -> tuple[bool, str]:
        advice = installation_advice(FOR_ANALYSIS)
        return not advice, advice


class Algorithm(Described, QgsProcessingAlgorithm):
    """Subclasses give `describe`, `form` and `execute`. The state of a run is in its `Job`."""

    sinks: ClassVar[Mapping[str, Declaration]] = {}
    """What each sink will hold, for the later steps of a model."""

    def form(self) -> list[Entry]:
        """Return the parameters, destinations and outputs, in the dialog's order."""
        raise NotImplementedError

    def execute(self, job: Job) -> dict[str, object]:
        """Do the work, on a worker thread, and return the number and text outputs.

        Destinations that were written join the results by themselves. Raise `InputError` for
        anything that the user can mend.
        """
        raise NotImplementedError

    # The rest is what Processing calls.

    def createInstance(self) -> Algorithm:
        return type(self)()

    def initAlgorithm(self, configuration: dict[str, Any] | None = None) -> None:  # noqa: ARG002
        for entry in self.form():
            if isinstance(entry, QgsProcessingOutputDefinition):
                self.addOutput(entry)
            else:
                self.addParameter(entry)

    def sinkProperties(
        self,
        sink: str,
        _parameters: dict[str, Any],
        _context: QgsProcessingContext,
        sources: Mapping[str, QgsProcessingAlgorithm.VectorProperties],
    ) -> QgsProcessingAlgorithm.VectorProperties:
        if sink not in self.sinks:
            return QgsProcessingAlgorithm.VectorProperties()
        return self.sinks[sink].properties(sources)

    def processAlgorithm(
        self,
        parameters: dict[str, Any],
        context: QgsProcessingContext,
        feedback: QgsProcessingFeedback | None,
    ) -> dict[str, object]:
        job = Job(self, parameters, context, feedback or QgsProcessingFeedback())
        # Only dialogs and qgis_process ask canExecute; processing.run does not.
        if advice := installation_advice(self._packages(job)):
            raise QgsProcessingException(advice)
        try:
            refuse_overwriting(job)
            with _collector_paused():
                values = self.execute(job)
        except CancelledError:
            return {}
        except InputError as error:
            raise QgsProcessingException(job.explain(error)) from None
        finally:
            remove_stale_styles(job)
        job.feedback.setProgress(100)
        return {**job.written, **values}

    def _packages(self, job: Job) -> dict[str, str]:
        wants_report = any(
            isinstance(output, QgsProcessingOutputHtml) and job.wants(output.name())
            for output in self.outputDefinitions()
        )
        return FOR_ANALYSIS | FOR_REPORTS if wants_report else FOR_ANALYSIS


@contextmanager
def _collector_paused() -> Iterator[None]:
    """Keep Python from searching a run's features for cycles, of which they have none.

    That took a quarter of a run, and seconds at a time with a million features.
    """
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()
