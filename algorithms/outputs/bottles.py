"""The layer of bottles, and the log of what was done to their values."""

from __future__ import annotations

from collections.abc import Mapping

import numpy as np
from qgis.core import QgsCoordinateReferenceSystem

from ...core.watermasses.bottles import Bottles
from .. import support
from ..support import renderers, tr


def write_bottles(job: support.Job, bottles: Bottles, layer_name: str) -> None:
    """Write the points, with each unit in its field's alias."""
    support.write_points(
        job,
        "OUTPUT",
        np.column_stack([bottles.longitude, bottles.latitude]),
        bottles.columns,
        crs=QgsCoordinateReferenceSystem("EPSG:4326"),
        aliases={name: f"{name} [{unit}]" for name, unit in bottles.units.items()},
    )
    support.style_output(job, "OUTPUT", lambda _: renderers.plain_dots(), layer_name=layer_name)


def log_bottles(job: support.Job, bottles: Bottles) -> None:
    """Say what was read, what was discarded and what is amiss."""
    message = tr("{count} rows, read as {format}.")
    job.info(message.format(count=len(bottles), format=bottles.file_format))
    for message, by_column in (
        (tr("Units: {columns}."), bottles.units),
        (tr("Values set to NULL by their flags: {columns}."), bottles.discarded),
        (tr("Questionable values kept: {columns}."), bottles.questionable),
    ):
        if by_column:
            job.info(message.format(columns=_listed(by_column)))
    if unplaced := int(np.isnan(bottles.latitude).sum()):
        job.warn(tr("{count} rows have no position, and so no geometry.").format(count=unplaced))
    for warning in bottles.warnings:
        job.warn(job.explain(warning))


def _listed(by_column: Mapping[str, object]) -> str:
    return ", ".join(f"{name} {value}" for name, value in by_column.items())
