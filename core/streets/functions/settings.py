"""What a user can choose, and the defaults."""

from __future__ import annotations

from dataclasses import dataclass

from ...errors import InputError, check_choice
from .mapping import FunctionMapping

PRESETS = ("osm", "baidu", "amap", "custom")
MOST_POIS = 2_000_000


@dataclass(frozen=True, kw_only=True)
class PoiSettings:
    """Settings of `classify_pois`."""

    preset: str = "osm"
    category_field: str | None = None
    """None finds the fields by their usual names."""
    mapping: FunctionMapping | None = None
    """The user's own table, which is asked before the preset."""

    def __post_init__(self) -> None:
        check_choice("PRESET", self.preset, PRESETS)
        if self.preset == "custom" and self.mapping is None:
            raise InputError(
                "The preset “custom” needs a mapping table with two columns, category and "
                "function. Give one, or choose another preset."
            )
