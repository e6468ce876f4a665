import pytest
from processing.gui.Postprocessing import handleAlgorithmResults
from processing.tools.dataobjects import createContext
from qgis.core import (
    QgsApplication,
    QgsProcessingAlgRunnerTask,
    QgsProcessingModelAlgorithm,
    QgsProcessingModelChildAlgorithm,
    QgsProcessingModelChildParameterSource,
    QgsProcessingModelOutput,
    QgsProcessingOutputLayerDefinition,
    QgsProcessingProvider,
    QgsProject,
    QgsRenderContext,
)
from qgis.PyQt.QtCore import QEventLoop
from shapely import box

from clusterscape.algorithms.support import renderers, styling
from tests.algorithms.helpers import memory_layer, run_and_load
from tests.algorithms.support.probe import Probe, probe

ODD_NAME = 'a "b" - c'


class ProbeProvider(QgsProcessingProvider):
    def id(self):
        return "tests"

    def name(self):
        return "Tests"

    def loadAlgorithms(self):  # noqa: N802
        self.addAlgorithm(Probe())


@pytest.fixture
def probe_id():
    provider = ProbeProvider()
    QgsApplication.processingRegistry().addProvider(provider)
    yield "tests:probe"
    QgsApplication.processingRegistry().removeProvider(provider)


def drawn(layer, renderer):
    """Return the colour that each feature is drawn in, or None if it is not drawn."""
    context = QgsRenderContext()
    renderer.startRender(context, layer.fields())
    symbols = [renderer.symbolForFeature(feature, context) for feature in layer.getFeatures()]
    colours = [symbol and symbol.color().name() for symbol in symbols]
    renderer.stopRender(context)
    return colours


def test_a_loaded_result_is_named_and_styled_by_its_final_field(probe_id):
    layer = run_and_load(probe_id, INPUT=memory_layer([box(0, 0, 1, 1)], GROUND_AREA=[9]))["Areas"]
    assert layer.renderer().classAttribute() == "GROUND_AREA_2"
    assert not styling._waiting


def test_a_run_on_a_worker_thread_is_styled_as_in_the_dialog(probe_id):
    algorithm = QgsApplication.processingRegistry().algorithmById(probe_id)
    project, context, loop = QgsProject.instance(), createContext(), QEventLoop()
    source = project.addMapLayer(memory_layer([box(9, 50, 9.001, 50.001)], crs="EPSG:4326"))
    output = QgsProcessingOutputLayerDefinition("TEMPORARY_OUTPUT", project)
    parameters = {"INPUT": source.id(), "BARRIERS": [source.id()], "OUTPUT": output}
    task = QgsProcessingAlgRunnerTask(algorithm, parameters, context)
    task.executed.connect(loop.quit)
    QgsApplication.taskManager().addTask(task)
    loop.exec()

    handleAlgorithmResults(algorithm, context)
    [layer] = project.mapLayersByName("Areas")
    assert drawn(layer, layer.renderer()) == [renderers.PALETTE[0]]


def test_nothing_waits_for_a_result_that_is_not_loaded():
    probe(memory_layer([box(0, 0, 1, 1)]))
    assert not styling._waiting


def test_a_model_keeps_the_style_and_its_own_name(probe_id):
    source = QgsProject.instance().addMapLayer(memory_layer([box(0, 0, 1, 1)]))
    child = QgsProcessingModelChildAlgorithm(probe_id)
    child.setChildId("step")
    value = QgsProcessingModelChildParameterSource.fromStaticValue(source.id())
    child.addParameterSources("INPUT", [value])
    output = QgsProcessingModelOutput("Final", "Final")
    output.setChildId("step")
    output.setChildOutputName("OUTPUT")
    child.setModelOutputs({"Final": output})
    model = QgsProcessingModelAlgorithm("model")
    model.addChildAlgorithm(child)
    model.updateDestinationParameters()

    [destination] = model.destinationParameterDefinitions()
    layers = run_and_load(model, **{destination.name(): "TEMPORARY_OUTPUT"})
    assert drawn(layers["Final"], layers["Final"].renderer()) == [renderers.PALETTE[0]]


def test_categories_match_whatever_the_field_is_called():
    layer = memory_layer([None] * 4, **{ODD_NAME: [0, 1, None, 9]})
    rows = [(0, renderers.GREY, "Alone"), (1, "#ff0000", "One"), (None, "#ffffff", "Other")]
    colours = drawn(layer, renderers.categorized_fill(ODD_NAME, rows))
    assert colours == [renderers.GREY, "#ff0000", "#ffffff", "#ffffff"]


def test_every_weight_is_drawn_and_heavier_is_darker():
    layer = memory_layer([None] * 5, kind="LineString", **{ODD_NAME: [0.0, 0.3, 0.5, 0.7, 1.0]})
    colours = drawn(layer, renderers.weighted_lines(ODD_NAME))
    assert colours == sorted(set(colours), reverse=True)
