from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from clusterscape.core.errors import InputError
from clusterscape.core.watermasses import (
    MassSettings,
    fit_water_masses,
    mixing_areas,
    optimize_mixing,
)
from clusterscape.core.watermasses.samples import samples_of
from tests.core.watermasses.test_fit import waters

# Masses at 0 and 10: four samples of radius 1, and two of radius 2.
TWO = np.array([[-1], [-1], [1], [1], [8], [12]])


@pytest.mark.parametrize(
    ("influence", "first"), [("radius", 1 / 2), ("count", 4 / 5), ("volume", 1 / 2)]
)
def test_memberships_by_hand(influence, first):
    found = fit_water_masses(TWO, MassSettings(k=2, influence=influence)).predict(
        [[10 / 3], [0], [10]]
    )
    assert found.membership == pytest.approx(np.array([[first, 1 - first], [1, 0], [0, 1]]))


def test_beta_keeps_the_zone_between_the_centres():
    found = fit_water_masses(TWO, MassSettings(k=2)).predict([[10 / 3], [5], [-10]])
    assert found.least_alpha == pytest.approx([0, 1 / 3, 0])
    assert found.least_beta == pytest.approx([0, 0, 2])
    assert found.zone.tolist() == [1, 0, 0]


def test_a_mass_between_two_others_is_not_their_mixture():
    samples = np.array([[-1], [1], [9], [11], [19], [21]])
    assert not fit_water_masses(samples, MassSettings(k=3)).predict(samples).zone.any()
    named = fit_water_masses(samples, MassSettings(k=3, mixing_masses=(3, 1)))
    assert (named.zone_names, named.predict(samples).zone.tolist()) == (["1+3"], [0, 0, 1, 1, 0, 0])


@given(st.integers(0, 99), st.sampled_from([(), (1, 2, 4)]))
def test_zones_match_a_plain_reference(seed, named):
    samples = waters(seed, 300, variables=4, types=4, mixed=0.6)
    model = fit_water_masses(samples, MassSettings(k=4, alpha=0.2, beta=0.5, mixing_masses=named))
    centres, expected = model.centres / samples.std(axis=0), []
    for sample in samples / samples.std(axis=0):
        d = np.linalg.norm(sample - centres, axis=1)
        h = model.radii / d / (model.radii / d).sum()
        masses = [number - 1 for number in named] or sorted(np.argsort(h)[-2:])
        mixes = all(
            abs(h[m] - h[n]) <= 0.2 and d[m] + d[n] <= 1.5 * np.linalg.norm(centres[m] - centres[n])
            for m, n in combinations(masses, 2)
        )
        expected.append("+".join(str(mass + 1) for mass in masses) if mixes else None)
    assert [[None, *model.zone_names][zone] for zone in model.predict(samples).zone] == expected


def test_the_sweep_gives_the_areas_of_single_runs():
    samples, area = waters(0), np.linspace(1, 2, 900)
    table = mixing_areas(fit_water_masses(samples).predict(samples), area)
    for row, column in ((2, 4), (0, 19), (9, 0)):
        settings = MassSettings(alpha=(row + 1) / 20, beta=(column + 1) / 20)
        zone = fit_water_masses(samples, settings).predict(samples).zone
        assert table[row, column] == pytest.approx(area[zone > 0].sum())


def test_the_choice_by_hand():
    areas = np.full((4, 20, 20), 10.0)
    areas[1:3] = 11
    areas[1:3, 5, 7], areas[1:3, 3, 9], areas[1:3, 2, 2] = 30, 29, 25
    areas[:, 0, 0] = [0.1, 1, 1, 0.1]  # the greatest change, but under 1% of the sea
    choice = optimize_mixing(areas, 100, 1, 2)
    assert [choice.irb[5, 7], choice.ira[5, 7], choice.ra[5, 7]] == pytest.approx([2, 2, 0.2])
    assert choice.tr[5, 7] == pytest.approx(4.2)
    assert (choice.alpha, choice.beta) == (0.2, 0.5)


def test_an_event_that_shrinks_the_zone_and_a_trend_that_is_none():
    steps = np.ones((3, 20, 20))
    assert optimize_mixing(steps * np.array([20, 5, 20])[:, None, None], 100, 1, 1).alpha == 0.05
    assert optimize_mixing(steps * np.array([5, 12, 15])[:, None, None], 100, 1, 1).alpha is None
    with pytest.raises(InputError, match="one before it"):
        optimize_mixing(steps, 100, 0, 1)


def test_an_ambiguous_comma_is_refused():
    with pytest.raises(InputError, match="“1,250” could have a decimal comma"):
        samples_of({"pressure": ["980", "1,250"]})


@pytest.mark.parametrize(("during", "is_faint"), [(49, True), (51, True), (10, False), (90, False)])
def test_an_event_is_faint_where_the_zones_size_outweighs_its_change(during, is_faint):
    areas = np.ones((3, 20, 20)) * np.array([50, during, 50])[:, None, None]
    assert optimize_mixing(areas, 100, 1, 1).is_faint is is_faint
