"""scikit-learn's clusterings of the same standardised values. Reading them is not timed."""

# ruff: noqa: PLC0415

from __future__ import annotations

from collections.abc import Callable

from clusterscape.core.arrays import Floats

from ..case import Parameters
from .inputs import values


def spectral(parameters: Parameters) -> Callable[[], object]:
    """Prepare spectral clustering on the whole matrix, with σ = 1."""
    from sklearn.cluster import SpectralClustering

    scores = _scores(parameters)
    return lambda: SpectralClustering(parameters["K"], gamma=0.5, random_state=0).fit(scores)


def kmeans(parameters: Parameters) -> Callable[[], object]:
    """Prepare plain k-means with ten starts."""
    from sklearn.cluster import KMeans

    scores = _scores(parameters)
    return lambda: KMeans(parameters["K"], n_init=10, random_state=0).fit(scores)


def _scores(parameters: Parameters) -> Floats:
    samples = values(parameters["INPUT"])
    return (samples - samples.mean(axis=0)) / samples.std(axis=0)
