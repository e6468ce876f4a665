"""One small good scene for each algorithm, and what its result should be."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

import numpy as np
import processing
import pytest
import shapely
from qgis.core import QgsApplication, QgsVectorLayer

from clusterscape.core.patterns import load_model
from tests.algorithms.grids.ocean import Raster, geotiff
from tests.algorithms.helpers import METRIC_CRS, column, memory_layer, run
from tests.core.patterns.scenes import labelled
from tests.scenes import grid

TEMPORARY = "TEMPORARY_OUTPUT"


@dataclass(frozen=True)
class Layer:
    """Shapes in metres around x = 0, drawn in one CRS and perhaps handed over in another."""

    kind: str
    shapes: list
    columns: dict
    crs: str = METRIC_CRS
    shown_in: str = ""

    def first(self, count):
        columns = {name: values[:count] for name, values in self.columns.items()}
        return replace(self, shapes=self.shapes[:count], columns=columns)

    def plus(self, shape):
        """Add a row that is like the last one but for its shape."""
        columns = {name: [*values, values[-1]] for name, values in self.columns.items()}
        return replace(self, shapes=[*self.shapes, shape], columns=columns)

    def having(self, **columns):
        return replace(self, columns=self.columns | columns)

    def build(self, _path):
        layer = memory_layer(self.shapes, crs=self.crs, kind=self.kind, **self.columns)
        if not self.shown_in:
            return layer
        parameters = {"INPUT": layer, "TARGET_CRS": self.shown_in, "OUTPUT": TEMPORARY}
        return processing.run("native:reprojectlayer", parameters)["OUTPUT"]


@dataclass(frozen=True)
class Text:
    lines: list

    def first(self, count):
        return Text(self.lines[: count + 1])

    def build(self, path):
        path.with_suffix(".csv").write_text("\n".join(self.lines), "utf-8")
        return str(path.with_suffix(".csv"))


@dataclass(frozen=True)
class Grid:
    """Two rasters of a front that widens in the third and fourth of five steps."""

    crs: str = "EPSG:32632"
    west: float = 500_000
    cell: float = 100
    names: tuple = ("temp", "salt")
    warm: np.ndarray = field(
        default_factory=lambda: np.repeat(
            0.5 + np.tanh((np.arange(20) - 9.5) / np.reshape([1, 1, 5, 5, 1], (-1, 1, 1))) / 2, 2, 1
        )
    )

    def first(self, count):
        """Keep some cells, and make the rest land."""
        kept = np.arange(self.warm.size).reshape(self.warm.shape) < count
        return replace(self, warm=np.where(kept, self.warm, np.nan))

    def build(self, path):
        place = (self.west, self.cell, 0, self.cell, 0, -self.cell)
        return [
            geotiff(path.with_name(f"{name}.tif"), values, place, crs=self.crs)
            for name, values in zip(self.names, (5 + 15 * self.warm, 34 + self.warm), strict=True)
        ]


@dataclass(frozen=True)
class Scene:
    name: str
    inputs: dict
    """By parameter, the main one first."""
    expected: list
    label: str = ""
    """The field of OUTPUT that holds the result, unless `read` gets it."""
    read: Callable | None = None
    settings: dict = field(default_factory=dict)
    suffix: str = "gpkg"

    @property
    def algorithm(self):
        return QgsApplication.processingRegistry().algorithmById(f"clusterscape:{self.name}")

    @property
    def main(self):
        return next(iter(self.inputs))

    @property
    def data(self):
        return self.inputs[self.main]

    def with_data(self, data):
        return replace(self, inputs=self.inputs | {self.main: data})

    def with_all(self, **changes):
        inputs = {name: replace(data, **changes) for name, data in self.inputs.items()}
        return replace(self, inputs=inputs)

    def form(self, folder):
        return self.settings | {
            name: data.build(folder / name.lower()) for name, data in self.inputs.items()
        }

    def run(self, folder, **parameters):
        return self.run_form(self.form(folder) | parameters)

    def run_form(self, form):
        return run(self.algorithm.id(), **form)

    def result(self, results):
        return self.read(results) if self.read else column(opened(results["OUTPUT"]), self.label)

    def destinations(self, folder):
        """Return a file for every destination, optional or not."""
        return {
            each.name(): str(folder / f"{each.name()}.{each.defaultFileExtension()}")
            for each in self.algorithm.destinationParameterDefinitions()
        }


def opened(output):
    return QgsVectorLayer(output) if isinstance(output, str) else output


def _trained(results):
    """Return the number of classes, and the mean of an index of the buildings learned from."""
    model = load_model(results["OUTPUT"])
    return [len(model.classes), float(model.building_scaling.mean[0])]


def _points(count, y=0):
    return list(shapely.points([(10 * step - 395, y) for step in range(count)]))


_BUILDINGS = Layer(
    "Polygon", grid(5, x=-33) + grid(3, 3, x=300, y=400), {"block": [1] * 5 + [2] * 9}
)
_ROADS = ["LineString(-90 0, 20 0)", "LineString(20 0, 90 0)", "LineString(20 0, 20 80)"]
_USES = ["home"] * 40 + ["shop"] * 40
_TRAINING = labelled(5)
_SAMPLES = {"t": [2.0, 3.0, 2.5, 18.0, 19.0, 18.5], "s": [34.0, 34.1, 34.2, 36.0, 36.1, 36.2]}

SCENES = {
    scene.name: scene
    for scene in (
        Scene("clusterpolygons", {"INPUT": _BUILDINGS}, [1] * 5 + [2] * 9, "CLUSTER_ID"),
        Scene("groupbuildings", {"INPUT": _BUILDINGS}, [1] * 5 + [2] * 9, "GROUP_ID"),
        Scene(
            "classifypatterns",
            {"INPUT": _BUILDINGS},
            ["linear"] * 5 + ["grid"] * 9,
            "PATTERN",
            settings={"GROUP_FIELD": "block"},
        ),
        Scene(
            "trainpatterns",
            {"INPUT": Layer("Polygon", _TRAINING[0], {"block": _TRAINING[1], "use": _TRAINING[2]})},
            [2, pytest.approx(-0.11707, abs=1e-4)],
            read=_trained,
            settings={"GROUP_FIELD": "block", "LABEL_FIELD": "use", "EPOCHS": 1, "DEPTH": 1},
            suffix="npz",
        ),
        Scene(
            "buildstreets",
            {"INPUT": Layer("LineString", _ROADS, {"name": ["长安街", "长安街", "Mill Lane"]})},
            [pytest.approx(180, abs=0.1), pytest.approx(80, abs=0.1)],
            read=lambda results: [float(m) for m in column(opened(results["OUTPUT"]), "LENGTH_M")],
        ),
        Scene(
            "classifypois",
            {"INPUT": Layer("Point", _points(3), {"amenity": ["cafe", "school", "clinic"]})},
            ["commercial", "education", "medical"],
            "FUNCTION",
        ),
        Scene(
            "zonestreets",
            {
                "STREETS": Layer("LineString", ["LineString(-400 0, 400 0)"], {"name": ["长安街"]}),
                "POIS": Layer("Point", _points(80, y=15), {"use": _USES}),
            },
            ["home", "shop"],
            "LABEL",
            settings={"FUNCTION_FIELD": "use"},
        ),
        Scene(
            "readbottles",
            {"INPUT": Text(["lat,lon,ship,temp", "10,179.5,东方红,21.5", "10,180.5,Meteor,4.5"])},
            ["东方红", "Meteor"],
            "ship",
        ),
        Scene(
            "watermasses",
            {"INPUT": Layer("Point", _points(6), _SAMPLES)},
            [1, 1, 1, 2, 2, 2],
            "MASS_ID",
            settings={"FIELDS": ["t", "s"]},
        ),
        Scene(
            "watermassesgrid",
            {"RASTERS": Grid()},
            [[[1] * 10 + [2] * 10] * 2] * 5,
            read=lambda results: Raster(results["OUTPUT"]).values.tolist(),
            settings={"K": 2},
            suffix="tif",
        ),
        Scene(
            "optimizemixing",
            {"RASTERS": Grid()},
            [400, 1.0, 0.05],
            read=lambda results: [
                opened(results["OUTPUT"]).featureCount(),
                results["BEST_ALPHA"],
                results["BEST_BETA"],
            ],
            settings={"K": 2, "EVENT_START": "3", "EVENT_END": "4"},
        ),
    )
}
