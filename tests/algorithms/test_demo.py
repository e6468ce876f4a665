import subprocess
import sys

import pytest
from qgis.core import QgsProject
from qgis.PyQt.QtGui import QImage

from clusterscape.algorithms.outputs.function_colours import function_colours
from clusterscape.algorithms.support.renderers import PALETTE
from clusterscape.core.streets.functions.mapping import FUNCTIONS
from scripts.checkout import ROOT


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    root = tmp_path_factory.mktemp("demo")
    subprocess.run([sys.executable, "-m", "scripts.demo", root / "made"], cwd=ROOT, check=True)
    return (root / "made").rename(root / "moved")


@pytest.mark.parametrize(
    ("name", "colours"),
    [("polygon_clusters", PALETTE), ("street_zones", function_colours(FUNCTIONS).values())],
)
def test_the_demo_leaves_a_styled_project_that_can_move_and_a_coloured_map(folder, name, colours):
    project = QgsProject()
    assert project.read(str(folder / f"{name}.qgz"))
    layers = project.layerTreeRoot().layerOrder()
    assert all(layer.isValid() and layer.featureCount() for layer in layers)
    assert layers[0].renderer().type() == "categorizedSymbol"

    image = QImage(str(folder / f"{name}.png"))
    grid = ((x, y) for x in range(0, image.width(), 5) for y in range(0, image.height(), 5))
    assert len({image.pixelColor(x, y).name() for x, y in grid} & set(colours)) >= 4


def test_the_kuroshio_map_has_its_mixing_zones_over_its_masses(folder):
    project = QgsProject()
    assert project.read(str(folder / "kuroshio_water_masses.qgz"))
    zones, masses = project.layerTreeRoot().layerOrder()
    assert zones.isValid()
    assert [zone.label for zone in zones.renderer().classes()] == ["1+2", "2+3"]
    assert len(masses.renderer().classes()) == 3
