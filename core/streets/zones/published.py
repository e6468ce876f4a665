"""The paper's six methods: EM, ER, MD, MDR, ES and ESR."""

from __future__ import annotations

from collections import deque
from dataclasses import dataclass, field
from itertools import pairwise

import numpy as np

from ...arrays import Bools, expand, run_starts
from .cosine_tree import Node, cosine, cosine_tree
from .labels import MIXED, Labelled, published_labels
from .profile import Profile, Stretches
from .settings import Thresholds

_KEEP_RUNS_WHOLE = ("md", "mdr")
_SEMANTIC = ("es", "esr")
_REMOVE_ISOLATED = ("er", "mdr", "esr")


@dataclass
class _Extraction:
    """The nodes of one street's tree that are being taken as zones."""

    queue: deque[Node]
    settled: list[Node] = field(default_factory=list)
    isolated: list[Node] = field(default_factory=list)

    def __len__(self) -> int:
        return len(self.queue) + len(self.settled)

    def split(self, node: Node, *, remove_isolated: bool) -> None:
        """Replace a node by its children. A lone unit parted from a longer stretch is isolated."""
        for child in node.children:
            lone = remove_isolated and not child.children and node.last - node.first > 2
            (self.isolated if lone else self.queue).append(child)

    def first_units(self) -> list[int]:
        """Return where the zones start, once isolated units have joined the more similar side."""
        zones = sorted([*self.queue, *self.settled], key=lambda node: node.first)
        lone = {node.first: node for node in self.isolated}
        starts = [min([zones[0].first, *lone])]
        for before, after in pairwise(zones):
            between = [lone[unit].shares for unit in range(before.last, after.first)]
            lean = [cosine(unit, before.shares) - cosine(unit, after.shares) for unit in between]
            starts.append(before.last + int(np.argmax(np.cumsum([0, *lean]))))
        return starts


def published_zones(profile: Profile, rules: Thresholds, method: str) -> Labelled:
    """Zone every track."""
    units = cut_units(profile, rules.unit_length, keep_runs=method in _KEEP_RUNS_WHOLE)
    masses, lengths = profile.masses(units).tolist(), units.length.tolist()
    streets = [
        _Extraction(deque([cosine_tree(masses[first:last], lengths[first:last], first)]))
        for first, last in pairwise([*run_starts(units.track).tolist(), len(units)])
    ]
    k, remove_isolated = rules.k or 1, method in _REMOVE_ISOLATED
    if method in _SEMANTIC:
        _extract_by_meaning(streets, profile, units, rules, remove_isolated=remove_isolated)
    else:
        for street in streets:
            while len(street) < k and (node := max(street.queue, key=lambda n: n.step)).children:
                street.queue.remove(node)
                street.split(node, remove_isolated=remove_isolated)

    leads = np.zeros(len(units), dtype=bool)
    leads[[unit for street in streets for unit in street.first_units()]] = True
    zone = np.cumsum(leads) - 1
    labels = published_labels(
        profile.masses(units.joined(leads)), profile.counts(units), zone, rules
    )
    isolated = np.zeros(len(units), dtype=bool)
    isolated[[node.first for street in streets for node in street.isolated]] = True
    return Labelled(units, zone, labels, isolated)


def cut_units(profile: Profile, length: float, *, keep_runs: bool) -> Stretches:
    """Cut at each multiple of a length or, keeping runs whole, at the next change of function.

    An empty unit has no direction to compare, so it joins a neighbour.
    """
    track, step = expand(np.ceil(profile.length / length).astype(int))
    units = profile.covering(track, step * length)
    if keep_runs:
        changes = 1 + np.flatnonzero(
            (np.diff(profile.function) != 0) | (np.diff(profile.track) != 0)
        )
        changes = np.concatenate([[0], changes, [len(profile.track)]])
        stop = changes[np.searchsorted(changes, units.first)]
        track_of, position = np.append(profile.track, -1), np.append(profile.position, 0)
        start = np.where(
            stop == units.first, units.start, (position[stop - 1] + position[stop]) / 2
        )
        inside = track_of[stop] == units.track
        units = profile.covering(units.track[inside], start[inside])
    opening = units.first == np.searchsorted(profile.track, units.track)
    return units.joined(((units.count > 0) & ~opening) | ~units.follows())


def _extract_by_meaning(
    streets: list[_Extraction],
    profile: Profile,
    units: Stretches,
    rules: Thresholds,
    *,
    remove_isolated: bool,
) -> None:
    """Split breadth first until there are k nodes, but never a mixed one (algorithm 3)."""
    k = rules.k or 1
    while streets := [street for street in streets if street.queue and len(street) < k]:
        nodes = [node for street in streets for node in street.queue]
        is_mixed = dict(zip(nodes, _are_mixed(nodes, profile, units, rules).tolist(), strict=True))
        for street in streets:
            for _ in range(len(street.queue)):
                finished = len(street) >= k
                node = street.queue.popleft()
                if finished or is_mixed[node] or not node.children:
                    street.settled.append(node)
                else:
                    street.split(node, remove_isolated=remove_isolated)


def _are_mixed(nodes: list[Node], profile: Profile, units: Stretches, rules: Thresholds) -> Bools:
    first, last = np.array([(node.first, node.last) for node in nodes]).T
    node, step = expand(last - first)
    masses = profile.masses(units.spanning(first, last - 1))
    return (
        published_labels(masses, profile.counts(units[first[node] + step]), node, rules).kind
        == MIXED
    )
