"""The entry function of street zoning."""

from __future__ import annotations

from collections.abc import Sequence
from concurrent.futures import Executor

import numpy as np
from numpy.typing import ArrayLike

from ...arrays import expand, ratio
from ...errors import InputError
from ...work import Progress, working
from .labels import KINDS
from .pois import usable_pois
from .profile import Profile
from .result import StreetZones, drawn_sections
from .settings import ZoneSettings
from .stops import project
from .tracks import tracks_of
from .zoning import check_units, zone_profile


def zone_streets(
    streets: ArrayLike,
    pois: ArrayLike,
    functions: Sequence[object],
    settings: ZoneSettings | None = None,
    *,
    weights: ArrayLike | None = None,
    progress: Progress | None = None,
    executor: Executor | None = None,
) -> StreetZones:
    """Cut shapely lines, in metres, into zones by the functions of the POIs beside them.

    A POI whose function is None is left out.

    >>> from shapely import LineString, Point
    >>> pois = [Point(x, 10) for x in range(5, 800, 10)]
    >>> functions = ["homes"] * 40 + ["homes", "shops"] * 20
    >>> zone_streets([LineString([(0, 0), (800, 0)])], pois, functions).label.tolist()
    ['homes', 'homes+shops']
    """
    settings = settings or ZoneSettings()
    rules = settings.thresholds
    tracks = tracks_of(np.asarray(streets, dtype=object).ravel())
    if not len(tracks):
        raise InputError("There is no street with a length. Check the layer and its selection.")
    check_units(tracks.length, rules)
    places = np.asarray(pois, dtype=object).ravel()
    given = None if weights is None else np.asarray(weights, dtype=float)
    used = usable_pois(places, functions, given, balance=settings.balance)

    with working(progress, executor) as work:
        work.report(0.1)
        stops = project(tracks, used.point, rules.buffer, work.part(0.1, 0.5))
        if settings.nearest_only:
            stops = stops[stops.nearest()]
        function = used.function[stops.poi]
        # POIs in one place go by function, so that the order of the rows decides nothing.
        place = np.cumsum(
            (np.diff(stops.position, prepend=0) != 0) | (np.diff(stops.track, prepend=0) != 0)
        )
        order = np.argsort(place * len(used.functions) + function, kind="stable")
        stops, function = stops[order], function[order]
        profile = Profile(
            tracks.length,
            stops.track,
            stops.position,
            function,
            used.weight[stops.poi],
            len(used.functions),
        )
        work.report(0.5)
        zoning = zone_profile(profile, settings.method, rules, work.part(0.5, 1))

    sections, order = drawn_sections(
        tracks, (zoning.track, zoning.start, zoning.end), zoning.counts
    )
    zone_id = np.argsort(order) + 1
    stop_zone = expand(zoning.counts.sum(axis=1).astype(int))[0]
    poi_zone, nearest = np.zeros(len(places), dtype=np.int64), stops.nearest()
    poi_zone[used.rows[stops.poi[nearest]]] = zone_id[stop_zone[nearest]]
    return StreetZones(
        **vars(sections),
        functions=used.functions,
        kind=np.array(KINDS, dtype=object)[zoning.kind[order]],
        named=zoning.named[order],
        shares=ratio(zoning.masses, zoning.masses.sum(axis=1, keepdims=True), empty=np.nan)[order],
        gini=zoning.gini[order],
        evenness=zoning.evenness[order],
        silhouette=zoning.silhouette[order],
        poi_zone=poi_zone,
        _all_shares=np.bincount(used.function, minlength=len(used.functions)) / len(used.rows),
        _profile=profile,
        _zoning=zoning,
        _zone_id=zone_id,
    )
