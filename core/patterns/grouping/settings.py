"""What a user can choose, and the default."""

from __future__ import annotations

from dataclasses import dataclass

from ...errors import InputError


@dataclass(frozen=True, kw_only=True)
class GroupSettings:
    """Settings of `group_buildings`."""

    target_size: int = 50
    """A block is split into its number of buildings over this, rounded, groups."""

    def __post_init__(self) -> None:
        if not self.target_size >= 1:
            raise InputError(
                "The target group size is {size}. Use 1 or more.", size=self.target_size
            )
