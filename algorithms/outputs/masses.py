"""What the water-mass algorithms write alike: colours, the table of centres, and the log."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
from qgis.PyQt.QtGui import QColor

from ...core.watermasses import MassModel
from .. import support
from ..support import tr

# Ids rise with the first variable, most often temperature, so colours run from cold to warm.
# All are light enough for the dark mixing zones to stand out.
_COLD_TO_WARM = ("#6b83e8", "#4ab0e3", "#8fdcca", "#6cbd62", "#f2dc4f", "#f5952f", "#e8554a")
_ZONE_SHADE = 0.42
_MOST_OUTLIERS_LISTED = 5


def mass_colours(count: int) -> list[str]:
    """Return the colour of each mass, in the order of the ids."""
    stops = _channels(_COLD_TO_WARM)
    places = np.linspace(0, len(stops) - 1, count)
    if count == 2:
        places = np.array([1, 5])  # blue and orange, which colour-blind readers tell apart
    channels = [np.interp(places, np.arange(len(stops)), channel) for channel in stops.T]
    return [QColor(*rgb).name() for rgb in np.round(channels).astype(int).T.tolist()]


def zone_colour(name: str, count: int) -> str:
    """Return the colour of a zone such as ``1+2``: a dark blend of its masses' colours."""
    masses = [int(number) - 1 for number in name.split("+")]
    blend = _channels(mass_colours(count))[masses].mean(axis=0)
    return QColor(*np.round(blend * _ZONE_SHADE).astype(int).tolist()).name()


def _channels(colours: Sequence[str]) -> np.ndarray:
    return np.array([QColor(colour).getRgb()[:3] for colour in colours])


def mass_labels(model: MassModel) -> list[str]:
    """Return each mass's id with its centre in the first two variables, for legends."""
    return [
        f"{number}: "
        + ", ".join(
            f"{name} {value:.4g}" for name, value in zip(model.names[:2], centre, strict=False)
        )
        for number, centre in enumerate(model.centres, 1)
    ]


def log_model(job: support.Job, model: MassModel) -> None:
    """Say what was found, and which outliers were left out."""
    job.info(tr("{count} water masses.").format(count=model.k))
    for label in mass_labels(model):
        job.info(label)
    if len(model.outliers):
        listed = (
            ", ".join(f"{value:g}" for value in row)
            for row in model.outliers[:_MOST_OUTLIERS_LISTED]
        )
        message = tr("Outliers left out, far from every other sample: {count} ({values}).")
        job.warn(message.format(count=len(model.outliers), values="; ".join(listed)))


def write_centres(job: support.Job, model: MassModel) -> None:
    """Write the CENTRES table, if it is wanted."""
    columns = {"MASS_ID": np.arange(1, model.k + 1), "SAMPLES": model.counts, "RADIUS": model.radii}
    for name, values in zip(model.names, model.centres.T, strict=True):
        unique = name
        while unique.casefold() in map(str.casefold, columns):
            unique += "_"
        columns[unique] = values
    support.write_table(job, "CENTRES", columns)
