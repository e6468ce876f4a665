"""The zip, the installed plugin and the wheel, each tried in a process of its own."""

import json
import shutil
import sys
from configparser import ConfigParser
from zipfile import ZipFile

import pytest

from scripts.checkout import ROOT
from scripts.install import install
from scripts.package import build_zip
from tests.processes import output_of

LOAD_PLUGIN = """
import json, sys, time
from qgis.core import QgsApplication
application = QgsApplication([], False)
# None makes an import fail as if the package were not installed.
sys.modules.update(dict.fromkeys(["numpy", "scipy", "shapely", "matplotlib", "networkx"]))
start = time.thread_time()
import clusterscape
plugin = clusterscape.classFactory(None)
plugin.initProcessing()
plugin.initGui()
seconds = time.thread_time() - start
from clusterscape.algorithms.models import model_descriptions
from clusterscape.algorithms.provider import ALGORITHMS
registry = QgsApplication.processingRegistry()
verdicts = [each.canExecute() for each in registry.providerById("clusterscape").algorithms()]
plugin.unload()
print(json.dumps({
    "seconds": seconds,
    "verdicts": verdicts,
    "listed": len(ALGORITHMS) + len(model_descriptions()),
    "unloaded": registry.providerById("clusterscape") is None,
}))
"""


def test_the_zip_holds_the_plugin_and_nothing_else(tmp_path):
    path = build_zip(tmp_path, {"homepage": "https://example.org/a%20b"})
    with ZipFile(path) as archive:
        names = archive.namelist()
        metadata = ConfigParser()
        metadata.read_string(archive.read("clusterscape/metadata.txt").decode())
    assert {"/".join(name.split("/")[:2]).removeprefix("clusterscape/") for name in names} == {
        *("LICENSE", "__init__.py", "metadata.txt", "plugin.py"),
        *("algorithms", "core", "resources"),
    }
    assert not [name for name in names if "__pycache__" in name]
    assert path.name == f"clusterscape-{metadata['general']['version']}.zip"
    assert f"clusterscape/{metadata['general']['icon']}" in names
    assert metadata["general"]["homepage"] == "https://example.org/a%20b"
    assert path.stat().st_size < 25e6


def test_the_plugin_loads_quickly_without_its_packages_and_says_what_to_install(tmp_path):
    plugins = install(tmp_path).parent
    command = [sys.executable, "-c", LOAD_PLUGIN]
    environment = {"QGIS_CUSTOM_CONFIG_PATH": str(tmp_path), "PYTHONDONTWRITEBYTECODE": ""}
    # The first start also compiles the modules.
    *_, loaded = starts = [json.loads(output_of(command, plugins, **environment)) for _ in range(3)]
    assert min(start["seconds"] for start in starts) < 0.05
    assert len(loaded["verdicts"]) == loaded["listed"]
    assert all(not able and "shapely>=2" in advice for able, advice in loaded["verdicts"])
    assert loaded["unloaded"]


@pytest.mark.skipif(sys.platform != "linux", reason="moves the profiles by XDG_DATA_HOME")
def test_qgis_process_finds_the_installed_plugin(tmp_path):
    home = dict.fromkeys(["XDG_DATA_HOME", "XDG_CONFIG_HOME"], str(tmp_path))
    output_of([sys.executable, "-m", "scripts.install"], ROOT, **home)
    output_of(["qgis_process", "plugins", "enable", "clusterscape"], tmp_path, **home)
    listing = json.loads(output_of(["qgis_process", "list", "--json"], tmp_path, **home))
    assert listing["providers"]["clusterscape"]["name"] == "Clusterscape"


def test_installing_again_drops_old_files(tmp_path):
    old = install(tmp_path) / "old.py"
    old.touch()
    assert (install(tmp_path) / "plugin.py").exists()
    assert not old.exists()


def test_installing_spares_a_checkout_in_the_profile(tmp_path):
    history = install(tmp_path) / ".git"
    history.mkdir()
    with pytest.raises(SystemExit, match="left as it is"):
        install(tmp_path)
    assert history.exists()


def test_the_wheel_gives_the_whole_core_without_qgis(tmp_path):
    output_of([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], ROOT)
    [wheel] = tmp_path.glob("clusterscape-*.whl")
    parts = (path.relative_to(ROOT).with_suffix("").parts for path in ROOT.glob("core/**/*.py"))
    modules = [".".join(["clusterscape", *each]).removesuffix(".__init__") for each in parts]
    modules.remove("clusterscape.core.patterns.training.descent")  # the one that needs PyTorch
    script = f"import sys; sys.modules.update(qgis=None, osgeo=None); import {', '.join(modules)}"
    shutil.unpack_archive(wheel, tmp_path / "site", "zip")
    output_of([sys.executable, "-c", script], tmp_path / "site")
