"""The zip in a new profile of a QGIS with only the installers' packages, through qgis_process."""

import json
import shutil
import sqlite3
from contextlib import closing
from importlib.util import find_spec

import numpy as np
import pytest
from osgeo import gdal

from scripts.install import install
from tests.processes import output_of


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    """Return a folder with the profile and the shipped samples."""
    extras = [name for name in ("torch", "sklearn") if find_spec(name)]
    assert not extras, "Run these tests by `make test-installs`, whose QGIS lacks them."
    folder = tmp_path_factory.mktemp("home")
    plugin = install(folder / "profiles" / "default")
    shutil.copytree(plugin / "resources" / "samples", folder, dirs_exist_ok=True)
    qgis_process(folder, "plugins", "enable", "clusterscape")
    return folder


def qgis_process(home, *arguments):
    places = ("QGIS_CUSTOM_CONFIG_PATH", "XDG_CONFIG_HOME", "XDG_DATA_HOME")
    return output_of(["qgis_process", *arguments], home, **dict.fromkeys(places, str(home)))


def run(home, algorithm, **parameters):
    pairs = [f"{name}={value}" for name, value in parameters.items()]
    printed = qgis_process(home, "run", f"clusterscape:{algorithm}", "--json", "--", *pairs)
    return json.loads(printed)["results"]


def column(path, field):
    with closing(sqlite3.connect(path)) as database:
        return [value for (value,) in database.execute(f"SELECT {field} FROM {path.stem}")]  # noqa: S608


def test_polygon_clusters(home):
    buildings = "finland_suburb.gpkg|layername=buildings"
    output, report = home / "clusters.gpkg", home / "clusters.html"
    results = run(home, "clusterpolygons", INPUT=buildings, OUTPUT=output, REPORT=report)
    ids = column(output, "CLUSTER_ID")
    assert len(ids) == 879
    assert 20 < results["NUM_CLUSTERS"] <= len(set(ids)) < 300
    assert "<svg" in report.read_text(encoding="utf-8")


def test_street_zones(home):
    streets, pois, zones = (home / f"{name}.gpkg" for name in ("streets", "pois", "zones"))
    run(home, "buildstreets", INPUT="helsinki_centre.gpkg|layername=roads", OUTPUT=streets)
    run(home, "classifypois", INPUT="helsinki_centre.gpkg|layername=pois", OUTPUT=pois)
    run(home, "zonestreets", STREETS=streets, POIS=pois, FUNCTION_FIELD="FUNCTION", OUTPUT=zones)
    assert set(column(zones, "STREET_ID")) == set(column(streets, "STREET_ID"))
    assert "commercial" in column(zones, "LABEL")


def test_building_patterns(home):
    buildings, roads = (f"finland_suburb.gpkg|layername={name}" for name in ("buildings", "roads"))
    output = home / "patterns.gpkg"
    run(home, "classifypatterns", INPUT=buildings, BARRIERS=roads, OUTPUT=output)
    assert len(column(output, "PATTERN")) == 879
    assert len(set(column(output, "PATTERN")) - {None}) > 1


def test_water_masses(home):
    output = home / "masses.tif"
    run(home, "watermassesgrid", INPUT="kuroshio_levitus.nc", DEPTH=100, K=3, OUTPUT=output)
    with gdal.ExceptionMgr(), gdal.Open(str(output)) as raster:
        masses = raster.GetRasterBand(1).ReadAsMaskedArray()
    assert np.unique(masses.compressed()).tolist() == [1, 2, 3]


def test_training_says_that_it_needs_pytorch(home):
    buildings = "finland_suburb.gpkg|layername=buildings"
    fields = {"GROUP_FIELD": "block_id", "LABEL_FIELD": "building"}
    with pytest.raises(AssertionError, match="PyTorch") as failure:
        run(home, "trainpatterns", INPUT=buildings, **fields, OUTPUT=home / "model.npz")
    assert "Traceback" not in str(failure.value)
