"""The entry function of the spectral mixture model."""

from __future__ import annotations

from collections.abc import Sequence
from concurrent.futures import Executor

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Floats, group_sum
from ..errors import InputError
from ..work import Progress, Work, blocks, working
from .binning import Bins
from .choosing import automatic_k
from .kmeans import kmeans, nearest
from .model import MassModel
from .outliers import are_isolated
from .settings import MOST_VARIABLES, MassSettings
from .spectrum import leading_spectrum
from .standardising import Moments

_SAMPLES_PER_BLOCK = 250_000
_MOST_OUTLIER_ROUNDS = 8


def fit_water_masses(
    samples: ArrayLike,
    settings: MassSettings | None = None,
    *,
    names: Sequence[str] | None = None,
    progress: Progress | None = None,
    executor: Executor | None = None,
) -> MassModel:
    """Find the water masses in a (samples, variables) array, with NaN for missing values.

    >>> samples = [[2, 34.0], [3, 34.1], [18, 36.0], [19, 36.1], [np.nan, 35]]
    >>> fit_water_masses(samples).predict(samples).mass_id.tolist()
    [1, 1, 2, 2, 0]
    """
    table = np.asarray(samples, dtype=float)
    if table.ndim != 2:
        raise InputError("The samples need one row each, with a column for each variable.")
    names = names or [f"variable {number + 1}" for number in range(table.shape[1])]
    parts = [table[part] for part in blocks(len(table), _SAMPLES_PER_BLOCK)]
    return fit_blocks(parts, settings, names=names, progress=progress, executor=executor)


def fit_blocks(
    parts: Sequence[Floats],
    settings: MassSettings | None = None,
    *,
    names: Sequence[str],
    progress: Progress | None = None,
    executor: Executor | None = None,
) -> MassModel:
    """Fit on (samples, variables) blocks, which a sequence may read from a file as asked.

    Each block is read twice, and twice more for each round of outliers found.
    """
    settings = settings or MassSettings()
    if not 0 < len(names) <= MOST_VARIABLES:
        raise InputError("Choose from 1 to {most} variables.", most=MOST_VARIABLES)
    with working(progress, executor) as work:
        moments, bins, outliers = _summarise(parts, names, settings.sigma, work.part(0, 0.6))
        scores, weight = moments.scores(bins.mean), bins.count
        if len(weight) < (settings.k or 2):
            raise InputError(
                "K is {k}, but there are only {count} different samples. Lower K.",
                k=settings.k,
                count=len(weight),
            )
        points = np.ascontiguousarray(scores.T / settings.sigma)
        spectrum = leading_spectrum(points, weight, settings.k, work.part(0.6, 0.9))
        k = settings.k or automatic_k(spectrum.values)
        settings.check_mixing_masses(k)
        rows = spectrum.embed(points.T, k)
        spectral_centres = kmeans(rows, weight, k, work.part(0.9, 1))

    mass = nearest(rows, spectral_centres)
    counts = group_sum(mass, weight, k)
    if len(spectrum.values) < k or not counts.all():
        raise InputError(
            "At this σ the samples do not part into {k} masses. Lower K or SIGMA.", k=k
        )
    centres = np.array([group_sum(mass, total) for total in bins.total]) / counts
    squares = ((scores - moments.scores(centres)[:, mass]) ** 2).sum(axis=0)
    radii = np.sqrt(group_sum(mass, squares * weight) / counts)
    order = np.lexsort(centres[::-1])
    return MassModel(
        names=tuple(names),
        settings=settings,
        centres=centres.T[order],
        counts=counts[order].astype(np.int64),
        radii=radii[order],
        outliers=outliers,
        points=bins.mean.T,
        _moments=moments,
        _spectrum=spectrum,
        _spectral_centres=spectral_centres[order],
    )


def _summarise(
    parts: Sequence[Floats], names: Sequence[str], sigma: float, work: Work
) -> tuple[Moments, Bins, Floats]:
    """Standardise and bin, again without any outliers, since a large one hides a smaller one."""
    outliers, indexes = np.empty((0, len(names))), range(len(parts))
    for rounds_left in reversed(range(_MOST_OUTLIER_ROUNDS)):
        pieces = ((parts[index], outliers) for index in indexes)
        moments = Moments.pooled(work.part(0, 0.3).map(Moments.of, pieces, len(parts)), names)
        to_bin = ((parts[index], outliers, moments, sigma) for index in indexes)
        bins = Bins.pooled(work.part(0.3, 0.9).results(Bins.of, to_bin, len(parts)))
        isolated = are_isolated(moments.scores(bins.mean).T, bins.count, sigma)
        if not rounds_left or not isolated.any() or 2 * isolated.sum() > moments.count:
            break
        outliers, work = np.vstack([outliers, bins.mean.T[isolated]]), work.part(0.9, 1)
    return moments, bins, outliers
