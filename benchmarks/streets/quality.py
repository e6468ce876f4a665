"""How well planted zones are found, and how often zones are found where there are none."""

from __future__ import annotations

import json
import subprocess
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from clusterscape.core.streets.zones import ZoneSettings, zone_streets
from scripts.checkout import ROOT

from ..case import UnavailableError
from ..markdown import table
from ..peer_venv import peer_python
from .peers import Zone
from .planted import Planted, plant

# No constant of any method was chosen on these seeds.
_SEED_BY_DENSITY = {30: 5101, 100: 5102, 300: 5103}
_STREETS, _ZONES = 500, 8
_METHODS = {"default": ZoneSettings(), "ES, true k": ZoneSettings(method="es", k=_ZONES)}


def planted_accuracy() -> str:
    """Return the section on quality."""
    rows = []
    for per_km, seed in _SEED_BY_DENSITY.items():
        arguments: dict[str, Any] = {"seed": seed, "per_km": per_km}
        arguments |= {"streets": _STREETS, "zones": _ZONES}
        planted = plant(**arguments)
        cells = [_scores(planted, *_own_zones(planted, each)) for each in _METHODS.values()]
        try:
            cells.append(_scores(planted, *_peer_zones(arguments)))
        except UnavailableError as reason:
            cells.append(f"skipped: {reason}")
        rows.append([str(per_km), *cells])
    return (
        "## Zones of planted streets\n\n"
        f"{table(['POIs per km', *_METHODS, 'peer: KernelCPD'], rows)}\n\n"
        f"The share of length with exactly the right label, on {_STREETS} streets of {_ZONES} "
        "zones; in brackets, the share of streets that are split once their functions are shuffled."
    )


def _scores(planted: Planted, found: Sequence[Zone], by_chance: Sequence[Zone]) -> str:
    split = np.mean(np.bincount([zone[0] for zone in by_chance]) > 1)
    return f"{planted.accuracy(*zip(*found, strict=True)):.1%} ({split:.1%})"


def _own_zones(planted: Planted, settings: ZoneSettings) -> list[list[Zone]]:
    runs = (
        zone_streets(planted.streets, planted.pois, functions, settings)
        for functions in (planted.functions, planted.shuffled_functions())
    )
    return [list(zip(z.street, z.from_m, z.to_m, z.label, strict=True)) for z in runs]


def _peer_zones(arguments: Mapping[str, object]) -> list[list[Zone]]:
    code = "from benchmarks.streets.peers import print_planted_zones; print_planted_zones()"
    command = [peer_python(), "-c", code]
    return json.loads(
        subprocess.check_output(command, input=json.dumps(arguments), text=True, cwd=ROOT)
    )
