"""Takes one measurement in a process of its own, so that its peak memory is its own.

This also runs in the peers' venv, so it needs only the standard library.
"""

from __future__ import annotations

import json
import pickle
import resource
import sys
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from pathlib import Path
from time import perf_counter

from .case import Parameters, Prepare

_MOST_REPEATS = 5
_ENOUGH_SECONDS = 2.0


@dataclass(frozen=True)
class Task:
    """A call to time."""

    prepare: Prepare
    parameters: Parameters
    warm_up: Parameters
    in_qgis: bool = False


@dataclass(frozen=True)
class CancelGap:
    """Returned by a timed call that watched for chances to cancel: the longest wait for one."""

    seconds: float


def _measure(task: Task) -> dict[str, float]:
    task.prepare(task.warm_up)()
    call = task.prepare(task.parameters)
    times: list[float] = []
    found: dict[str, float] = {}
    while len(times) < _MOST_REPEATS and sum(times) < _ENOUGH_SECONDS:
        start = perf_counter()
        result = call()
        times.append(perf_counter() - start)
        found.setdefault("megabytes", _peak_bytes() / 1e6)  # before repeats can add to it
        if isinstance(result, CancelGap):
            found["cancel_gap"] = max(result.seconds, found.get("cancel_gap", 0))
        del result
    return {"seconds": min(times), **found}


def _peak_bytes() -> int:
    """Return the peak of this process, or of a program that it ran if that is higher."""
    children = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
    if sys.platform != "linux":
        return max(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss, children)
    # Linux starts a process's ru_maxrss at its parent's peak.
    own = Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0]
    return 1024 * max(int(own), children)


def _surroundings(task: Task) -> AbstractContextManager[None]:
    if not task.in_qgis:
        return nullcontext()
    from scripts.headless import headless_qgis  # noqa: PLC0415

    return headless_qgis()


def main() -> None:
    """Read a task from standard input, and write its figures to the file named."""
    task = pickle.load(sys.stdin.buffer)  # noqa: S301  # written by the parent process
    with _surroundings(task):
        Path(sys.argv[1]).write_text(json.dumps(_measure(task)))
