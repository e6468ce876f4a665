"""What `group_buildings` returns."""

from __future__ import annotations

from dataclasses import dataclass, field

from ...arrays import Ints
from ...colouring import colour_groups
from .links import Links


@dataclass(frozen=True)
class BuildingGroups:
    """The groups of the input's rows."""

    group_id: Ints
    """From 1, in the order of the rows; 0 for a row with no polygon."""
    _site_group: Ints = field(repr=False)
    _links: Links = field(repr=False)

    @property
    def count(self) -> int:
        """The number of groups, those of one building included."""
        return int(self.group_id.max(initial=0))

    def colours(self, count: int) -> Ints:
        """Return one of ``count`` colours for each group, unlike its neighbours'; -1 if lone."""
        return colour_groups(self._site_group, self._links.first, self._links.second, count)
