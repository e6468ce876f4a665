"""One run of an algorithm: its parameter values, its progress and its log."""

from __future__ import annotations

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from qgis.core import (
    Qgis,
    QgsProcessingAlgorithm,
    QgsProcessingContext,
    QgsProcessingFeatureSourceDefinition,
    QgsProcessingFeedback,
    QgsProcessingOutputLayerDefinition,
    QgsProperty,
    QgsRectangle,
    QgsReferencedRectangle,
    QgsVariantUtils,
)
from qgis.PyQt.QtCore import QDate, QDateTime, Qt

from ...core.errors import InputError
from .translation import tr

_EXTENT_TEXT = re.compile(",".join([r" *(-?[\d.]+(?:e[+-]?\d+)?) *"] * 4) + r"(\[.+\])? *")


class CancelledError(Exception):
    """The user cancelled the run."""


class Job:
    """What `Algorithm.execute` works with."""

    def __init__(
        self,
        algorithm: QgsProcessingAlgorithm,
        parameters: dict[str, Any],
        context: QgsProcessingContext,
        feedback: QgsProcessingFeedback,
    ) -> None:
        self.algorithm = algorithm
        self.parameters = parameters
        self.context = context
        self.feedback = feedback
        self.written: dict[str, str] = {}
        """The layer id or path of each destination written so far."""
        self.styled: set[str] = set()
        """The destinations whose stored style is up to date."""
        self.feature_ids: Sequence[int] = ()
        """The id of each row of the main input, which is the first source read."""
        self._step = (0.0, 1.0)
        self._reached = 0.0

    def number(self, name: str) -> float:
        """Return the value of a number parameter."""
        return float(self.algorithm.parameterAsDouble(self.parameters, name, self.context))

    def integer(self, name: str) -> int:
        """Return the value of a whole-number parameter."""
        return int(self.algorithm.parameterAsInt(self.parameters, name, self.context))

    def optional_number(self, name: str) -> float | None:
        """Return a number, or None if it was left empty."""
        return None if self.plain_value(name) is None else self.number(name)

    def optional_integer(self, name: str) -> int | None:
        """Return a whole number, or None if it was left empty."""
        return None if self.plain_value(name) is None else self.integer(name)

    def boolean(self, name: str) -> bool:
        """Return the state of a check box."""
        return bool(self.algorithm.parameterAsBoolean(self.parameters, name, self.context))

    def choice(self, name: str) -> str:
        """Return the chosen option."""
        return str(self.algorithm.parameterAsEnumString(self.parameters, name, self.context))

    def text(self, name: str) -> str:
        """Return a text or the name of a chosen field; empty if there is none."""
        return str(self.algorithm.parameterAsString(self.parameters, name, self.context))

    def time(self, name: str) -> str:
        """Return a date in ISO form, or a number, as text; empty if there is none."""
        value = self.plain_value(name)
        if isinstance(value, QDate | QDateTime):
            return str(value.toString(Qt.DateFormat.ISODate))
        return "" if value is None else str(value)

    def extent(self, name: str) -> tuple[list[float], str]:
        """Return west, east, south and north, and the WKT of their CRS. Either can be empty."""
        value = self.plain_value(name)
        if value is None:
            return [], ""
        crs = self.algorithm.parameterAsExtentCrs(self.parameters, name, self.context)
        # QGIS would swap a west and an east across the date line, and assume the project's CRS.
        if typed := _EXTENT_TEXT.fullmatch(str(value)):
            west, east, *latitudes = map(float, typed.groups()[:4])
            bounds, has_crs = [west, east, *sorted(latitudes)], bool(typed[5])
        else:
            box = self.algorithm.parameterAsExtent(self.parameters, name, self.context)
            bounds = [box.xMinimum(), box.xMaximum(), box.yMinimum(), box.yMaximum()]
            has_crs = isinstance(value, QgsReferencedRectangle) or not isinstance(
                value, QgsRectangle
            )
        return bounds, crs.toWkt(Qgis.CrsWktVariant.Preferred) if has_crs else ""

    def file(self, name: str) -> str:
        """Return the path of a file to read; empty if there is none."""
        return str(self.algorithm.parameterAsFile(self.parameters, name, self.context))

    def file_destination(self, name: str) -> str:
        """Return the path of a file to write."""
        return str(self.algorithm.parameterAsFileOutput(self.parameters, name, self.context))

    def raster_destination(self, name: str) -> str:
        """Return the path of a GeoTIFF to write. Ask once: a temporary one is new each time."""
        path = str(self.algorithm.parameterAsOutputLayer(self.parameters, name, self.context))
        if Path(path).suffix.lower() not in {".tif", ".tiff"}:
            raise InputError(
                "“{output}” is written as a GeoTIFF. End its name in .tif: {path}",
                output=self.label(name),
                path=path,
            )
        return path

    def fields(self, name: str) -> list[str]:
        """Return the names of the chosen fields."""
        return list(self.algorithm.parameterAsStrings(self.parameters, name, self.context))

    def wants(self, destination: str) -> bool:
        """Tell whether a destination is to be written, without creating it."""
        return self.plain_value(destination) is not None

    def plain_value(self, name: str) -> object:
        """Return a parameter's value out of the wrappers it may come in, or None if it is empty."""
        value = self.parameters.get(name)
        if isinstance(value, QgsProcessingOutputLayerDefinition):
            value = value.sink
        if isinstance(value, QgsProcessingFeatureSourceDefinition):
            value = value.source
        if isinstance(value, QgsProperty):
            value, _ = value.value(self.context.expressionContext())
        return None if QgsVariantUtils.isNull(value) or value == "" else value

    def label(self, name: str) -> str:
        """Return what the form calls a parameter."""
        return str(self.algorithm.parameterDefinition(name).description())

    def step(self, text: str, *, until: float) -> None:
        """Start the next stage, which fills the progress bar up to the share ``until``."""
        self.feedback.setProgressText(text)
        self._step, self._reached = (self._reached, until), until
        self.progress(0.0)

    def progress(self, done: float) -> None:
        """Report the share of this stage that is done. This is the core's progress callback."""
        if self.feedback.isCanceled():
            raise CancelledError
        start, end = self._step
        # Several reads or writes can share a stage, and each counts from zero.
        self.feedback.setProgress(
            max(100 * (start + done * (end - start)), self.feedback.progress())
        )

    def info(self, message: str) -> None:
        """Write a line to the log."""
        self.feedback.pushInfo(message)

    def warn(self, message: str) -> None:
        """Write a warning to the log."""
        self.feedback.pushWarning(message)

    def explain(self, error: InputError) -> str:
        """Return an error in the user's language, with a row shown as its feature's id."""
        values = dict(error.values)
        if "row" in values and self.feature_ids:
            values["row"] = self.feature_ids[int(str(values["row"]))]
        return tr(error.template).format(**values)
