"""Zones for a profile, by any method, in blocks of tracks."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from ...arrays import Bools, Floats, Ints, concatenated, run_starts
from ...errors import InputError
from ...work import Work
from .profile import Profile
from .published import published_zones
from .robust import robust_zones
from .settings import MOST_UNITS, Thresholds
from .silhouette import adjacent_silhouettes

# In stops and units. The published methods run in plain Python, and so take smaller pieces.
_ROBUST_PIECE, _PUBLISHED_PIECE = 120_000, 15_000


@dataclass(frozen=True)
class Zoning:
    """Zones in order along the tracks, and the units that they consist of."""

    track: Ints
    start: Floats
    end: Floats
    kind: Ints
    named: Bools
    counts: Floats
    masses: Floats
    gini: Floats
    evenness: Floats
    silhouette: Floats
    units: Ints
    """The number of units in each zone."""
    unit_start: Floats
    unit_end: Floats
    unit_stops: Ints
    """The number of stops in each unit. Units take the profile's stops in order."""


def check_units(length: Floats, rules: Thresholds) -> None:
    """Refuse tracks that make too many units."""
    units = np.ceil(length / rules.unit_length)
    if units.sum() > MOST_UNITS:
        raise InputError(
            "The streets make {count:,.0f} units, and the limit is {most:,}. Raise UNIT_LENGTH, or "
            "split the streets into regions.",
            count=units.sum(),
            most=MOST_UNITS,
        )


def zone_profile(profile: Profile, method: str, rules: Thresholds, work: Work) -> Zoning:
    """Zone every track."""
    units = np.ceil(profile.length / rules.unit_length)
    load = np.cumsum(units + np.bincount(profile.track, minlength=len(units)))
    size = _ROBUST_PIECE if method == "robust" else _PUBLISHED_PIECE
    cuts = [*run_starts(load // size).tolist(), len(units)]
    pieces = ((profile.part(slice(a, b)), a, method, rules) for a, b in pairwise(cuts))
    return concatenated(work.map(_zone_piece, pieces, len(cuts) - 1))


def _zone_piece(profile: Profile, first_track: int, method: str, rules: Thresholds) -> Zoning:
    if method == "robust":
        found = robust_zones(profile, rules)
    else:
        found = published_zones(profile, rules, method)
    units, zone, labels = found.units, found.zone, found.labels
    zones = units.joined(np.diff(zone, prepend=-1) > 0)
    return Zoning(
        track=zones.track + first_track,
        start=zones.start,
        end=zones.end,
        kind=labels.kind,
        named=labels.named,
        counts=profile.counts(zones),
        masses=profile.masses(zones),
        gini=labels.gini,
        evenness=labels.evenness,
        silhouette=adjacent_silhouettes(
            profile.masses(units) * ~found.isolated[:, None], zone, units.track
        ),
        units=np.bincount(zone),
        unit_start=units.start,
        unit_end=units.end,
        unit_stops=units.count,
    )
