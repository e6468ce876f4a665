from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import adjusted_rand_score

from clusterscape.core.errors import InputError
from clusterscape.core.watermasses import MassSettings, binning, fit_blocks, fit_water_masses
from clusterscape.core.watermasses.eigenpairs import leading_eigenpairs
from tests.dense_reference import dense_spectral

seeds = st.integers(0, 999)


def waters(seed, count=900, variables=2, types=3, mixed=0.2):
    """Return samples around some water types, a share of them on the mixing lines between."""
    random = np.random.default_rng(seed)
    sources = np.eye(types)[:, np.arange(variables) % types] * 6 + random.normal(
        size=(types, variables)
    )
    one, other = sources[random.integers(types, size=(2, count))]
    share = random.random((count, 1)) * (random.random((count, 1)) < mixed)
    return one + share * (other - one) + random.normal(size=(count, variables)) * 0.5


def masses(samples, **settings):
    return fit_water_masses(samples, MassSettings(**settings)).predict(samples).mass_id


@given(seeds, st.integers(2, 6), st.sampled_from([0.3, 1, 2]))
def test_agreement_with_the_dense_solution(seed, variables, sigma):
    samples = waters(seed, variables=variables)
    model = fit_water_masses(samples, MassSettings(k=3, sigma=sigma))
    labels, eigenvalues = dense_spectral(samples, 3, sigma)
    assert adjusted_rand_score(labels, model.predict(samples).mass_id) >= 0.99
    assert model.eigenvalues[:3] == pytest.approx(eigenvalues, abs=0.01)


def test_a_small_sigma_follows_two_rings():
    random = np.random.default_rng(0)
    ring = np.arange(1500) % 2
    points = (1 + 2 * ring + random.normal(size=1500) * 0.08) * np.exp(7j * random.random(1500))
    found = masses(np.column_stack([points.real, points.imag]), k=2, sigma=0.1)
    assert adjusted_rand_score(ring, found) == 1


def test_a_rare_water_type_among_many_samples_is_a_mass():
    plume = np.random.default_rng(1).normal([3, -25], 0.5, (100, 2))
    found = masses(np.vstack([waters(0, 200_000, mixed=0), plume]), k=4)
    assert np.flatnonzero(found == found[-1]).tolist() == list(range(200_000, 200_100))


@pytest.mark.parametrize("variables", [2, 4])
def test_bins_and_blocks_agree_with_the_samples_themselves(variables, monkeypatch):
    samples = waters(3, 20_000, variables)
    exact = fit_water_masses(samples)
    monkeypatch.setattr(binning, "MOST_BINS", 3000)
    binned = fit_blocks([*np.array_split(samples, 7), samples[:0]], names=exact.names)
    assert len(binned.points) <= 3000
    assert adjusted_rand_score(*(m.predict(samples).mass_id for m in (exact, binned))) >= 0.99
    assert binned.centres == pytest.approx(exact.centres, abs=0.02)


@pytest.mark.parametrize(
    "centres",
    [
        [(0, 0), (9, 9)],
        [(0, 0), (9, 9), (18, 18)],
        [(0, 0), (9, 0), (0, 9), (9, 9)],
        [(0, 0), (18, 0), (0, 18), (18, 18), (9, 9)],
    ],
)
def test_k_follows_the_eigenvalues(centres):
    samples = (
        np.repeat(centres, 100, axis=0)
        + np.random.default_rng(0).normal(size=(100 * len(centres), 2)) / 2
    )
    assert fit_water_masses(samples).k == len(centres)


@given(seeds)
def test_row_order_units_and_threads_change_nothing(seed):
    samples, order = waters(seed), np.random.default_rng(seed).permutation(900)
    other = (samples * [1.8, 1000] + [32, 0])[order]
    with ThreadPoolExecutor(5) as threads:
        found = fit_water_masses(other, executor=threads).predict(other, executor=threads)
    assert found.mass_id.tolist() == masses(samples)[order].tolist()


def test_ids_rise_with_the_first_variable_and_centres_are_means():
    samples = waters(0)
    model = fit_water_masses(samples)
    found = model.predict(samples).mass_id
    assert (np.diff(model.centres[:, 0]) > 0).all()
    members = samples[found == 2]
    assert model.centres[1] == pytest.approx(members.mean(axis=0))
    assert model.radii[1] == pytest.approx(
        np.sqrt((members.var(axis=0) / samples.var(axis=0)).sum())
    )


@pytest.mark.parametrize("count", [900, 70_000])
def test_bad_values_change_nothing_for_the_rest(count):
    samples, bad = waters(0, count), [[3, -30], [1e20, 3], [9999, 3], [np.nan, 3], [np.inf, 3]]
    model = fit_water_masses(np.vstack([samples, bad]))
    found, clean = model.predict(np.vstack([samples, bad])), fit_water_masses(samples)
    assert found.is_outlier[count:].tolist() == [True, True, True, False, False]
    assert not found.mass_id[count:].any()
    assert found.membership[:count] == pytest.approx(clean.predict(samples).membership)


@pytest.mark.parametrize("sigma", [0.2, 1])
def test_a_long_tail_is_no_outlier(sigma):
    tail = np.column_stack([np.zeros(40), -np.geomspace(1, 40, 40)])
    assert masses(np.vstack([waters(0), tail]), sigma=sigma).all()


@pytest.mark.parametrize(
    ("samples", "settings", "message"),
    [
        ([[1, 35], [2, 35]], {}, "“variable 2” is constant"),
        ([[1, 35], [2, 36]] * 5, {"k": 3}, "only 2 different samples"),
        ([[np.nan, 35]], {}, "No sample has a value"),
        (waters(0), {"mixing_masses": (1, 7)}, "ids from 1 to 3"),
        (waters(0), {"k": 20, "sigma": 10}, "Lower K or SIGMA"),
        (waters(0), {"alpha": 2}, "ALPHA is 2"),
    ],
)
def test_bad_input(samples, settings, message):
    with pytest.raises(InputError, match=message):
        masses(samples, **settings)


def test_a_large_eigenproblem_keeps_repeated_values_and_can_be_cancelled():
    values = np.append(np.geomspace(1e-6, 0.7, 897), [1, 1, 1])
    turn = np.linalg.qr(np.random.default_rng(1).normal(size=(900, 900)))[0]
    matrix, checks = turn * values @ turn.T, []
    found, vectors = leading_eigenpairs(matrix, 12, lambda: checks.append(1))
    assert found == pytest.approx(values[-12:])
    assert matrix @ vectors == pytest.approx(vectors * found, abs=1e-8)
    assert 0 < len(checks) < 100
