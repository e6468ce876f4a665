"""What the water-mass algorithms write alike: colours, the table of centres, and the log."""

from __future__ import annotations

import numpy as np
from qgis.PyQt.QtGui import QColor

from ...core.watermasses import MassModel
from .. import support
from ..support import tr

# Ids rise with the first variable, most often temperature, so colours run from cold to warm.
_COLD_TO_WARM = ("#3b4cc0", "#2f9bd6", "#7fd6c2", "#4fa64a", "#f2dc4f", "#f5952f", "#d6392f")
_ZONE_COLOURS = ("#111111", "#c2188f", "#6a2c91", "#7a4a1e", "#ffffff", "#616161")
_MOST_OUTLIERS_LISTED = 5


def mass_colours(count: int) -> list[str]:
    """Return the colour of each mass, in the order of the ids."""
    stops = np.array([QColor(colour).getRgb()[:3] for colour in _COLD_TO_WARM])
    places = np.linspace(0, len(stops) - 1, count)
    if count == 2:
        places = np.array([1, 5])  # the ends are too dark to see a mixing zone on
    channels = [np.interp(places, np.arange(len(stops)), channel) for channel in stops.T]
    return [QColor(*rgb).name() for rgb in np.round(channels).astype(int).T.tolist()]


def zone_colour(place: int) -> str:
    """Return the colour of a mixing zone, by its place from 0 among the zones that occur."""
    return _ZONE_COLOURS[place % len(_ZONE_COLOURS)]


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
