import numpy as np
import pytest
import shapely
from processing.tools.dataobjects import createContext
from qgis.core import (
    Qgis,
    QgsProcessingException,
    QgsProcessingFeatureSourceDefinition,
    QgsProject,
)
from shapely import box

from clusterscape.algorithms import support
from tests.algorithms.helpers import Log, column, memory_layer, shapes
from tests.algorithms.support.probe import inside_job, probe
from tests.scenes import grid

SQUARE = box(20, 0, 30, 10)
BOW_TIE = "POLYGON ((0 0, 10 10, 10 0, 0 10, 0 0))"
CHECK = Qgis.InvalidGeometryCheck


def areas(layer, **options):
    return column(probe(layer, **options)["OUTPUT"], "GROUND_AREA")


def checking(setting):
    context = createContext()
    context.setInvalidGeometryCheck(setting)
    return context


def test_null_and_empty_geometries_keep_their_rows():
    assert areas(memory_layer([None, SQUARE, "POLYGON EMPTY"])) == [None, 100, None]


@pytest.mark.parametrize("crs", ["EPSG:4326", "EPSG:32632", None])
def test_an_empty_layer_gives_an_empty_layer(crs):
    assert areas(memory_layer([], crs=crs)) == []


@pytest.mark.parametrize(
    ("kind", "wkt", "area"),
    [
        ("CurvePolygon", "CURVEPOLYGON (CIRCULARSTRING (0 0, 20 0, 0 0))", np.pi * 100),
        ("MultiSurface", "MULTISURFACE (CURVEPOLYGON (CIRCULARSTRING (0 0, 2 0, 0 0)))", np.pi),
        ("PolygonZM", "POLYGON ZM ((0 0 1 2, 4 0 1 2, 4 4 9 2, 0 0 1 2))", 8),
        ("Triangle", "TRIANGLE ((0 0, 4 0, 4 4, 0 0))", 8),
        ("TIN", "TIN (((0 0, 4 0, 4 4, 0 0)))", 8),
    ],
)
def test_the_core_gets_plain_shapes_and_the_output_keeps_the_original(kind, wkt, area):
    layer = memory_layer([wkt], kind=kind)
    results = probe(layer, HULLS="TEMPORARY_OUTPUT")
    assert column(results["OUTPUT"], "GROUND_AREA") == [pytest.approx(area, rel=1e-3)]
    assert results["OUTPUT"].getGeometry(1).asWkb() == layer.getGeometry(1).asWkb()
    assert results["HULLS"].getGeometry(1).wkbType() == Qgis.WkbType.MultiPolygon


def test_abort_names_the_feature_the_problem_and_the_remedy():
    with pytest.raises(QgsProcessingException, match=r"Feature 2 .*Self-inter.*Fix geometries"):
        probe(memory_layer([SQUARE, BOW_TIE]))


def test_skip_drops_the_row_with_a_warning():
    log = Log()
    layer = memory_layer([BOW_TIE] * 12 + [SQUARE, None])
    assert areas(layer, context=checking(CHECK.SkipInvalid), feedback=log) == [100, None]
    assert "skipped: 1, 2, 3, 4, 5, 6, 7, 8, 9, 10 and 2 more" in log.warnings[0]


def test_no_check_repairs_for_the_core_and_writes_the_original():
    output = probe(memory_layer([BOW_TIE]), context=checking(CHECK.NoCheck))["OUTPUT"]
    assert column(output, "GROUND_AREA") == [50]
    assert shapes(output) == [shapely.from_wkt(BOW_TIE)]


@pytest.mark.parametrize(
    "wkt", ["POLYGON ((0 0, 5 5, 9 9, 0 0))", "POLYGON ((0 0, 5 5))", "POLYGON ((1 1, 1 1, 1 1))"]
)
def test_a_polygon_with_no_inside_is_invalid_and_has_no_result(wkt):
    layer = memory_layer([wkt, SQUARE])
    assert areas(layer, context=checking(CHECK.NoCheck)) == [None, 100]
    with pytest.raises(QgsProcessingException, match="Feature 1 "):
        probe(layer)


def test_an_open_ring_is_closed_as_qgis_does():
    assert areas(memory_layer(["POLYGON ((0 0, 4 0, 4 4, 0 4))"])) == [16]


def test_the_override_on_a_source_beats_the_setting():
    layer = QgsProject.instance().addMapLayer(memory_layer([SQUARE, BOW_TIE]))
    source = QgsProcessingFeatureSourceDefinition(
        layer.id(),
        flags=Qgis.ProcessingFeatureSourceDefinitionFlag.OverrideDefaultGeometryCheck,
        geometryCheck=CHECK.SkipInvalid,
    )
    assert areas(source) == [100]


@pytest.mark.parametrize(("selection", "expected"), [([2], [4]), ([], [])])
def test_selected_features_only(selection, expected):
    layer = QgsProject.instance().addMapLayer(memory_layer([SQUARE, box(0, 0, 2, 2)]))
    layer.selectByIds(selection)
    assert areas(QgsProcessingFeatureSourceDefinition(layer.id(), True)) == expected


def test_rows_stay_in_order_across_batches():
    widths = list(range(1, 5502))
    assert areas(memory_layer([box(0, 0, width, 1) for width in widths])) == widths


def test_barriers_come_from_every_layer_and_are_repaired():
    lines = memory_layer(
        ["LINESTRING (33 0, 33 9)", None, "LINESTRING (1 1, 1 1)"], kind="LineString"
    )
    layer = memory_layer([SQUARE, box(12, 0, 13, 10)])
    output = probe(layer, BARRIERS=[lines, memory_layer([BOW_TIE])])["OUTPUT"]
    assert column(output, "GAP") == [3, 2]


def test_fields_as_arrays():
    found = {}

    def read(job):
        rows = support.read_rows(job, "INPUT", most=100_000)
        found.update(values=rows.values("t"), numbers=rows.numbers("t"))

    inside_job(read, INPUT=memory_layer([SQUARE] * 3, t=[" 1.5", None, "deg C"]))
    assert found["values"].tolist() == [" 1.5", None, "deg C"]
    np.testing.assert_array_equal(found["numbers"], [1.5, np.nan, np.nan])


def test_an_unknown_field_lists_those_present():
    layer = memory_layer([SQUARE], height=[1], use=["shed"])
    with pytest.raises(QgsProcessingException, match=r"no field “age”.*height, use"):
        inside_job(
            lambda job: support.read_rows(job, "INPUT", most=100_000).values("age"), INPUT=layer
        )


def test_a_selection_keeps_the_order_of_its_layer():
    layer = memory_layer(grid(60), n=list(range(60)))
    QgsProject.instance().addMapLayer(layer)
    layer.selectByIds(list(range(3, 55)))
    selection = QgsProcessingFeatureSourceDefinition(layer.id(), selectedFeaturesOnly=True)
    assert column(probe(selection)["OUTPUT"], "n") == list(range(2, 54))
