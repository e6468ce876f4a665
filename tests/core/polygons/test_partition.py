"""The graph steps, against hand-worked cases and plain references."""

from itertools import pairwise

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from clusterscape.core.polygons import published, robust
from clusterscape.core.polygons.coarsening import match
from clusterscape.core.polygons.levels import Level
from clusterscape.core.polygons.partition import Partitioner
from clusterscape.core.polygons.refining import refine
from clusterscape.core.polygons.silhouette import silhouettes
from clusterscape.core.work import Work

NO_LIMITS = (1, 10**6)


def level_of(edges):
    first, second, weight = (np.array(column) for column in zip(*edges, strict=True))
    nodes, links = np.ones(max(first.max(), second.max()) + 1), np.ones(len(edges))
    return Level(nodes.astype(int), nodes, 4 * nodes, first, second, weight, links, links)


def random_edges(seed, count=20):
    random = np.random.default_rng(seed)
    graph = nx.connected_watts_strogatz_graph(count, 4, 0.3, seed=seed)
    return [(min(edge), max(edge), random.random()) for edge in graph.edges]


def plain_coarsening(edges, phi):
    """Return the paper's clusters before refinement, and the number of levels."""
    weights = {frozenset([frozenset([a]), frozenset([b])]): weight for a, b, weight in edges}
    nodes, levels = set().union(*weights), 0
    while max(weights.values(), default=-1) >= phi:
        parent = {}
        for pair in sorted(weights, key=weights.get, reverse=True):
            if weights[pair] >= phi and not pair & parent.keys():
                parent |= dict.fromkeys(pair, frozenset().union(*pair))
        merged = {}
        for pair, weight in weights.items():
            merged.setdefault(frozenset(parent.get(n, n) for n in pair), []).append(weight)
        weights = {pair: np.mean(values) for pair, values in merged.items() if len(pair) == 2}
        nodes, levels = {parent.get(node, node) for node in nodes}, levels + 1
    return nodes, levels


def test_matching_takes_the_heaviest_edge_first():
    level = level_of([(0, 1, 0.8), (1, 2, 0.9), (2, 3, 0.8), (3, 4, 0.4)])
    assert match(level, level.weight >= 0.5, 99, Work()).tolist() == [0, 1, 1, 2, 3]
    assert match(level, level.weight >= 0.95, 99, Work()) is None


def test_a_coarse_edge_is_the_mean_of_those_it_replaces():
    level = level_of([(0, 1, 0.9), (2, 3, 0.9), (0, 2, 0.2), (1, 2, 0.3), (1, 3, 0.7)])
    assert published.contract(level, np.array([0, 0, 1, 1]), {}).weight == pytest.approx([0.4])


@given(st.integers(0, 999), st.sampled_from([0.3, 0.5, 0.7]))
def test_published_coarsening_matches_a_plain_reference(seed, phi):
    edges = random_edges(seed)
    _, parents = Partitioner(level_of(edges), published, {}, *NO_LIMITS).partition(phi, Work())
    node = np.arange(20)
    for parent in parents:
        node = parent[node]
    groups = {frozenset(np.flatnonzero(node == group).tolist()) for group in set(node)}
    assert (groups, len(parents)) == plain_coarsening(edges, phi)


def test_a_hub_takes_few_levels():
    star = level_of([(0, leaf, 0.9) for leaf in range(1, 5000)])
    cluster, parents = Partitioner(star, published, {}, *NO_LIMITS).partition(0.5, Work())
    assert not cluster.any()
    assert len(parents) == 1


@given(st.integers(0, 999))
def test_published_gains_are_differences_of_mean_shortest_paths(seed):
    edges = random_edges(seed)
    level = level_of(edges)
    cluster, _ = Partitioner(level, published, {}, *NO_LIMITS).partition(0.6, Work())
    graph = nx.Graph([(a, b, {"weight": 1 - weight}) for a, b, weight in edges])

    def mean_path(node, target):
        others = set(np.flatnonzero(cluster == target).tolist()) - {node}
        lengths = nx.shortest_path_length(graph.subgraph({node, *others}), node, weight="weight")
        return np.mean([lengths[other] for other in others] or [0])

    moves = published.moves(level, cluster, 0.6)
    expected = [
        mean_path(node, cluster[node]) - mean_path(node, cluster[neighbour])
        for node, neighbour in zip(moves.node, moves.neighbour, strict=True)
    ]
    assert moves.gain == pytest.approx(expected, abs=1e-9)


@pytest.mark.parametrize(("method", "end_house"), [(published, 1), (robust, 0)])
def test_only_the_published_rule_hands_the_end_of_a_row_to_a_far_barn(method, end_house):
    level = level_of([(n, n + 1, 0.8) for n in range(11)] + [(11, 12, 0.1)])
    moves = method.moves(level, np.array([0] * 12 + [1]), 0.5)
    assert np.count_nonzero(moves.gain[moves.node == 11] > 0) == end_house


def test_robust_refinement_follows_the_stronger_links():
    level = level_of([(0, 1, 0.9), (1, 2, 0.6), (2, 3, 0.58), (2, 4, 0.58), (3, 4, 0.9)])
    cluster = refine(
        level, np.array([0, 0, 0, 1, 1]), lambda *at: robust.moves(*at, 0.5), NO_LIMITS
    )
    assert cluster.tolist() == [0, 0, 1, 1, 1]


def test_refinement_never_cuts_a_cluster_in_two():
    level = level_of([(0, 1, 0.55), (1, 2, 0.55), (1, 3, 0.9), (3, 4, 0.99)])
    cluster = refine(
        level, np.array([0, 0, 0, 1, 1]), lambda *at: robust.moves(*at, 0.5), NO_LIMITS
    )
    assert cluster.tolist() == [0, 0, 0, 1, 1]


def test_each_pass_of_refinement_can_be_cancelled(monkeypatch):
    events, moves = [], published.moves
    monkeypatch.setattr(published, "moves", lambda *at: events.append("pass") or moves(*at))
    partitioner = Partitioner(level_of(random_edges(0, 300)), published, {}, *NO_LIMITS)
    _, parents = partitioner.partition(0.5, Work(progress=events.append))
    assert events.count("pass") > len(parents)
    assert ("pass", "pass") not in pairwise(events)


def test_silhouettes_by_hand():
    centres, chain = np.array([0, 2, 10, 12, 40], dtype=complex), np.arange(4)
    scores = silhouettes(centres, np.array([0, 0, 1, 1, 2]), chain, chain + 1, Work())
    assert scores == pytest.approx([9 / 11, 7 / 9, 7 / 9, 9 / 11, 0])


@pytest.mark.parametrize(("count", "clusters", "error"), [(300, 12, 1e-9), (1500, 3, 0.08)])
def test_silhouettes_match_a_plain_reference(count, clusters, error):
    random = np.random.default_rng(1)
    centres = random.random(count) + 1j * random.random(count)
    cluster = (centres.real * clusters).astype(int)
    order = np.argsort(centres.real)
    expected = []
    for centre, own in zip(centres, cluster, strict=True):
        distance = np.abs(centres - centre)
        within = distance[cluster == own].sum() / ((cluster == own).sum() - 1)
        between = min(distance[cluster == c].mean() for c in (own - 1, own + 1) if c in cluster)
        expected.append((between - within) / max(between, within))
    scores = silhouettes(centres, cluster, order[:-1], order[1:], Work())
    assert scores == pytest.approx(expected, abs=error)
