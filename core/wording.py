"""Values as they appear in messages and legends."""

from __future__ import annotations

from collections.abc import Sequence


def listed(items: Sequence[object], most: int) -> str:
    """Join the first few items, and show that there are more.

    >>> listed([1, 2], 2), listed([1, 2, 3], 2), listed([], 2)
    ('1, 2', '1, 2, …', '')
    """
    return ", ".join(map(str, items[:most])) + (", …" if len(items) > most else "")
