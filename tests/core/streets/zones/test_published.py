"""The paper's worked examples, and our readings of it."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from clusterscape.core.streets.zones.cosine_tree import Node, cosine_tree, merged
from clusterscape.core.streets.zones.gini import hierarchical_gini
from clusterscape.core.streets.zones.labels import MIXED, mixed_candidates, published_labels
from clusterscape.core.streets.zones.profile import Profile
from clusterscape.core.streets.zones.published import cut_units, published_zones
from clusterscape.core.streets.zones.settings import PUBLISHED
from clusterscape.core.streets.zones.silhouette import adjacent_silhouettes


def counts_of(text):
    return np.array(
        [[unit.count(letter) for letter in "abcdef"] for unit in text.split("|")], float
    )


def one_zone(units):
    return np.zeros(len(units), dtype=int)


def profile_of(letters):
    """Return a street with a POI in the middle of each metre."""
    count, function = len(letters), np.array(["abcdef".index(letter) for letter in letters])
    return Profile(
        np.array([float(count)]),
        one_zone(letters),
        np.arange(count) + 0.5,
        function,
        np.ones(count),
        6,
    )


def spelled(letters, stretches):
    return "|".join(letters[a:b] for a, b in zip(stretches.first, stretches.last, strict=True))


def zones_of(text, method, **rules):
    letters, rules = text.replace("|", ""), replace(PUBLISHED, unit_length=text.index("|"), **rules)
    found = published_zones(profile_of(letters), rules, method)
    return spelled(letters, found.units.joined(np.diff(found.zone, prepend=-1) > 0))


@pytest.mark.parametrize(("text", "gini"), [("aa|aa|bb|bb|aa|bb", 1.5), ("ab|ab|ab|ab|ab|ab", 5.5)])
def test_linear_hierarchical_gini(text, gini):
    assert hierarchical_gini(counts_of(text), np.zeros(6, dtype=int))[0] == pytest.approx([gini])


@given(st.lists(st.lists(st.tuples(*[st.integers(0, 4)] * 3), min_size=1, max_size=13), min_size=1))
def test_gini_matches_a_plain_reference(zones):
    def plain(level):
        nodes = list(level)
        while len(level) > 1:
            pairs = [level[i] + level[i + 1] for i in range(0, len(level) - 1, 2)]
            nodes += pairs
            level = pairs + level[2 * len(pairs) :]
        return sum(1 - ((node / node.sum()) ** 2).sum() for node in nodes if node.any())

    zone = np.repeat(np.arange(len(zones)), [len(units) for units in zones])
    found, _ = hierarchical_gini(np.concatenate(zones).astype(float), zone)
    assert found == pytest.approx([plain(list(np.array(units))) for units in zones])


@pytest.mark.parametrize("units", [4, 16, 64])
def test_evenness_parts_a_mix_from_two_blocks_at_any_length(units):
    mix = counts_of("|".join(["aabb"] * units))
    blocks = counts_of("|".join(["aaaa"] * (units // 2) + ["bbbb"] * (units // 2)))
    assert hierarchical_gini(mix, one_zone(mix))[1] >= 1
    assert hierarchical_gini(blocks, one_zone(blocks))[1] < 0.4


def test_a_candidate_is_judged_on_its_own_classes():
    units = counts_of("cccee|cceeabb")  # (3, 2) and (2, 2) of the candidate's two
    rules = replace(PUBLISHED, theta=0.6, beta=0.4)
    labels = published_labels(units.sum(axis=0, keepdims=True), units, one_zone(units), rules)
    assert labels.kind == [MIXED]
    assert labels.gini == pytest.approx([12 / 25 + 1 / 2 + 40 / 81])


def test_floating_point_does_not_spoil_a_mixed_candidate():
    share = np.array([[0.1, 0.2, 0.4, 0, 0.3, 0]])
    assert np.flatnonzero(mixed_candidates(share, 0.6, 0.1)).tolist() == [2, 4]
    assert not mixed_candidates(share, 0.6, 0.09).any()
    assert not mixed_candidates(share, 0.71, 0.1).any()


def test_equation_1_weighs_by_length():
    left, right = Node(0, 1, 2, (0, 0.6, 0.4, 0, 0, 0)), Node(1, 2, 4, (0, 0.2, 0.6, 0, 0.2, 0))
    assert merged(left, right, 1).shares == pytest.approx([0, 0.333, 0.533, 0, 0.133, 0], abs=5e-4)


@pytest.mark.parametrize(
    ("keep_runs", "units"), [(False, "aaabb|cccca|aaccc"), (True, "aaabb|ccccaaa|ccc")]
)
def test_the_two_ways_to_cut_units(keep_runs, units):
    letters = "aaabbccccaaaccc"
    assert spelled(letters, cut_units(profile_of(letters), 5, keep_runs=keep_runs)) == units


@given(st.integers(0, 999))
def test_the_tree_matches_the_papers_quadratic_algorithm(seed):
    masses = np.random.default_rng(seed).random((15, 4))
    nodes = [(unit, 1, row / row.sum()) for unit, row in enumerate(masses)]
    expected = []
    while len(nodes) > 1:
        vectors = np.array([shares / np.linalg.norm(shares) for *_, shares in nodes])
        at = int(np.argmax((vectors[1:] * vectors[:-1]).sum(axis=1)))
        (first, one, left), (_, other, right) = nodes[at : at + 2]
        nodes[at : at + 2] = [(first, one + other, (one * left + other * right) / (one + other))]
        expected.append((first, first + one + other))
    found = [cosine_tree(masses.tolist(), [1] * 15)]
    for node in found:
        found.extend(child for child in node.children if child.children)
    assert [(n.first, n.last) for n in sorted(found, key=lambda node: node.step)] == expected


def test_a_mixed_node_is_not_split():
    assert zones_of("aab|abb|aab|abb", "em", k=4) == "aab|abb|aab|abb"
    assert zones_of("aab|abb|aab|abb", "es", k=4) == "aababbaababb"


@pytest.mark.parametrize(("kept", "removed"), [("em", "er"), ("es", "esr")])
def test_an_isolated_unit_does_not_use_up_a_zone(kept, removed):
    street = "aaaa|aaaa|aaaa|aaab|abbb|abbb|cccc"
    assert zones_of(street, kept, k=2) == "aaaaaaaaaaaaaaababbbabbb|cccc"
    assert zones_of(street, removed, k=2) == "aaaaaaaaaaaaaaab|abbbabbbcccc"


def test_the_silhouette_looks_only_at_adjacent_zones():
    units, zone = counts_of("a|a|b|ab|a|a"), np.array([0, 0, 1, 1, 2, 2])
    near = 1 - 0.5**0.5  # the cosine distance from ab to a or to b
    scores = adjacent_silhouettes(units, zone, one_zone(units))
    assert scores == pytest.approx([1, (1 - near) / 2, 1])
