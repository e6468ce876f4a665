"""What `zone_streets` returns."""

from __future__ import annotations

from dataclasses import dataclass, field, replace

import numpy as np

from ...arrays import Bools, Floats, Geometries, Ints, Texts, expand, ratio
from ...work import Progress, Work, blocks
from .profile import Profile
from .settings import PUBLISHED
from .tracks import Tracks
from .zoning import Zoning, zone_profile

# A function is over-represented at this many POIs and this multiple of its share of all POIs.
_FEWEST_TO_STAND_OUT, _STANDS_OUT_AT = 3, 2.0
_LINES_AT_ONCE = 50_000


@dataclass(frozen=True)
class Sections:
    """Stretches of streets, in order along them. Distances follow each street as it is drawn."""

    street: Ints
    """The street's row in the input."""
    from_m: Floats
    to_m: Floats
    counts: Ints
    """The POIs of each function: one row for each section."""
    _tracks: Tracks = field(repr=False)
    _on_tracks: tuple[Ints, Floats, Floats] = field(repr=False)

    def __len__(self) -> int:
        return len(self.street)

    def lines(self, progress: Progress | None = None) -> Geometries:
        """Return each section's line."""
        parts = blocks(len(self), _LINES_AT_ONCE)
        pieces = ([column[part] for column in self._on_tracks] for part in parts)
        return np.concatenate(Work(progress=progress).map(self._tracks.lines, pieces, len(parts)))


@dataclass(frozen=True)
class StreetZones(Sections):
    """The zones, which cover every street that has a length. A zone's id is its position plus 1."""

    functions: tuple[str, ...]
    """The names of the columns of ``counts`` and ``shares``, in alphabetical order."""
    kind: Texts
    named: Bools
    """The functions of a single or mixed zone."""
    shares: Floats
    gini: Floats
    evenness: Floats
    silhouette: Floats
    poi_zone: Ints
    """For each POI of the input, the id of its zone on the nearest street, or 0."""
    _all_shares: Floats = field(repr=False)
    _profile: Profile = field(repr=False)
    _zoning: Zoning = field(repr=False)
    _zone_id: Ints = field(repr=False)

    @property
    def label(self) -> Texts:
        """The zone's functions joined by +, or else its kind."""
        return np.where(self.named.any(axis=1), self._names(self.named), self.kind)

    @property
    def density(self) -> Floats:
        """POIs per kilometre."""
        return ratio(1000 * self.counts.sum(axis=1), self.to_m - self.from_m)

    @property
    def over_represented(self) -> Texts:
        """The functions with twice their share of all POIs, joined by +, or None."""
        expected = self.counts.sum(axis=1, keepdims=True) * self._all_shares
        return self._names(
            self.counts >= np.maximum(_STANDS_OUT_AT * expected, _FEWEST_TO_STAND_OUT)
        )

    def units(self) -> tuple[Sections, Ints]:
        """Return the units, and the id of each one's zone."""
        zoning, profile = self._zoning, self._profile
        zone, _ = expand(zoning.units)
        cell = expand(zoning.unit_stops)[0] * len(self.functions) + profile.function
        counts = np.bincount(cell, minlength=len(zone) * len(self.functions)).reshape(len(zone), -1)
        on_tracks = (zoning.track[zone], zoning.unit_start, zoning.unit_end)
        units, order = drawn_sections(self._tracks, on_tracks, counts)
        return units, self._zone_id[zone[order]]

    def published_silhouette(self, street: int, method: str, **thresholds: float) -> float:
        """Zone one street again, from the same POIs, by a published method; NaN for one zone."""
        tracks = slice(*np.searchsorted(self._tracks.street, [street, street + 1]))
        rules = replace(PUBLISHED, **thresholds)  # type: ignore[arg-type]
        zoning = zone_profile(self._profile.part(tracks), method, rules, Work())
        known = ~np.isnan(zoning.silhouette)
        units = zoning.units[known]
        return float(zoning.silhouette[known] @ units / units.sum()) if known.any() else np.nan

    def _names(self, chosen: Bools) -> Texts:
        sets, index = np.unique(chosen @ (1 << np.arange(chosen.shape[1])), return_inverse=True)
        names = [
            "+".join(name for bit, name in enumerate(self.functions) if members >> bit & 1) or None
            for members in sets.tolist()
        ]
        return np.array(names, dtype=object)[index]


def drawn_sections(
    tracks: Tracks, on_tracks: tuple[Ints, Floats, Floats], counts: Floats | Ints
) -> tuple[Sections, Ints]:
    """Put stretches of tracks in the order in which streets are drawn; also return that order."""
    track, start, end = on_tracks
    from_m, to_m = tracks.as_drawn(track, start, end)
    order = np.lexsort((from_m, track))
    sections = Sections(
        street=tracks.street[track[order]],
        from_m=from_m[order],
        to_m=to_m[order],
        counts=counts[order].astype(np.int64),
        _tracks=tracks,
        _on_tracks=(track[order], start[order], end[order]),
    )
    return sections, order
