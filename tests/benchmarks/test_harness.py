"""The harness measures, skips and reports. No test here depends on a timing."""

from dataclasses import replace

from benchmarks import __main__ as command
from benchmarks import files
from benchmarks.case import Suite
from benchmarks.measuring import Figures, Row, time_case
from benchmarks.polygons.cases import SUITE
from benchmarks.report import timings

CASES = {case.name: case for case in SUITE.cases}


def test_a_case_is_measured_beside_its_peer(tmp_path, monkeypatch):
    monkeypatch.setattr(files, "_BUILT", tmp_path)
    case = CASES["polygons/finland"]
    tiny = replace(case, parameters=case.warm_up)
    peer, core, run = time_case(tiny, ["core", "processing"], ["default"], limit=300)
    assert peer.is_peer
    assert all(row.figures.seconds and row.figures.megabytes for row in (peer, core, run))
    assert run.figures.cancel_gap is not None


def test_an_absent_input_is_skipped_by_name(tmp_path, monkeypatch):
    monkeypatch.setattr(files, "_SHARED", tmp_path)
    [row] = time_case(CASES["polygons/new_york"], ["core"], ["default"], limit=300)
    assert row.figures == Figures(note="skipped: needs ../shared/data/urban/new_york.gpkg")


def test_ratios_are_to_the_fastest_peer_and_to_a_tenth_of_the_input():
    city, large = CASES["polygons/new_york"], CASES["polygons/new_york_x10"]
    rows = [
        Row(city, "core", Figures(2), "default"),
        Row(large, "slow", Figures(100), is_peer=True),
        Row(large, "quick", Figures(44), is_peer=True),
        Row(large, "core", Figures(22, 900), "default"),
    ]
    last = [line for line in timings(rows).splitlines() if line.startswith("|")][-1]
    assert last.replace("|", " ").split()[3:] == ["22.00", "0.500", "900", "11.0"]


def test_a_slow_table_runs_only_by_its_exact_name(monkeypatch, capsys):
    suite = Suite([], quality={"a/quick": lambda: "QUICK"}, on_request={"a/slow": lambda: "SLOW"})
    monkeypatch.setattr(command, "SUITES", [suite])
    for arguments, runs in (([], False), (["--full", "a/*"], False), (["a/slow"], True)):
        command.main(arguments)
        assert ("SLOW" in capsys.readouterr().out) == runs
