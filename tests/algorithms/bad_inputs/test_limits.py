"""Input past a stated limit is refused at once, in a process that could not hold it."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from scripts.checkout import ROOT
from tests.algorithms.bad_inputs.scenes import SCENES, Layer
from tests.algorithms.helpers import saved

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="caps memory as Linux does")

# The limits as the manual states them.
FEATURES = {
    "clusterpolygons INPUT": 2_000_000,
    "groupbuildings INPUT": 2_000_000,
    "classifypatterns INPUT": 2_000_000,
    "trainpatterns INPUT": 2_000_000,
    "buildstreets INPUT": 2_000_000,
    "classifypois INPUT": 2_000_000,
    "zonestreets STREETS": 1_000_000,
    "zonestreets POIS": 5_000_000,
    "watermasses INPUT": 5_000_000,
}
MESSAGES = {
    **{case: f"the limit is {most:,}. Split" for case, most in FEATURES.items()},
    "classifypois MAPPING": "limit of 20,000,000 characters",
    "readbottles INPUT": "more than 2,000,000 rows",
    "readbottles INPUT padded": "Line 10002 has 20,000,000 characters or more",
    "watermassesgrid RASTERS": "at most 250,000,000 cells",
    "optimizemixing RASTERS": "at most 250,000,000 cells",
}


def oversized(case, good, folder):
    """Return an input that is past the limit, or claims to be."""
    path = folder / "huge.vrt"
    if case in FEATURES:
        path.write_text(
            f'<OGRVRTDataSource><OGRVRTLayer name="{Path(good).stem}">'
            f"<SrcDataSource>{good}</SrcDataSource>"
            f"<FeatureCount>{FEATURES[case] + 1}</FeatureCount></OGRVRTLayer></OGRVRTDataSource>"
        )
        return str(path)
    if case.endswith("RASTERS"):
        paths = [path, path.with_stem("other")]
        for each in paths:
            each.write_text(
                '<VRTDataset rasterXSize="200000" rasterYSize="100000"><SRS>EPSG:32632</SRS>'
                "<GeoTransform>0, 1, 0, 0, 0, -1</GeoTransform>"
                + '<VRTRasterBand dataType="Float32"/>' * 5
                + "</VRTDataset>"
            )
        return list(map(str, paths))
    path = path.with_suffix(".csv")
    with path.open("w") as file:
        file.write("lat,lon\n" + "1,2\n" * (2_100_000 if case == "readbottles INPUT" else 10_000))
        file.truncate(4_000_000_000)  # sparse, so it takes no room
    return str(path)


@pytest.fixture(scope="module")
def refusals(tmp_path_factory):
    cases = {}
    for case in MESSAGES:
        name, parameter, *_ = case.split()
        scene, folder = SCENES[name], tmp_path_factory.mktemp(name)
        form = scene.form(folder)
        for key, data in scene.inputs.items():
            if isinstance(data, Layer):
                form[key] = saved(form[key], folder / f"{key}.gpkg").source()
        huge = {parameter: oversized(case, form.get(parameter), folder)}
        cases[case] = (scene.algorithm.id(), form | huge)
    path = tmp_path_factory.mktemp("limits") / "cases.json"
    path.write_text(json.dumps(cases), "utf-8")
    script = Path(__file__).with_name("capped.py")
    command = [sys.executable, "-m", "scripts.headless", script, path]
    subprocess.run(command, cwd=ROOT, check=True, timeout=300)
    return json.loads(path.read_text("utf-8"))


def test_every_algorithm_has_a_limit():
    assert {case.split()[0] for case in MESSAGES} == set(SCENES)


@pytest.mark.parametrize("case", MESSAGES)
def test_too_much_is_refused_at_once(case, refusals):
    message, percentage = refusals[case]
    assert MESSAGES[case] in message
    assert "Traceback" not in message
    # Only the streets, which are read before the POIs, fill any of the progress bar.
    assert percentage <= (50 if case == "zonestreets POIS" else 1)
