"""Times a case through each interface, and its peers."""

from __future__ import annotations

import json
import os
import pickle
import signal
import subprocess
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from scripts.checkout import ROOT

from . import command_line, in_qgis
from .case import Case, Prepare, UnavailableError
from .peer_venv import peer_python
from .worker import Task

# Each takes the algorithm's id and the parameters.
_THROUGH_PROCESSING = {
    "processing": in_qgis.processing_run,
    "model": in_qgis.model_run,
    "qgis_process": command_line.run,
}
INTERFACES = ("core", *_THROUGH_PROCESSING)
OUTPUTS = ("default", "all")


@dataclass(frozen=True)
class Figures:
    """One measurement, or the reason why there is none."""

    seconds: float | None = None
    megabytes: float | None = None
    cancel_gap: float | None = None
    note: str = ""
    failed: bool = False


@dataclass(frozen=True)
class Row:
    """A case, measured in one way."""

    case: Case
    through: str
    figures: Figures
    outputs: str = ""
    is_peer: bool = False


def time_case(
    case: Case, interfaces: Sequence[str], outputs: Sequence[str], *, limit: float
) -> Iterator[Row]:
    """Measure the peers, then each interface that the case has, with each choice of outputs."""
    offered = _interfaces(case)
    prepared = {name: prepare for name in interfaces if (prepare := offered.get(name))}
    if not prepared:
        return
    try:
        parameters, warm_up = case.parameters(), case.warm_up()
    except UnavailableError as reason:
        yield Row(case, "", Figures(note=f"skipped: {reason}"))
        return

    for peer in case.peers:
        task = Task(peer.prepare, parameters, warm_up, in_qgis=peer.runs_in == "qgis")
        try:
            python = peer_python() if peer.runs_in == "venv" else sys.executable
            figures = measure(task, limit=limit, python=python)
        except UnavailableError as reason:
            figures = Figures(note=f"skipped: {reason}")
        yield Row(case, peer.name, figures, is_peer=True)

    for interface, prepare in prepared.items():
        if interface == "qgis_process":
            task = Task(partial(command_line.start_up, str(case.algorithm)), {}, {})
            yield Row(case, "qgis_process, start-up alone", measure(task, limit=limit))
        for choice in outputs if case.optional_outputs else OUTPUTS[:1]:
            more = case.optional_outputs if choice == "all" else {}
            inside = interface in {"processing", "model"}
            task = Task(prepare, {**parameters, **more}, {**warm_up, **more}, in_qgis=inside)
            yield Row(case, interface, measure(task, limit=limit), choice)


def _interfaces(case: Case) -> dict[str, Prepare | None]:
    if case.algorithm is None:
        return {"core": case.core, "processing": case.chain}
    through = {name: partial(run, case.algorithm) for name, run in _THROUGH_PROCESSING.items()}
    return {"core": case.core, **through}


def measure(task: Task, *, limit: float, python: str = sys.executable) -> Figures:
    """Run a task in a new process, for at most ``limit`` seconds."""
    with TemporaryDirectory(prefix="clusterscape-") as folder:
        result = Path(folder) / "figures.json"
        with subprocess.Popen(
            [python, "-c", "from benchmarks.worker import main; main()", result],
            cwd=ROOT,
            env=os.environ | {"TMPDIR": folder},  # so that a stopped worker leaves nothing
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            start_new_session=True,  # a group of its own, to stop qgis_process with it
        ) as worker:
            try:
                log, _ = worker.communicate(pickle.dumps(task), timeout=limit)
            except subprocess.TimeoutExpired:
                return Figures(note=f"stopped after {limit:g} s")
            finally:
                if worker.poll() is None:
                    os.killpg(worker.pid, signal.SIGKILL)
        if worker.returncode:
            print(log.decode(errors="replace"), file=sys.stderr)
            return Figures(note=f"failed with status {worker.returncode}", failed=True)
        return Figures(**json.loads(result.read_text()))
