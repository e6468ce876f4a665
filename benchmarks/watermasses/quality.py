"""Agreement with the dense solution, on the real ocean samples."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

import numpy as np

from clusterscape.core.arrays import Floats
from clusterscape.core.watermasses import MassSettings, fit_water_masses
from clusterscape.core.watermasses.bottles import BottleSettings, read_bottles

from ..case import UnavailableError
from ..files import shared
from ..markdown import table
from .inputs import netcdf_arrays

_KS = (None, 2, 3, 4)
_MOST_SAMPLES = 5_000  # the dense matrix grows with their square
_STARTS = 200  # with 20, the reference's own k-means can stop at a worse optimum
_LEVITUS_100_M, _ARCTIC_100_M = 6, 7
_A03_VARIABLES = ("CTDTMP", "CTDSAL", "OXYGEN", "SILCAT", "NO2+NO3", "PHSPHT")


def _levitus(level: int, west: int, east: int, south: int, north: int) -> Floats:
    cells = netcdf_arrays(shared("ocean/levitus_climatology.cdf"))
    return cells[level, south + 90 : north + 90, west - 20 : east - 20]  # it starts at 20° E


def _arctic(level: int) -> Floats:
    return netcdf_arrays(shared("ocean/Arctic20_1to5Feb_2016.nc"))[0, level]


def _nordic() -> Floats:
    path = shared("ocean/Nordic_subset.nc")
    return netcdf_arrays(path)[:, -1, netcdf_arrays(path, "mask_rho")[..., 0] > 0.5]


def _a03(variables: int) -> Floats:
    columns = read_bottles(shared("ocean/a03_hy1.csv"), BottleSettings(discard="none")).columns
    return np.column_stack([columns[name] for name in _A03_VARIABLES[:variables]])


SAMPLES: dict[str, Callable[[], Floats]] = {
    "Levitus, Kuroshio, 100 m": partial(_levitus, _LEVITUS_100_M, 120, 180, 20, 50),
    "Levitus, North Atlantic, 0 m": partial(_levitus, 0, 280, 360, 20, 65),
    "Levitus, Indian Ocean, 0 m": partial(_levitus, 0, 40, 110, -30, 25),
    "Levitus, Agulhas, 100 m": partial(_levitus, _LEVITUS_100_M, 20, 80, -65, -25),
    "Levitus, globe, 100 m": partial(_levitus, _LEVITUS_100_M, 20, 380, -90, 90),
    "Arctic20, 0 m": partial(_arctic, 0),
    "Arctic20, 100 m": partial(_arctic, _ARCTIC_100_M),
    "Nordic, top level": _nordic,
    **{f"A03, {count} variables": partial(_a03, count) for count in range(2, 7)},
    "Argo": lambda: netcdf_arrays(shared("ocean/2901780_prof.nc"), "TEMP,PSAL"),
}


def dense_agreement() -> str:
    """Return the section on quality."""
    header = ["Data", "Samples", "Outliers", *(f"k = {k or 'automatic'}" for k in _KS)]
    rows = [[name, *_scores(read)] for name, read in SAMPLES.items()]
    return (
        f"## Water masses against the dense solution\n\n{table(header, rows)}\n\n"
        "Adjusted Rand index over the kept samples; the automatic k is in brackets. Data with over "
        f"{_MOST_SAMPLES:,} samples is thinned evenly."
    )


def _scores(read: Callable[[], Floats]) -> list[str]:
    # Imported here, or they would count towards the peak memory of the core's cases.
    from sklearn.metrics import adjusted_rand_score  # noqa: PLC0415

    from tests.dense_reference import dense_spectral  # type: ignore[import-not-found]  # noqa: PLC0415

    try:
        cells = read()
    except UnavailableError as reason:
        return [f"skipped: {reason}", "", *[""] * len(_KS)]
    samples = cells[np.isfinite(cells).all(axis=-1)]
    samples, scores = samples[:: -(-len(samples) // _MOST_SAMPLES)], []
    for k in _KS:
        model = fit_water_masses(samples, MassSettings(k=k))
        found = model.predict(samples).mass_id
        labels, _ = dense_spectral(samples[found > 0], model.k, starts=_STARTS)
        score = adjusted_rand_score(labels, found[found > 0])
        scores.append(f"{score:.3f}" if k else f"{score:.3f} ({model.k})")
    return [f"{len(samples):,}", str(len(model.outliers)), *scores]
