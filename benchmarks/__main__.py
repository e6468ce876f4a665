"""Measures speed and quality, and prints them as Markdown."""

from __future__ import annotations

import argparse
import sys
from collections.abc import Sequence
from fnmatch import fnmatch
from typing import get_args

from . import report
from .case import Size
from .measuring import INTERFACES, OUTPUTS, time_case
from .suites import SUITES

# Each filter's choices, and those of a plain run, which is to take a few minutes.
_FILTERS = {
    "size": (get_args(Size), ("sample", "city")),
    "interface": (INTERFACES, ("core", "processing")),
    "outputs": (OUTPUTS, ("default",)),
}


def _parser() -> argparse.ArgumentParser:
    names = [name for s in SUITES for name in (*(case.name for case in s.cases), *s.quality)]
    names += [f"{name} (slow; only by name)" for s in SUITES for name in s.on_request]
    parser = argparse.ArgumentParser(
        prog="python -m benchmarks", description=__doc__, epilog=f"Names: {', '.join(names)}."
    )
    parser.add_argument("names", nargs="*", help="cases and quality tables; * matches anything")
    for name, (choices, usual) in _FILTERS.items():
        parser.add_argument(f"--{name}", nargs="+", choices=choices, help=f"({' '.join(usual)})")
    parser.add_argument("--full", action="store_true", help="every size, interface and output")
    parser.add_argument("--limit", type=float, default=900, help="seconds for one measurement")
    return parser


def main(arguments: Sequence[str] | None = None) -> int:
    """Run what the command line selects. The status is 1 if a measurement failed."""
    parser = _parser()
    options = parser.parse_args(arguments)

    def chosen(name: str, *, everything: bool = False) -> Sequence[str]:
        choices, usual = _FILTERS[name]
        return getattr(options, name) or (choices if options.full or everything else usual)

    def named(name: str) -> bool:
        return any(fnmatch(name, pattern) for pattern in options.names or ["*"])

    sizes = chosen("size", everything=bool(options.names))
    cases = [case for s in SUITES for case in s.cases if named(case.name) and case.size in sizes]
    # The filters are about speed, so one of them leaves out the tables that are not named.
    speed_only = not options.names and any(getattr(options, name) for name in _FILTERS)
    quality = [f for s in SUITES for name, f in s.quality.items() if named(name) and not speed_only]
    quality += [f for s in SUITES for name, f in s.on_request.items() if name in options.names]
    if not cases and not quality:
        parser.error("nothing matches; --help lists the names")

    print(f"# Benchmarks\n\n{report.machine()}\n", flush=True)
    rows = []
    for case in cases:
        for row in time_case(case, chosen("interface"), chosen("outputs"), limit=options.limit):
            outcome = row.figures.note or f"{row.figures.seconds:.2f} s"
            print(f"{case.name} {row.through} {row.outputs}: {outcome}", file=sys.stderr)
            rows.append(row)
    if rows:
        print(f"{report.timings(rows)}\n", flush=True)
    for section in quality:
        print(f"{section()}\n", flush=True)
    return int(any(row.figures.failed for row in rows))


if __name__ == "__main__":
    sys.exit(main())
