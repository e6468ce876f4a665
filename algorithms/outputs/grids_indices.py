"""The table of the α and β sweep, and what it concludes."""

from __future__ import annotations

import numpy as np

from ...core.watermasses import MassSettings, MixingChoice
from ...core.watermasses.optimizing import THRESHOLDS
from .. import support
from ..support import tr

_DEFAULTS = MassSettings()


def indices(choice: MixingChoice) -> dict[str, np.ndarray]:
    """Return the four (α, β) arrays by name."""
    return {"IRB": choice.irb, "IRA": choice.ira, "RA": choice.ra, "TR": choice.tr}


def write_indices(job: support.Job, choice: MixingChoice) -> None:
    """Write OUTPUT, with a row for each pair."""
    alpha, beta = np.meshgrid(THRESHOLDS, THRESHOLDS, indexing="ij")
    columns = {"ALPHA": alpha, "BETA": beta, **indices(choice), "PASSES": choice.eligible}
    support.write_table(job, "OUTPUT", {name: table.ravel() for name, table in columns.items()})


def verdict(choice: MixingChoice) -> str:
    """Say which pair is best, or that none passes."""
    if choice.alpha is None:
        return tr(
            "No pair of α and β passes: none gives a mixing zone of 1% of the sea that differs "
            "the same way from both before and after the event. Check its dates and the extent. "
            "With no pair, “Water masses on a grid” takes its defaults, α = {alpha}, β = {beta}."
        ).format(alpha=_DEFAULTS.alpha, beta=_DEFAULTS.beta)
    best = tr("The best pair is α = {alpha}, β = {beta}.")
    if choice.is_faint:
        best += " " + tr(
            "But the event barely shows: this pair wins by the size of its zone (RA) more than by "
            "any change (IRB and IRA). Check the dates, or narrow the extent to the event."
        )
    return best.format(alpha=choice.alpha, beta=choice.beta)
