"""The robust method's merge tree over adjacent stretches, built for all streets at once."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from ...arrays import Bools, Floats, Ints, run_positions, scramble
from .evidence import evidence
from .labels import FEWEST_POIS
from .profile import Profile, Stretches

SHORTEST_ZONE = 100.0
_LATER = 1e7


@dataclass(frozen=True)
class _Round:
    """Merges made at once. Each removes the border before leaf ``right``."""

    left: Ints
    right: Ints
    loss: Floats
    """The evidence that each merge gives up."""
    evidence: Floats
    optional: Bools
    """Whether both sides could be zones by themselves."""


def _is_viable(stretches: Stretches) -> Bools:
    return (stretches.length >= SHORTEST_ZONE) & (stretches.count >= FEWEST_POIS)


def prune(profile: Profile, leaves: Stretches, price: Floats) -> Stretches:
    """Return the nodes of the tree with the most evidence, less each track's price for a zone."""
    rounds = _merge(profile, leaves)
    cost = price[leaves.track]
    best = evidence(profile.masses(leaves)) - cost
    splits = []
    for merges in rounds:
        whole = merges.evidence - cost[merges.left]
        parted = np.where(merges.optional, best[merges.left] + best[merges.right], -np.inf)
        splits.append(parted > whole)
        best[merges.left] = np.maximum(whole, parted)

    leads = ~leaves.follows()
    is_open = leads.copy()  # by its first leaf: whether a node is reached from the root
    for merges, split in zip(reversed(rounds), reversed(splits), strict=True):
        is_open[merges.left] &= split
        is_open[merges.right] = leads[merges.right] = is_open[merges.left]
    return leaves.joined(leads)


def cut(profile: Profile, leaves: Stretches, k: int) -> Stretches:
    """Return at most k nodes a track, or one for each run of leaves: those hardest to merge."""
    height = np.full(len(leaves), -np.inf)  # of the node that starts at each leaf
    border, order = np.full(len(leaves), np.inf), np.zeros(len(leaves))
    for number, merges in enumerate(_merge(profile, leaves)):
        merged = np.maximum(np.maximum(height[merges.left], height[merges.right]), merges.loss)
        merged[~merges.optional] = -np.inf
        height[merges.left] = border[merges.right] = merged
        order[merges.right] = number
    ranked = np.lexsort((-order, -border, leaves.track))
    leads = border == np.inf
    leads[ranked[run_positions(leaves.track[ranked]) < k]] = True
    return leaves.joined(leads & (border > -np.inf))


def _merge(profile: Profile, leaves: Stretches) -> list[_Round]:
    """Merge, round by round, each pair that loses less than the pairs on either side of it.

    Nodes too short or empty to be zones go first. Ties fall in a scattered order, so that a share
    of all pairs merges in each round.
    """
    follows = leaves.follows()
    ties = scramble(run_positions(leaves.track)) / 2.0**64 * 1e-5
    head = tail = np.arange(len(leaves))  # each node's first and last leaf
    own, viable, rounds = evidence(profile.masses(leaves)), _is_viable(leaves), []
    while len(pair := np.flatnonzero(follows[head])):
        joined = leaves.spanning(head[pair - 1], tail[pair])
        together = evidence(profile.masses(joined))
        loss, optional = own[pair - 1] + own[pair] - together, viable[pair - 1] & viable[pair]
        rank = np.full(len(head) + 1, np.inf)
        rank[pair] = np.round(loss, 4) + ties[head[pair]] + _LATER * optional
        chosen = (rank[pair] < rank[pair - 1]) & (rank[pair] <= rank[pair + 1])
        pair = pair[chosen]
        rounds.append(
            _Round(head[pair - 1], head[pair], loss[chosen], together[chosen], optional[chosen])
        )

        tail = tail.copy()
        own[pair - 1], tail[pair - 1] = together[chosen], tail[pair]
        viable[pair - 1] = _is_viable(joined[chosen])
        kept = np.ones(len(head), dtype=bool)
        kept[pair] = False
        head, tail, own, viable = head[kept], tail[kept], own[kept], viable[kept]
    return rounds
