"""Runs each method on a sample in real QGIS, and leaves a styled project and a map of it."""

from __future__ import annotations

import argparse
import shutil
from collections.abc import Callable
from pathlib import Path

from qgis import processing
from qgis.core import (
    QgsLineSymbol,
    QgsProject,
    QgsReferencedRectangle,
    QgsVectorLayer,
)

from .checkout import ROOT
from .headless import headless_qgis
from .rendering import render_png


def polygon_clusters(folder: Path) -> QgsVectorLayer:
    """Cluster a Finnish suburb's buildings. Its roads are only the backdrop."""
    sample = shutil.copy(ROOT / "resources" / "samples" / "finland_suburb.gpkg", folder)
    roads = QgsVectorLayer(f"{sample}|layername=roads", "Roads")
    roads.renderer().setSymbol(QgsLineSymbol.createSimple({"color": "#d9d9d9", "width": "0.4"}))
    QgsProject.instance().addMapLayer(roads)
    results = processing.runAndLoadResults(
        "clusterscape:clusterpolygons",
        {"INPUT": f"{sample}|layername=buildings", "OUTPUT": str(folder / "clusters.gpkg")},
    )
    layers = QgsProject.instance().mapLayers().values()
    return next(layer for layer in layers if layer.source() == results["OUTPUT"])


# Each fills the empty project, with its files in the folder, and returns the layer to zoom to.
MAPS: tuple[Callable[[Path], QgsVectorLayer], ...] = (polygon_clusters,)


def save_project(subject: QgsVectorLayer, stem: Path) -> None:
    """Save the project zoomed to a layer, and a picture of it."""
    project = QgsProject.instance()
    extent = subject.extent()
    extent.scale(1.03)
    project.setCrs(subject.crs())
    project.viewSettings().setDefaultViewExtent(QgsReferencedRectangle(extent, subject.crs()))
    if not project.write(f"{stem}.qgz"):
        raise OSError(project.error())
    render_png(project.layerTreeRoot().layerOrder(), stem.with_suffix(".png"), extent=extent)


def main() -> None:
    """Make every map."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=ROOT / "build" / "demo")
    folder = parser.parse_args().folder.resolve()
    folder.mkdir(parents=True, exist_ok=True)
    with headless_qgis():
        for make_map in MAPS:
            stem = folder / make_map.__name__
            save_project(make_map(folder), stem)
            QgsProject.instance().clear()
            print(f"{stem}.qgz\n{stem}.png")


if __name__ == "__main__":
    main()
