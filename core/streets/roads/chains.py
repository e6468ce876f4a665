"""Pairs the ends of lines, and strings the paired lines together."""

from __future__ import annotations

import numpy as np

from ...arrays import Ints
from ...work import Work, blocks
from .lines import Lines

_STEPS_PER_REPORT = 50_000


def pair_ends(first: Ints, second: Ints, count: int, work: Work) -> Ints:
    """Give each of ``count`` ends a partner, or -1, from candidate pairs that come best first."""
    partner = [-1] * count
    for block in blocks(len(first), _STEPS_PER_REPORT):
        for one, other in zip(first[block].tolist(), second[block].tolist(), strict=True):
            if partner[one] < 0 and partner[other] < 0:
                partner[one], partner[other] = other, one
        work.report(block.stop / max(len(first), 1))
    return np.array(partner, dtype=np.int64)


def string_together(lines: Lines, partner: Ints, work: Work) -> tuple[Lines, Ints]:
    """Return the chains of paired lines, and which old end each of their ends is."""
    partners, seen = partner.tolist(), bytearray(len(lines))
    entries: list[int] = []
    chain: list[int] = []
    count = 0
    # What the walks from free ends leave over are rings.
    for start in [*np.flatnonzero(partner < 0).tolist(), *range(0, len(partners), 2)]:
        if seen[start >> 1]:
            continue
        end = start
        while end >= 0 and not seen[end >> 1]:
            seen[end >> 1] = True
            entries.append(end)
            chain.append(count)
            end = partners[end ^ 1]
            if len(entries) % _STEPS_PER_REPORT == 0:
                work.report(len(entries) / len(lines))
        count += 1
    entry, into = np.array(entries), np.array(chain)
    sizes = np.bincount(into)
    stops = np.cumsum(sizes)
    old_ends = np.column_stack([entry[stops - sizes], entry[stops - 1] ^ 1]).ravel()
    return lines.arranged(entry >> 1, entry % 2 == 1, into), old_ends
