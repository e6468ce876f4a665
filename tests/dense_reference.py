"""Spectral clustering as the paper writes it, with the whole matrix."""

import numpy as np
from scipy.sparse.linalg import eigsh
from scipy.spatial.distance import cdist
from sklearn.cluster import KMeans


def dense_spectral(samples, k, sigma=1.0, starts=20):
    """Return the labels, and the k leading eigenvalues."""
    scores = (samples - samples.mean(axis=0)) / samples.std(axis=0)
    affinity = np.exp(-cdist(scores, scores, "sqeuclidean") / (2 * sigma**2))
    scale = affinity.sum(axis=1) ** -0.5
    values, vectors = eigsh(affinity * scale * scale[:, None], k, which="LA", v0=scale)
    rows = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
    return KMeans(k, n_init=starts, tol=0, random_state=0).fit_predict(rows), values[::-1]
