"""Runs each method on a sample in real QGIS, and leaves a styled project and a map of it."""

from __future__ import annotations

import argparse
import shutil
from collections.abc import Callable
from pathlib import Path

from qgis import processing
from qgis.core import (
    QgsFillSymbol,
    QgsLineSymbol,
    QgsMapLayer,
    QgsProject,
    QgsReferencedRectangle,
    QgsSymbol,
    QgsVectorLayer,
)

from .checkout import ROOT
from .headless import headless_qgis
from .legend import add_legend
from .rendering import render_png

_SAMPLES = ROOT / "resources" / "samples"


def polygon_clusters(folder: Path) -> QgsVectorLayer:
    """Cluster a Finnish suburb's buildings. Its roads are only the backdrop."""
    sample = shutil.copy(_SAMPLES / "finland_suburb.gpkg", folder)
    grey = QgsLineSymbol.createSimple({"color": "#d9d9d9", "width": "0.4"})
    _add_backdrop(f"{sample}|layername=roads", "Roads", grey)
    return _run_and_load(
        "clusterpolygons", folder / "clusters.gpkg", INPUT=f"{sample}|layername=buildings"
    )


def street_zones(folder: Path) -> QgsVectorLayer:
    """Zone central Helsinki from its raw roads and POIs. Its buildings are only the backdrop."""
    sample = shutil.copy(_SAMPLES / "helsinki_centre.gpkg", folder)
    pale = QgsFillSymbol.createSimple({"color": "#f0eeea", "outline_style": "no"})
    _add_backdrop(f"{sample}|layername=buildings", "Buildings", pale)
    streets, pois = (
        processing.run(
            f"clusterscape:{algorithm}",
            {"INPUT": f"{sample}|layername={layer}", "OUTPUT": "TEMPORARY_OUTPUT"},
        )["OUTPUT"]
        for algorithm, layer in (("buildstreets", "roads"), ("classifypois", "pois"))
    )
    # Shops are most of a centre's POIs, and unbalanced they would colour every street.
    zones = _run_and_load(
        "zonestreets", folder / "zones.gpkg", STREETS=streets, POIS=pois, BALANCE=True
    )
    zones.setName("Street zones of central Helsinki")
    return zones


def building_patterns(folder: Path) -> QgsVectorLayer:
    """Label the blocks of the Finnish suburb, between its roads."""
    # A copy of its own: the clusters' project still reads the other.
    sample = shutil.copy(_SAMPLES / "finland_suburb.gpkg", folder / "patterns_input.gpkg")
    buildings, roads = (f"{sample}|layername={layer}" for layer in ("buildings", "roads"))
    _add_backdrop(roads, "Roads", QgsLineSymbol.createSimple({"color": "#d9d9d9", "width": "0.4"}))
    found = _run_and_load(
        "classifypatterns", folder / "patterns.gpkg", INPUT=buildings, BARRIERS=[roads]
    )
    found.setName("Building patterns")
    return found


def kuroshio_water_masses(folder: Path) -> QgsMapLayer:
    """Find the Kuroshio's and the Oyashio's waters at 100 m, and where they mix."""
    masses = _run_and_load(
        "watermassesgrid",
        folder / "masses.tif",
        INPUT=str(_SAMPLES / "kuroshio_levitus.nc"),
        DEPTH=100,
        K=3,
        MIXING=str(folder / "mixing.tif"),
    )
    masses.setName("Water masses at 100 m")
    QgsProject.instance().layerTreeRoot().layerOrder()[0].setName("Mixing zones")
    return masses


def _add_backdrop(source: str, name: str, symbol: QgsSymbol) -> None:
    layer = QgsVectorLayer(source, name)
    layer.renderer().setSymbol(symbol)
    QgsProject.instance().addMapLayer(layer)


def _run_and_load(algorithm: str, output: Path, **inputs: object) -> QgsMapLayer:
    parameters = {**inputs, "OUTPUT": str(output)}
    results = processing.runAndLoadResults(f"clusterscape:{algorithm}", parameters)
    layers = QgsProject.instance().mapLayers().values()
    return next(layer for layer in layers if layer.source() == results["OUTPUT"])


# Each fills the empty project, with its files in the folder, and returns the layer to zoom to.
MAPS: tuple[Callable[[Path], QgsMapLayer], ...] = (
    polygon_clusters,
    street_zones,
    building_patterns,
    kuroshio_water_masses,
)
# The maps whose colours have a meaning.
_WITH_LEGEND = (street_zones, building_patterns, kuroshio_water_masses)


def save_project(subject: QgsMapLayer, stem: Path) -> None:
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
            subject = make_map(folder)
            save_project(subject, stem)
            if make_map in _WITH_LEGEND:
                layers = QgsProject.instance().layerTreeRoot().layerOrder()
                add_legend(layers[: layers.index(subject) + 1], stem.with_suffix(".png"))
            QgsProject.instance().clear()
            print(f"{stem}.qgz\n{stem}.png")


if __name__ == "__main__":
    main()
