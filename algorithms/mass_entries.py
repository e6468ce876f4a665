"""The form entries that the water-mass algorithms share."""

from __future__ import annotations

import re

from ..core.errors import InputError
from ..core.watermasses import MassSettings
from ..core.watermasses.settings import INFLUENCES, MOST_MASSES
from . import support
from .support import form, tr

_DEFAULTS = MassSettings()


def k_entry() -> form.Entry:
    """Ask for the number of masses."""
    return form.number(
        "K",
        tr("Number of water masses (k)"),
        _DEFAULTS.k,
        minimum=2,
        maximum=MOST_MASSES,
        whole=True,
        help=tr("Left empty, the eigenvalues decide; the report shows why."),
    )


def mixing_entries() -> list[form.Entry]:
    """Ask for α and β."""
    return [
        form.number(
            "ALPHA",
            tr("Membership difference in a mixing zone (α)"),
            _DEFAULTS.alpha,
            minimum=0,
            maximum=1,
            help=tr(
                "Water mixes where two memberships differ by at most this. Higher widens the zone."
            ),
        ),
        form.number(
            "BETA",
            tr("Detour allowed between two masses (β)"),
            _DEFAULTS.beta,
            minimum=0,
            help=tr("The way between two centres through the sample may be longer by this share."),
        ),
    ]


def model_entries() -> list[form.Entry]:
    """Ask for the settings that few users change."""
    return [
        form.number(
            "SIGMA",
            tr("Width of the affinity (σ)"),
            _DEFAULTS.sigma,
            minimum=0,
            help=tr("In standard deviations. Lower follows finer structure, and takes longer."),
        ),
        form.choice(
            "INFLUENCE",
            tr("Influence of a mass"),
            INFLUENCES,
            _DEFAULTS.influence,
            help=tr("Its RMS radius, its sample count (as published), or count over density."),
        ),
        form.text(
            "MIXING_MASSES",
            tr("Masses whose mixing is wanted"),
            help=tr(
                "Ids such as 1,2,3. Left empty, each sample's two strongest masses are tested."
            ),
        ),
    ]


def centres_entry() -> form.Entry:
    """Offer the table of centres."""
    return form.sink(
        "CENTRES",
        tr("Centres"),
        form.TABLE,
        by_default=False,
        help=tr("The mean values of each mass."),
    )


def mass_settings(job: support.Job, *, mixing: bool = True) -> MassSettings:
    """Read those entries. ``mixing`` is False for a form without α and β."""
    named = job.text("MIXING_MASSES")
    if not re.fullmatch(r"[\d\s,;+，；、]*", named):
        raise InputError("MIXING_MASSES is “{text}”. Give ids such as 1,2.", text=named)
    return MassSettings(
        k=job.optional_integer("K"),
        sigma=job.number("SIGMA"),
        alpha=job.number("ALPHA") if mixing else _DEFAULTS.alpha,
        beta=job.number("BETA") if mixing else _DEFAULTS.beta,
        influence=job.choice("INFLUENCE"),
        mixing_masses=tuple(map(int, re.findall(r"\d+", named))),
    )
