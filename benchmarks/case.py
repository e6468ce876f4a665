"""What a method declares in order to be measured."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

Parameters = Mapping[str, Any]
"""As Processing takes them, in plain values."""

Prepare = Callable[[Parameters], Callable[[], object]]
"""Does the untimed set-up and returns the call to time. It is sent to another process by name, so
it must be a module-level function, or a `functools.partial` of one."""

Size = Literal["sample", "city", "ten-times"]
TEMPORARY = "TEMPORARY_OUTPUT"


class UnavailableError(Exception):
    """An input or a peer is absent, so what needs it is skipped."""


@dataclass(frozen=True)
class Peer:
    """Another way to do a case's work, given the same parameters."""

    name: str
    prepare: Prepare
    runs_in: Literal["python", "qgis", "venv"] = "python"
    """``venv`` adds the packages of peers.txt, and must not import QGIS or GDAL's bindings."""


@dataclass(frozen=True, kw_only=True)
class Case:
    """One piece of work on one input."""

    name: str
    size: Size
    algorithm: str | None
    """Its Processing id. None for a chain, and for a step that only the core offers."""
    parameters: Callable[[], Parameters]
    """Builds the input if need be, and returns it with the settings and default outputs."""
    warm_up: Callable[[], Parameters]
    """The same for a tiny input."""
    core: Prepare | None = None
    chain: Prepare | None = None
    """Runs several algorithms, in place of the one that `processing.run` would be given."""
    optional_outputs: Parameters = field(default_factory=dict)
    """The further parameters that ask for every output. The core call gets them too."""
    peers: Sequence[Peer] = ()
    """Ratios are to the fastest."""
    ten_times: str | None = None
    """The name of the case whose input is a tenth of this one's."""


@dataclass(frozen=True)
class Suite:
    """A method's benchmarks."""

    cases: Sequence[Case]
    quality: Mapping[str, Callable[[], str]] = field(default_factory=dict)
    """Functions that return a section of Markdown, by name."""
    on_request: Mapping[str, Callable[[], str]] = field(default_factory=dict)
    """The same, but so slow that each runs only when its exact name is given."""
