"""Runs the forms of a JSON file with little memory to spare, and saves each refusal."""

import json
import resource
import sys
from importlib.util import find_spec
from pathlib import Path

from qgis.core import QgsProcessingException

from clusterscape.core.patterns.training.train import load_descent
from tests.algorithms.helpers import Log, run

SPARE_BYTES = 1_500_000_000


def attempt(algorithm, form):
    log = Log()
    try:
        run(algorithm, feedback=log, **form)
    except QgsProcessingException as error:
        return str(error), max(log.percentages, default=0)
    return "", 0


def main(path):
    cases = json.loads(path.read_text("utf-8"))
    if find_spec("torch"):
        load_descent()  # torch reserves much address space as it loads, which the cap is not about
    pages = int(Path("/proc/self/statm").read_text().split()[0])
    cap = pages * resource.getpagesize() + SPARE_BYTES
    resource.setrlimit(resource.RLIMIT_AS, (cap, cap))
    found = {name: attempt(*case) for name, case in cases.items()}
    path.write_text(json.dumps(found), "utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
