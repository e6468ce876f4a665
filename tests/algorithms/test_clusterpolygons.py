from pathlib import Path

import numpy as np
import processing
import pytest
import shapely
from qgis.core import QgsProcessingException, QgsRenderContext, QgsVectorLayer
from sklearn.metrics import adjusted_rand_score

from clusterscape.algorithms.support import renderers
from scripts.checkout import ROOT
from tests.algorithms.helpers import Log, column, memory_layer, run, run_and_load, shapes
from tests.scenes import grid, planted

ALGORITHM = "clusterscape:clusterpolygons"
SUBURB = f"{ROOT}/resources/samples/finland_suburb.gpkg|layername=buildings"
TEMPORARY = "TEMPORARY_OUTPUT"
ROWS, IDS = planted(grid(3), grid(2, x=100), grid(1, x=300))


def cluster_ids(layer, **parameters):
    return column(run(ALGORITHM, INPUT=layer, **parameters)["OUTPUT"], "CLUSTER_ID")


def fill_colours(layer):
    renderer, context = layer.renderer().clone(), QgsRenderContext()
    renderer.startRender(context, layer.fields())
    colours = [renderer.symbolForFeature(f, context).color().name() for f in layer.getFeatures()]
    renderer.stopRender(context)
    return colours


def test_rows_and_fields_are_kept_and_a_null_geometry_gets_nulls():
    results = run(ALGORITHM, INPUT=memory_layer([*ROWS, None], name=list("abcdefg")))
    output = results["OUTPUT"]
    assert output.fields().names() == ["name", "CLUSTER_ID", "CLUSTER_SIZE", "SILHOUETTE"]
    assert column(output, "CLUSTER_ID") == [*IDS, None]
    assert column(output, "CLUSTER_SIZE") == [3, 3, 3, 2, 2, 1, None]
    scores = column(output, "SILHOUETTE")
    assert scores[0] == pytest.approx((107 - 21) / 107)
    assert scores[5:] == [0, None]
    assert results["MEAN_SILHOUETTE"] == pytest.approx(np.mean(scores[:6]))
    assert (results["NUM_CLUSTERS"], results["USED_PHI"]) == (3, 0.55)


@pytest.mark.parametrize("count", [0, 1, 2])
def test_tiny_layers_give_every_output(count, tmp_path):
    extras = {"OUTLINES": TEMPORARY, "GRAPH": TEMPORARY, "REPORT": str(tmp_path / "report.html")}
    results = run(ALGORITHM, INPUT=memory_layer(grid(count)), ADD_LEVELS=True, **extras)
    assert column(results["OUTPUT"], "CLUSTER_ID") == [1] * count
    assert results["OUTLINES"].featureCount() == min(count, 1)
    assert results["GRAPH"].featureCount() == count // 2
    assert results["MEAN_SILHOUETTE"] is None


def test_curves_with_z_are_clustered_and_written_as_they_came():
    circles = [
        f"CurvePolygonZ(CircularStringZ({x} 0 1,{x + 10} 0 1,{x} 0 1))" for x in (0, 13, 200)
    ]
    output = run(ALGORITHM, INPUT=memory_layer(circles, kind="CurvePolygonZ"))["OUTPUT"]
    assert column(output, "CLUSTER_ID") == [1, 1, 2]
    assert next(output.getFeatures()).geometry().asWkt().startswith("CurvePolygon Z")


def test_barriers_of_both_kinds_and_attributes():
    layer = memory_layer(grid(8), use=list("aaaaaabb"))
    road = memory_layer(["LineString(26 -9, 26 20)"], kind="LineString")
    river = memory_layer([shapely.box(53, -9, 55, 20)])
    found = cluster_ids(layer, BARRIERS=[road, river], ATTRIBUTE_FIELDS=["use"])
    assert found == [1, 1, 2, 2, 3, 3, 4, 4]


def test_optional_outputs(tmp_path):
    extras = {"OUTLINES": TEMPORARY, "GRAPH": TEMPORARY, "REPORT": str(tmp_path / "report.html")}
    results = run(ALGORITHM, INPUT=memory_layer(ROWS), ADD_LEVELS=True, **extras)
    assert column(results["OUTPUT"], "LEVEL_2") == IDS
    assert column(results["OUTLINES"], "AREA_M2") == pytest.approx([300, 200, 100])
    assert shapes(results["OUTLINES"])[0].covers(shapely.box(0, 0, 38, 10))
    graph = results["GRAPH"]
    assert column(graph, "FROM_FID") == [1, 2, 3, 4, 5]
    assert column(graph, "GAP_M") == pytest.approx([4, 4, 62, 4, 176])
    assert column(graph, "CLUSTER_ID") == [1, 1, None, 2, None]
    assert graph.fields().names()[-4:] == ["DISTANCE", "CONNECTIVITY", "SIZE", "SHAPE"]
    assert "<tr><td>0.55</td><td>3</td><td>1</td><td>3</td>" in Path(results["REPORT"]).read_text()


def test_all_zero_weights_are_refused():
    zeros = {f"WEIGHT_{name}": 0 for name in ("DISTANCE", "CONNECTIVITY", "SIZE", "SHAPE")}
    with pytest.raises(QgsProcessingException, match="All weights are zero"):
        cluster_ids(memory_layer(ROWS), **zeros)


def test_an_invalid_polygon_is_named():
    bow_tie = "Polygon((0 0, 9 9, 9 0, 0 9, 0 0))"
    with pytest.raises(QgsProcessingException, match=r"Feature 7 .* invalid"):
        cluster_ids(memory_layer([*ROWS, bow_tie]))


def test_an_unreachable_minimum_size_is_reported():
    log = Log()
    assert cluster_ids(memory_layer(grid(2)), MIN_SIZE=3, feedback=log) == [1, 1]
    assert "below the minimum" in log.warnings[0]


@pytest.mark.parametrize("crs", ["EPSG:4326", "EPSG:3857"])
def test_the_crs_changes_nothing(crs):
    parameters = {"INPUT": SUBURB, "TARGET_CRS": crs, "OUTPUT": TEMPORARY}
    other = processing.run("native:reprojectlayer", parameters)["OUTPUT"]
    assert adjusted_rand_score(cluster_ids(SUBURB), cluster_ids(other)) >= 0.99


def test_neighbouring_clusters_differ_in_colour_and_lone_polygons_are_grey():
    layers = run_and_load(ALGORITHM, INPUT=SUBURB, GRAPH=TEMPORARY)
    output, graph = layers["Clusters"], layers["Neighbour graph"]
    colours = fill_colours(output)
    assert [c == renderers.GREY for c in colours] == [
        n == 1 for n in column(output, "CLUSTER_SIZE")
    ]
    colour = dict(zip(column(output, "fid"), colours, strict=True))
    for link in graph.getFeatures("CLUSTER_ID IS NULL"):
        one, other = colour[link["FROM_FID"]], colour[link["TO_FID"]]
        assert one != other or one == renderers.GREY


def test_a_run_on_its_own_output_is_styled_by_the_new_field():
    first = run(ALGORITHM, INPUT=memory_layer(ROWS))["OUTPUT"]
    layers = run_and_load(ALGORITHM, INPUT=first, PHI=1)
    assert layers["Clusters"].renderer().classAttribute() == "CLUSTER_ID_2"


def test_cancelling_midway_writes_nothing(tmp_path):
    log, path = Log(cancel_at=40), tmp_path / "clusters.gpkg"
    run(ALGORITHM, INPUT=SUBURB, OUTPUT=str(path), feedback=log)
    assert not path.exists()
    assert max(log.percentages) < 60


def test_clusters_agree_with_street_blocks(shared_data):
    scores = []
    for name in ("geneva", "berlin_north", "finland_suburb", "helsinki_centre"):
        layer = QgsVectorLayer(f"{shared_data}/urban/{name}.gpkg|layername=buildings")
        pairs = zip(column(layer, "block_id"), cluster_ids(layer), strict=True)
        scores.append(
            adjusted_rand_score(*zip(*(p for p in pairs if p[0] is not None), strict=True))
        )
    assert np.mean(scores) >= 0.70
