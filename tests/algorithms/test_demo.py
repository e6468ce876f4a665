import subprocess
import sys

from qgis.core import QgsProject
from qgis.PyQt.QtGui import QImage

from clusterscape.algorithms.support.renderers import PALETTE
from scripts.checkout import ROOT


def test_the_demo_leaves_a_styled_project_that_can_move_and_a_coloured_map(tmp_path):
    command = [sys.executable, "-m", "scripts.demo", tmp_path / "demo"]
    subprocess.run(command, cwd=ROOT, check=True)
    folder = (tmp_path / "demo").rename(tmp_path / "moved")

    project = QgsProject()
    assert project.read(str(folder / "polygon_clusters.qgz"))
    layers = project.layerTreeRoot().layerOrder()
    assert all(layer.isValid() and layer.featureCount() for layer in layers)
    assert layers[0].renderer().type() == "categorizedSymbol"

    image = QImage(str(folder / "polygon_clusters.png"))
    grid = ((x, y) for x in range(0, image.width(), 5) for y in range(0, image.height(), 5))
    assert len({image.pixelColor(x, y).name() for x, y in grid} & set(PALETTE)) >= 4
