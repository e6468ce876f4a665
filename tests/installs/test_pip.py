"""The core as pip installs it into a new venv, with only the dependencies that it declares."""

import json
import shutil
import sys
from pathlib import Path

import pytest

from scripts.checkout import ROOT
from tests.processes import output_of

# conda's QGIS puts its own packages on this path.
NO_QGIS = {"PYTHONPATH": ""}


def wheel(folder):
    pip = [sys.executable, "-m", "pip"]
    output_of([*pip, "wheel", "--no-deps", "--wheel-dir", folder, ROOT], folder, **NO_QGIS)
    [built] = folder.glob("clusterscape-*-py3-none-any.whl")
    return built


def git_url(_folder):
    """Return the address of the last commit, so a file that was never added is missed."""
    if not (ROOT / ".git").exists():
        pytest.skip("needs a git checkout")
    return f"git+{ROOT.as_uri()}"


@pytest.mark.parametrize("source", [wheel, git_url])
def test_the_four_methods_run_without_qgis(source, tmp_path):
    requirement = source(tmp_path)
    output_of([sys.executable, "-m", "venv", "venv"], tmp_path, **NO_QGIS)
    python = tmp_path / "venv" / "bin" / "python"
    output_of([python, "-m", "pip", "install", "--no-compile", requirement], tmp_path, **NO_QGIS)
    script = shutil.copy(Path(__file__).with_name("four_methods.py"), tmp_path)
    assert json.loads(output_of([python, "-I", script], tmp_path)) == {
        "installed": True,
        "extras": [],
        "clusters": [1, 1, 1, 2, 2],
        "zones": ["education", "medical"],
        "pattern": "grid",
        "masses": [1, 1, 2, 2],
    }
