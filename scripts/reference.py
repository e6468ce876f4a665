"""Writes docs/parameters.md from the algorithms' own forms."""

from __future__ import annotations

from collections.abc import Iterator

from qgis.core import (
    Qgis,
    QgsApplication,
    QgsProcessingAlgorithm,
    QgsProcessingParameterDefinition,
    QgsProcessingParameterEnum,
)

from .checkout import ROOT
from .headless import headless_qgis

PAGE = ROOT / "docs" / "parameters.md"
_HEAD = """# Parameters

Written by `make docs` from the algorithms themselves. Required parameters are in bold, and those
in italics are under *Advanced*.
"""


def reference() -> str:
    """Return the page. The plugin must be loaded."""
    algorithms = QgsApplication.processingRegistry().providerById("clusterscape").algorithms()
    ordered = sorted(algorithms, key=lambda each: (each.group(), each.displayName()))
    return "\n".join([_HEAD, *(line for each in ordered for line in _section(each))])


def _section(algorithm: QgsProcessingAlgorithm) -> Iterator[str]:
    yield f"## {algorithm.displayName()}\n\n`{algorithm.id()}`\n"
    yield "| Parameter | Label | Type | Default | Help |\n|---|---|---|---|---|"
    for parameter in algorithm.parameterDefinitions():
        if not parameter.flags() & Qgis.ProcessingParameterFlag.Hidden:
            cells = (
                _name(parameter),
                parameter.description(),
                _kind(parameter),
                _default(parameter),
                parameter.help(),
            )
            yield (
                "| "
                + " | ".join(cell.replace("|", r"\|").replace("\n", " ") for cell in cells)
                + " |"
            )
    values = [each for each in algorithm.outputDefinitions() if not each.autoCreated()]
    if values:
        yield "\nAlso returns " + ", ".join(f"`{each.name()}`" for each in values) + "."
    yield ""


def _name(parameter: QgsProcessingParameterDefinition) -> str:
    name, flags = f"`{parameter.name()}`", parameter.flags()
    if flags & Qgis.ProcessingParameterFlag.Advanced:
        return f"*{name}*"
    optional = flags & Qgis.ProcessingParameterFlag.Optional or parameter.defaultValue() is not None
    return name if optional else f"**{name}**"


def _kind(parameter: QgsProcessingParameterDefinition) -> str:
    if isinstance(parameter, QgsProcessingParameterEnum):
        return ", ".join(f"`{option}`" for option in parameter.options())
    return "output" if parameter.isDestination() else parameter.type()


def _default(parameter: QgsProcessingParameterDefinition) -> str:
    value = parameter.defaultValue()
    return "" if value is None else f"`{value}`"


if __name__ == "__main__":
    with headless_qgis():
        PAGE.write_text(reference(), encoding="utf-8")
