import json
import shutil
import sys

import numpy as np
import processing
import pytest
from qgis.core import (
    QgsProcessingException,
    QgsProcessingFeatureSourceDefinition,
    QgsProcessingModelAlgorithm,
    QgsProject,
    QgsRasterLayer,
    QgsVectorLayer,
)

from clusterscape.algorithms.support.model import model_path
from clusterscape.algorithms.support.resources import RESOURCES
from scripts.install import install
from scripts.ready_models import MODELS, write_models
from tests.algorithms.grids.ocean import GRID, TEMPORARY, Raster, axes, netcdf, two_waters
from tests.algorithms.helpers import Log, column, run
from tests.processes import output_of

PATTERNS = "clusterscape:buildingstopatterns"
ZONES = "clusterscape:roadstozones"
MASSES = "clusterscape:eventtomasses"
CITY = RESOURCES / "samples" / "helsinki_centre.gpkg"
BUILDINGS, ROADS, POIS = (f"{CITY}|layername={name}" for name in ("buildings", "roads", "pois"))
EVENT = {"EVENT_START": "3", "EVENT_END": "4", "K": 2}
STALE = "a form has changed: run python -m scripts.ready_models"


def front(folder, widths=(3, 3, 9, 9, 3)):
    across = (np.arange(40) - 19.5) / np.reshape(widths, (-1, 1, 1))
    return netcdf(
        folder / "front.nc",
        time=("time", np.arange(len(widths)) + 0.5, {"units": "days since 2001-03-01"}),
        **axes(range(40), [3, 2, 1, 0]),
        **two_waters("time lat lon", np.repeat(0.5 + 0.5 * np.tanh(across), 4, axis=1)),
    )


def loaded(model, **parameters):
    processing.runAndLoadResults(model, parameters)
    return {layer.name(): layer for layer in QgsProject.instance().mapLayers().values()}


@pytest.mark.parametrize("name", MODELS)
def test_a_model_file_follows_the_forms_and_opens_in_the_designer(name, tmp_path):
    write_models(tmp_path)
    shipped, fresh = QgsProcessingModelAlgorithm(), QgsProcessingModelAlgorithm()
    assert shipped.fromFile(str(model_path(name)))
    assert fresh.fromFile(str(tmp_path / f"{name}.model3"))
    assert shipped.validate() == (True, [])
    assert shipped.helpContent() == fresh.helpContent(), STALE
    for old, new in zip(shipped.parameterDefinitions(), fresh.parameterDefinitions(), strict=True):
        assert old.asPythonString() == new.asPythonString(), STALE


def test_buildings_become_named_and_styled_patterns_of_their_clusters():
    layers = loaded(PATTERNS, INPUT=BUILDINGS, BARRIERS=[ROADS], patterns=TEMPORARY)
    clusters = run("clusterscape:clusterpolygons", INPUT=BUILDINGS, BARRIERS=[ROADS])["OUTPUT"]
    by_hand = run("clusterscape:classifypatterns", INPUT=clusters, GROUP_FIELD="CLUSTER_ID")
    assert list(layers) == ["Patterns"]
    assert layers["Patterns"].renderer().classAttribute() == "PATTERN"
    assert column(layers["Patterns"], "PATTERN") == column(by_hand["OUTPUT"], "PATTERN")


def test_a_model_on_its_own_output_reads_the_new_clusters():
    def patterns(source, **more):
        return processing.run(PATTERNS, {"INPUT": source, "patterns": TEMPORARY, **more})

    alone = patterns(BUILDINGS, MAX_SIZE=1)["patterns"]
    again = loaded(PATTERNS, INPUT=alone, patterns=TEMPORARY)["Patterns"]
    assert column(again, "PATTERN_2") == column(patterns(BUILDINGS)["patterns"], "PATTERN")
    assert column(again, "PATTERN_2") != column(again, "PATTERN")
    assert again.renderer().classAttribute() == "PATTERN_2"


def test_raw_roads_become_zones_by_the_new_functions_and_not_an_old_field():
    streets = run("clusterscape:buildstreets", INPUT=ROADS)["OUTPUT"]
    pois = run("clusterscape:classifypois", INPUT=POIS)["OUTPUT"]
    by_hand = run("clusterscape:zonestreets", STREETS=streets, POIS=pois)["OUTPUT"]
    old = run(
        "native:fieldcalculator", INPUT=POIS, FIELD_NAME="FUNCTION", FIELD_TYPE=2, FORMULA="'old'"
    )
    layers = loaded(ZONES, ROADS=ROADS, POIS=old["OUTPUT"], street_zones=TEMPORARY)
    assert list(layers) == ["Street zones"]
    assert column(layers["Street zones"], "LABEL") == column(by_hand, "LABEL")
    assert layers["Street zones"].renderer().classAttribute() == "LABEL"


def test_the_best_pair_draws_the_mixing_zones(tmp_path):
    path = front(tmp_path)
    best = run("clusterscape:optimizemixing", INPUT=path, **EVENT)
    pair = {"ALPHA": best["BEST_ALPHA"], "BETA": best["BEST_BETA"]}
    tuned, plain = (
        Raster(run(GRID, INPUT=path, K=2, MIXING=TEMPORARY, **more)["MIXING"]).values
        for more in (pair, {})
    )
    layers = loaded(MASSES, INPUT=path, water_masses=TEMPORARY, mixing_zones=TEMPORARY, **EVENT)
    zones = Raster(layers["Mixing zones"].source()).values
    assert (zones == tuned).all()
    assert (zones != plain).any()
    assert layers["Water masses"].renderer().type() == "paletted"
    assert layers["Water masses"].temporalProperties().isActive()


def test_when_no_pair_passes_the_defaults_are_used_and_named(tmp_path):
    path, log = front(tmp_path, [5] * 5), Log()
    wanted = {"water_masses": TEMPORARY, "mixing_zones": TEMPORARY}
    results = processing.run(MASSES, {"INPUT": path, **wanted, **EVENT}, feedback=log)
    plain = run(GRID, INPUT=path, K=2, MIXING=TEMPORARY)
    assert (Raster(results["mixing_zones"]).values == Raster(plain["MIXING"]).values).all()
    assert any("No pair" in line and "defaults, α = 0." in line for line in log.warnings)


def test_a_model_takes_only_the_selected_features():
    layer = QgsProject.instance().addMapLayer(QgsVectorLayer(BUILDINGS))
    layer.selectByIds(list(range(11, 61)))
    source = QgsProcessingFeatureSourceDefinition(layer.id(), selectedFeaturesOnly=True)
    result = processing.run(PATTERNS, {"INPUT": source, "patterns": TEMPORARY})["patterns"]
    assert sorted(column(result, "fid")) == list(range(11, 61))


def test_a_steps_error_reaches_the_user(tmp_path):
    parameters = {"INPUT": front(tmp_path), "water_masses": TEMPORARY, **EVENT, "EVENT_END": "5"}
    with pytest.raises(QgsProcessingException, match="at least one before it and one after"):
        processing.run(MASSES, parameters)


def test_a_model_does_not_write_over_its_input(tmp_path):
    path = shutil.copy(CITY, tmp_path)
    with pytest.raises(QgsProcessingException, match="would overwrite"):
        processing.run(PATTERNS, {"INPUT": f"{path}|layername=buildings", "patterns": path})
    assert QgsVectorLayer(f"{path}|layername=roads").featureCount() == 1055


@pytest.mark.skipif(sys.platform != "linux", reason="moves the settings by XDG_CONFIG_HOME")
def test_qgis_process_runs_each_model_into_files_that_open_styled(tmp_path):
    homes = ["QGIS_CUSTOM_CONFIG_PATH", "XDG_DATA_HOME", "XDG_CONFIG_HOME"]

    def qgis_process(*arguments):
        command = ["qgis_process", *arguments]
        return output_of(command, tmp_path, **dict.fromkeys(homes, str(tmp_path)))

    def result(model, output, **parameters):
        given = [f"--{name}={value}" for name, value in parameters.items()]
        return str(
            tmp_path / json.loads(qgis_process("run", model, "--json", *given))["results"][output]
        )

    install(tmp_path / "profiles" / "default")
    qgis_process("plugins", "enable", "clusterscape")
    patterns = result(PATTERNS, "patterns", INPUT=BUILDINGS, patterns="a.gpkg")
    zones = result(ZONES, "street_zones", ROADS=ROADS, POIS=POIS, street_zones="b.shp")
    masses = result(MASSES, "water_masses", INPUT=front(tmp_path), water_masses="c.tif", **EVENT)
    layers = QgsVectorLayer(patterns), QgsVectorLayer(zones), QgsRasterLayer(masses)
    assert [layer.renderer().classAttribute() for layer in layers[:2]] == ["PATTERN", "LABEL"]
    assert layers[2].renderer().type() == "paletted"
