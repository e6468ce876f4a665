"""Settings that are left to a preset."""

from __future__ import annotations

from dataclasses import replace
from typing import Any, TypeVar

Preset = TypeVar("Preset", bound=Any)


def overridden(preset: Preset, settings: object) -> Preset:
    """Return a copy of a dataclass, with each value of the settings that is not None."""
    given = {name: getattr(settings, name, None) for name in vars(preset)}
    return replace(preset, **{name: value for name, value in given.items() if value is not None})
