"""The entries of an algorithm's form. Labels and help arrive translated."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TypeAlias

from qgis.core import (
    Qgis,
    QgsProcessingOutputDefinition,
    QgsProcessingOutputNumber,
    QgsProcessingOutputString,
    QgsProcessingParameterBoolean,
    QgsProcessingParameterDefinition,
    QgsProcessingParameterEnum,
    QgsProcessingParameterExtent,
    QgsProcessingParameterFeatureSink,
    QgsProcessingParameterFeatureSource,
    QgsProcessingParameterField,
    QgsProcessingParameterFile,
    QgsProcessingParameterFileDestination,
    QgsProcessingParameterMultipleLayers,
    QgsProcessingParameterNumber,
    QgsProcessingParameterRasterDestination,
    QgsProcessingParameterString,
)

from .translation import tr

Entry: TypeAlias = "QgsProcessingParameterDefinition | QgsProcessingOutputDefinition"

ANY_GEOMETRY = Qgis.ProcessingSourceType.VectorAnyGeometry
TABLE = Qgis.ProcessingSourceType.Vector
POINTS = Qgis.ProcessingSourceType.VectorPoint
LINES = Qgis.ProcessingSourceType.VectorLine
POLYGONS = Qgis.ProcessingSourceType.VectorPolygon
RASTERS = Qgis.ProcessingSourceType.Raster


def advanced(*parameters: Entry) -> list[Entry]:
    """Fold parameters away under Advanced."""
    for parameter in parameters:
        parameter.setFlags(parameter.flags() | Qgis.ProcessingParameterFlag.Advanced)
    return list(parameters)


def source(
    name: str, label: str, *kinds: Qgis.ProcessingSourceType, help: str, optional: bool = False
) -> Entry:
    """Ask for a layer's features. Read them with `read_rows`."""
    parameter = QgsProcessingParameterFeatureSource(name, label, list(kinds), optional=optional)
    return _with_help(parameter, help)


def layers(
    name: str, label: str, kind: Qgis.ProcessingSourceType = ANY_GEOMETRY, *, help: str
) -> Entry:
    """Ask for any number of layers, or none. Read vector ones with `read_layers`."""
    return _with_help(QgsProcessingParameterMultipleLayers(name, label, kind, optional=True), help)


def file(name: str, label: str, file_filter: str, *, help: str, optional: bool = False) -> Entry:
    """Ask for a file to read."""
    parameter = QgsProcessingParameterFile(name, label, optional=optional, fileFilter=file_filter)
    return _with_help(parameter, help)


def text(name: str, label: str, default: str | None = None, *, help: str) -> Entry:
    """Ask for a line of text, which may be left empty."""
    return _with_help(QgsProcessingParameterString(name, label, default, optional=True), help)


def time(name: str, label: str, *, help: str, required: bool = False) -> Entry:
    """Ask for a date or a step number. It is text, since a date picker has no 30 February."""
    return _with_help(QgsProcessingParameterString(name, label, optional=not required), help)


def extent(name: str, label: str, *, help: str) -> Entry:
    """Ask for a rectangle, which may be left empty."""
    return _with_help(QgsProcessingParameterExtent(name, label, optional=True), help)


def number(
    name: str,
    label: str,
    default: float | None,
    *,
    help: str,
    minimum: float | None = None,
    maximum: float | None = None,
    whole: bool = False,
    decimals: int = 3,
) -> Entry:
    """Ask for a number. One with no default may be left empty. Only dialogs round to decimals."""
    kinds = Qgis.ProcessingNumberParameterType
    parameter = QgsProcessingParameterNumber(
        name, label, kinds.Integer if whole else kinds.Double, default, optional=default is None
    )
    parameter.setMetadata({"widget_wrapper": {"decimals": decimals}})
    if minimum is not None:
        parameter.setMinimum(minimum)
    if maximum is not None:
        parameter.setMaximum(maximum)
    return _with_help(parameter, help)


def boolean(name: str, label: str, *, default: bool, help: str) -> Entry:
    """Show a check box."""
    return _with_help(QgsProcessingParameterBoolean(name, label, default), help)


def choice(name: str, label: str, options: Sequence[str], default: str, *, help: str) -> Entry:
    """Ask for one of some strings, which scripts pass as they are and not by position."""
    parameter = QgsProcessingParameterEnum(
        name, label, list(options), defaultValue=default, usesStaticStrings=True
    )
    return _with_help(parameter, help)


def field(
    name: str,
    label: str,
    *,
    of: str,
    help: str,
    default: str | None = None,
    numeric: bool = False,
    required: bool = False,
    several: bool = False,
) -> Entry:
    """Ask for a field, or for several, of the source named ``of``."""
    kinds = Qgis.ProcessingFieldParameterDataType
    parameter = QgsProcessingParameterField(
        name,
        label,
        defaultValue=default,
        parentLayerParameterName=of,
        type=kinds.Numeric if numeric else kinds.Any,
        allowMultiple=several,
        optional=not required,
    )
    return _with_help(parameter, help)


def sink(
    name: str, label: str, kind: Qgis.ProcessingSourceType, *, help: str, by_default: bool = True
) -> Entry:
    """Offer a layer to write. All but ``OUTPUT`` are optional; ``by_default`` is for dialogs."""
    parameter = QgsProcessingParameterFeatureSink(
        name, label, kind, optional=name != "OUTPUT", createByDefault=by_default
    )
    return _with_help(parameter, help)


def raster_destination(name: str, label: str, *, help: str, by_default: bool = True) -> Entry:
    """Offer a GeoTIFF to write. All but ``OUTPUT`` are optional."""
    parameter = QgsProcessingParameterRasterDestination(
        name, label, optional=name != "OUTPUT", createByDefault=by_default
    )
    return _with_help(parameter, help)


def file_destination(
    name: str, label: str, file_filter: str, *, help: str, by_default: bool = True
) -> Entry:
    """Offer a file to write. All but ``OUTPUT`` are optional."""
    parameter = QgsProcessingParameterFileDestination(
        name, label, file_filter, optional=name != "OUTPUT", createByDefault=by_default
    )
    return _with_help(parameter, help)


def report(name: str, label: str, *, help: str, by_default: bool = False) -> Entry:
    """Offer an HTML file, which Processing lists in its results viewer."""
    file_filter = tr("HTML files") + " (*.html)"
    return file_destination(name, label, file_filter, help=help, by_default=by_default)


def number_output(name: str, label: str) -> Entry:
    """Declare a number that `execute` returns, for models to use."""
    return QgsProcessingOutputNumber(name, label)


def text_output(name: str, label: str) -> Entry:
    """Declare a string that `execute` returns, such as the final name of a new field."""
    return QgsProcessingOutputString(name, label)


def _with_help(parameter: Entry, help: str) -> Entry:
    parameter.setHelp(help)
    return parameter
