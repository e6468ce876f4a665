"""The zip in the real QGIS desktop, with a new profile."""

import json
import shutil
from pathlib import Path

from qgis.core import QgsNewsFeedParser

from clusterscape.algorithms.provider import ALGORITHMS
from scripts.package import build_zip
from tests.processes import output_of

# Everything that the desktop would fetch as it starts is turned off.
SETTINGS = f"""
[qgis]
checkVersion=false
[core]
{QgsNewsFeedParser.keyForFeed("https://feed.qgis.org/")}/disabled=true
[plugin-manager]
automatically-check-for-updates=false
[PythonPlugins]
processing=true
""".replace("/", "\\")


def run_desktop(script, folder):
    """Start QGIS in a folder with the zip and a script: under Xvfb if it is there."""
    build_zip(folder, {}).rename(folder / "clusterscape.zip")
    settings = folder / "profiles" / "default" / "QGIS" / "QGIS3.ini"
    settings.parent.mkdir(parents=True)
    settings.write_text(SETTINGS)
    command = ["qgis", "--nologo", "--noversioncheck", "--profiles-path", folder, "--code", script]
    screen = {"DISPLAY": ""}  # even offscreen, QGIS starts only if this is set
    if shutil.which("xvfb-run") and shutil.which("xauth"):
        command = ["xvfb-run", "--auto-servernum", "--server-args=-screen 0 1600x1200x24", *command]
        screen = {"QT_QPA_PLATFORM": "xcb"}
    return output_of(command, folder, XDG_CONFIG_HOME=str(folder), **screen)


def test_install_open_every_dialog_run_and_reload(tmp_path):
    run_desktop(Path(__file__).with_name("in_desktop.py"), tmp_path)
    seen = json.loads((tmp_path / "seen.json").read_text())
    assert not seen["errors"], "".join(seen["errors"])
    opened = seen["changed_defaults"]
    assert {f"clusterscape:{each().name()}" for each in ALGORITHMS} <= set(opened)
    assert {name: changed for name, changed in opened.items() if changed} == {}
    styled = {"succeeded": True, "on_worker": True, "top": ["Clusters", "categorizedSymbol", 879]}
    assert seen["first_run"] == styled
    assert seen["unloaded"] == []
    assert seen["open_forms"] == 0
    assert seen["reloaded"] == list(opened)
    assert seen["second_run"] == styled
