"""What models, batches and selections need of every algorithm."""

import pytest
from processing.gui.BatchAlgorithmDialog import BatchAlgorithmDialog
from qgis.core import (
    Qgis,
    QgsApplication,
    QgsProcessingAlgorithm,
    QgsProcessingContext,
    QgsProcessingFeatureSourceDefinition,
    QgsProcessingOutputLayerDefinition,
    QgsProcessingParameterFeatureSink,
    QgsProject,
    QgsVectorLayer,
)
from qgis.PyQt import sip

from clusterscape.algorithms.provider import ALGORITHMS
from tests.algorithms.grids.ocean import TEMPORARY
from tests.algorithms.helpers import column, memory_layer, run, saved
from tests.algorithms.test_models import BUILDINGS, EVENT, PATTERNS, POIS, ROADS, front

AVAILABLE = Qgis.ProcessingPropertyAvailability.Available
LAYER_INPUTS = ["clusterpolygons", "groupbuildings", "classifypatterns", "classifypois"]
LAYER_INPUTS += ["buildstreets", "zonestreets", "watermasses"]


def inputs(name, folder):
    def samples():
        heat = [base + step / 50 for base in (5, 20) for step in range(20)]
        places = [f"POINT ({each} 0)" for each in heat]
        return memory_layer(places, kind="Point", T=heat, S=[30 + each / 4 for each in heat])

    if name == "zonestreets":
        streets = run("clusterscape:buildstreets", INPUT=ROADS)["OUTPUT"]
        pois = saved(run("clusterscape:classifypois", INPUT=POIS)["OUTPUT"], folder / "pois.gpkg")
        return {"STREETS": saved(streets, folder / "streets.gpkg"), "POIS": pois}
    if name == "watermasses":
        return {"INPUT": saved(samples(), folder / "samples.gpkg"), "FIELDS": ["T", "S"], "K": 2}
    if name in {"watermassesgrid", "optimizemixing"}:
        return {"INPUT": front(folder), **EVENT}
    source = {"buildstreets": ROADS, "classifypois": POIS}.get(name, BUILDINGS)
    return {"INPUT": QgsVectorLayer(source)}


def algorithm(name):
    return QgsApplication.processingRegistry().createAlgorithmById(f"clusterscape:{name}")


def sinks(each):
    kind = QgsProcessingParameterFeatureSink
    return [one.name() for one in each.parameterDefinitions() if isinstance(one, kind)]


def offered(each, sink, parameters):
    sources = {}
    for name, layer in parameters.items():
        if isinstance(layer, QgsVectorLayer):
            sources[name] = known = QgsProcessingAlgorithm.VectorProperties()
            known.fields, known.wkbType, known.crs = layer.fields(), layer.wkbType(), layer.crs()
            known.availability = AVAILABLE
    return each.sinkProperties(sink, parameters, QgsProcessingContext(), sources)


def test_every_sink_is_declared_but_the_bottles_whose_columns_are_the_files():
    made = [each().create() for each in ALGORITHMS]
    undeclared = {each.name() for each in made if set(sinks(each)) != set(each.sinks)}
    assert undeclared == {"readbottles"}


@pytest.mark.parametrize("name", [*LAYER_INPUTS, "watermassesgrid", "optimizemixing"])
def test_the_offered_fields_are_written(name, tmp_path):
    each, parameters = algorithm(name), inputs(name, tmp_path)
    results = run(each, **parameters, **dict.fromkeys(sinks(each), TEMPORARY))
    for sink in sinks(each):
        known, layer = offered(each, sink, parameters), results[sink]
        written = {field.name(): field.type() for field in layer.fields()}
        promised = {field.name(): field.type() for field in known.fields}
        assert known.availability == AVAILABLE
        assert promised == {name: written.get(name) for name in promised}, sink
        assert known.wkbType == layer.wkbType(), sink
        assert not known.crs.isValid() or known.crs == layer.crs()


def test_a_field_that_will_be_renamed_is_offered_by_its_new_name():
    each = algorithm("clusterpolygons")
    first = {"INPUT": run(each, INPUT=BUILDINGS)["OUTPUT"]}
    names = offered(each, "OUTPUT", first).fields.names()
    assert "CLUSTER_ID_2" in names
    assert names == run(each, **first)["OUTPUT"].fields().names()


def test_nothing_is_offered_for_an_unknown_input():
    assert offered(algorithm("clusterpolygons"), "OUTPUT", {}).availability != AVAILABLE


@pytest.mark.parametrize("name", LAYER_INPUTS)
def test_a_selection_gives_what_a_layer_of_only_those_features_gives(name, tmp_path):
    parameters = inputs(name, tmp_path)
    selected, extracted = dict(parameters), dict(parameters)
    for key, layer in parameters.items():
        if isinstance(layer, QgsVectorLayer):
            QgsProject.instance().addMapLayer(layer)
            layer.selectByExpression("$id % 3 > 0")
            selected[key] = QgsProcessingFeatureSourceDefinition(layer.id(), True)
            extracted[key] = run(
                "native:extractbyexpression", INPUT=layer, EXPRESSION="$id % 3 > 0"
            )["OUTPUT"]
    part, alone, whole = (
        [feature.attributes() for feature in run(algorithm(name), **each)["OUTPUT"].getFeatures()]
        for each in (selected, extracted, parameters)
    )
    assert part == alone != whole


@pytest.mark.parametrize(
    ("name", "output", "field"),
    [("clusterscape:clusterpolygons", "OUTPUT", "CLUSTER_ID"), (PATTERNS, "patterns", "PATTERN")],
)
def test_the_batch_dialog_styles_each_row_and_goes_on_after_a_bad_one(
    name, output, field, tmp_path
):
    project = QgsProject.instance()
    dialog = BatchAlgorithmDialog(QgsApplication.processingRegistry().createAlgorithmById(name))
    rows = {"a": (BUILDINGS, 1), "bad": ("missing.gpkg", 1), "b": (BUILDINGS, None)}
    dialog.show()  # a hidden one deletes itself while it loads the last row
    dialog.execute(
        [
            {
                "INPUT": source,
                "MAX_SIZE": most and 3,
                output: QgsProcessingOutputLayerDefinition(str(tmp_path / f"{row}.gpkg"), project),
            }
            for row, (source, most) in rows.items()
        ]
    )
    while dialog.cancelButton().isEnabled():
        QgsApplication.processEvents()
    sip.delete(dialog)  # or the garbage collector may do it, on a later run's worker thread
    layers = sorted(project.mapLayers().values(), key=lambda layer: layer.source())
    assert [layer.renderer().classAttribute() for layer in layers] == [field, field]
    assert [max(column(layer, "CLUSTER_SIZE")) > 3 for layer in layers] == [False, True]
