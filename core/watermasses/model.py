"""Fitted water masses, and what they say of any sample."""

from __future__ import annotations

from concurrent.futures import Executor
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Bools, Floats, Ints, concatenated
from ..errors import InputError
from ..work import Progress, blocks, working
from .kmeans import nearest
from .mixing import closeness, memberships, zones_of
from .settings import MassSettings
from .spectrum import Spectrum
from .standardising import Moments, kept_columns, usable_rows

_SAMPLES_PER_PIECE = 32_768
_SLACK = 1e-12


@dataclass(frozen=True)
class Prediction:
    """One value for each sample. A missing one or an outlier has 0 or NaN."""

    mass_id: Ints
    membership: Floats
    """H, as a (samples, masses) array."""
    zone: Ints
    """The mixing zone, as a place from 1 in the model's `zone_names`; 0 outside all."""
    least_alpha: Floats
    least_beta: Floats
    """With `least_alpha`, the smallest thresholds that would put the sample in a mixing zone."""
    is_outlier: Bools


@dataclass(frozen=True)
class MassModel:
    """Water masses. Their ids count from 1, in rising order of the first variable."""

    names: tuple[str, ...]
    settings: MassSettings
    centres: Floats
    """A (masses, variables) array, in the variables' own units."""
    counts: Ints
    radii: Floats
    """Each mass's root mean square distance from its centre, in standard deviations."""
    outliers: Floats
    """The (outliers, variables) samples that were left out."""
    points: Floats = field(repr=False)
    """The (points, variables) samples, or bin means of many, that the masses were fitted on."""
    _moments: Moments = field(repr=False)
    _spectrum: Spectrum = field(repr=False)
    _spectral_centres: Floats = field(repr=False)

    @property
    def k(self) -> int:
        """The number of masses."""
        return len(self.centres)

    @property
    def eigenvalues(self) -> Floats:
        """The leading eigenvalues of D^-½ A D^-½."""
        return self._spectrum.values

    @property
    def zone_names(self) -> list[str]:
        """The possible mixing zones, such as ``1+2``."""
        return ["+".join(map(str, zone)) for zone in zones_of(self.k, self.settings.mixing_masses)]

    @property
    def influence(self) -> Floats:
        """How far each mass reaches. Count over density is a volume, here radius**variables."""
        radius = np.maximum(self.radii, 1e-6)  # a mass of identical samples has none
        options = {
            "radius": radius,
            "count": self.counts.astype(float),
            "volume": radius ** len(self.names),
        }
        return options[self.settings.influence]

    def predict(
        self,
        samples: ArrayLike,
        *,
        progress: Progress | None = None,
        executor: Executor | None = None,
    ) -> Prediction:
        """Place a (samples, variables) block, with NaN for missing values, among the masses."""
        block = np.asarray(samples)
        if block.ndim != 2 or block.shape[1] != len(self.names):
            raise InputError("Each sample needs {count} variables.", count=len(self.names))
        parts = blocks(len(block), _SAMPLES_PER_PIECE)
        with working(progress, executor) as work:
            found = work.map(_predict, ((self, block[part]) for part in parts), len(parts))
        return concatenated(found)


def _predict(model: MassModel, block: Floats) -> Prediction:
    usable, is_outlier = usable_rows(block, model.outliers)
    settings, scores = model.settings, model._moments.scores(kept_columns(block, usable))
    centres = model._moments.scores(model.centres.T).T
    distance = np.sqrt([((scores - centre[:, None]) ** 2).sum(axis=0) for centre in centres])
    membership = memberships(distance, model.influence)
    zone, alpha, beta = closeness(membership, distance, centres, settings.mixing_masses)
    zone *= (alpha <= settings.alpha + _SLACK) & (beta <= settings.beta + _SLACK)
    rows = model._spectrum.embed(scores / settings.sigma, model.k)

    def spread(values: np.ndarray, kind: type, missing: float) -> np.ndarray:
        if usable.all():
            return values.astype(kind)
        column: np.ndarray = np.full((len(block), *values.shape[1:]), missing, dtype=kind)
        column[usable] = values
        return column

    return Prediction(
        mass_id=spread(nearest(rows, model._spectral_centres) + 1, np.int16, 0),
        membership=spread(membership.T, float, np.nan),
        zone=spread(zone, np.int16, 0),
        least_alpha=spread(alpha, float, np.nan),
        least_beta=spread(beta, float, np.nan),
        is_outlier=is_outlier,
    )
