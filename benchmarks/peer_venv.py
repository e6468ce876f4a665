"""A venv for the peers of peers.txt, whose own GDAL and PROJ would crash QGIS."""

from __future__ import annotations

import os
import subprocess
import sys
import zlib
from functools import cache
from pathlib import Path

from .case import UnavailableError

_REQUIREMENTS = Path(__file__).with_name("peers.txt")


@cache
def peer_python() -> str:
    """Return the venv's Python, building it on first use."""
    cache_home = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
    recipe = _REQUIREMENTS.read_bytes() + Path(__file__).read_bytes()
    key = zlib.crc32(recipe + sys.prefix.encode())
    folder = cache_home / "clusterscape" / f"peers-{key}"
    python, complete = str(folder / "bin" / "python"), folder / ".complete"
    if not complete.exists():
        print("Installing the peers of peers.txt, once.", file=sys.stderr)
        for command in (
            # Seeing the environment saves downloading a second torch.
            [sys.executable, "-m", "venv", "--system-site-packages", str(folder)],
            [python, "-m", "pip", "install", "--quiet", "--requirement", str(_REQUIREMENTS)],
        ):
            if subprocess.run(command, stdout=sys.stderr, check=False).returncode:
                raise UnavailableError("the packages of peers.txt could not be installed")
        complete.touch()
    return python


def pinned_peers() -> list[str]:
    """Return the name and version of each peer."""
    lines = _REQUIREMENTS.read_text().splitlines()
    return [line.replace("==", " ") for line in lines if line and not line.startswith("#")]
