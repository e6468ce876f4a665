"""The `qgis_process` interface, with the plugin installed in a temporary profile."""

from __future__ import annotations

import json
import os
import subprocess
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from tempfile import mkdtemp

from scripts.install import install

from .case import Parameters


def run(algorithm: str, parameters: Parameters) -> Callable[[], object]:
    """Prepare a whole command, start-up included."""
    request = json.dumps({"inputs": dict(parameters)})
    return partial(_qgis_process, _home(), "run", algorithm, "-", request=request)


def start_up(algorithm: str, _: Parameters) -> Callable[[], object]:
    """Prepare a command that loads QGIS and the plugin, and runs nothing."""
    return partial(_qgis_process, _home(), "help", algorithm)


@cache
def _home() -> str:
    home = mkdtemp()  # removed with the worker's temporary folder
    install(Path(home) / "profiles" / "default")
    _qgis_process(home, "plugins", "enable", "clusterscape")
    return home


def _qgis_process(home: str, *arguments: str, request: str = "") -> None:
    settings = {
        "QGIS_CUSTOM_CONFIG_PATH": home,
        "XDG_CONFIG_HOME": home,
        "XDG_DATA_HOME": home,
        "QT_QPA_PLATFORM": "offscreen",
        "PROJ_NETWORK": "OFF",
    }
    command = ["qgis_process", *arguments]
    subprocess.run(command, input=request, text=True, env=os.environ | settings, check=True)
