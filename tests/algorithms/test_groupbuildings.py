import processing
import pytest
import shapely
from qgis.core import QgsProcessingException, QgsVectorLayer
from sklearn.metrics import adjusted_rand_score

from clusterscape.algorithms.groupbuildings import GroupBuildings
from clusterscape.algorithms.support import renderers
from scripts.checkout import ROOT
from tests.algorithms.helpers import Log, column, memory_layer, run, run_and_load
from tests.scenes import grid

ALGORITHM = "clusterscape:groupbuildings"
SUBURB = f"{ROOT}/resources/samples/finland_suburb.gpkg|layername=buildings"
ROADS = f"{ROOT}/resources/samples/finland_suburb.gpkg|layername=roads"


def group_ids(layer, **parameters):
    return column(run(ALGORITHM, INPUT=layer, **parameters)["OUTPUT"], "GROUP_ID")


def test_rows_and_fields_are_kept_and_a_null_geometry_gets_null():
    layer = memory_layer([*grid(2), None, *grid(1, x=500)], name=list("abcd"))
    results = run(ALGORITHM, INPUT=layer)
    assert results["OUTPUT"].fields().names() == ["name", "GROUP_ID"]
    assert column(results["OUTPUT"], "GROUP_ID") == [1, 1, None, 2]
    assert (results["NUM_GROUPS"], results["GROUP_FIELD"]) == (2, "GROUP_ID")


@pytest.mark.parametrize("count", [0, 1, 2])
def test_tiny_layers_are_grouped_and_styled(count):
    output = run_and_load(ALGORITHM, INPUT=memory_layer(grid(count)), BARRIERS=[ROADS])["Groups"]
    assert column(output, "GROUP_ID") == [1] * count
    assert output.renderer().classAttribute() == "GROUP_ID"


def test_barriers_of_both_kinds():
    road = memory_layer(["LineString(26 -9, 26 20)"], kind="LineString")
    river = memory_layer([shapely.box(53, -9, 55, 20)])
    assert group_ids(memory_layer(grid(6)), BARRIERS=[road, river]) == [1, 1, 2, 2, 3, 3]


def test_the_target_size_splits_a_block_and_must_be_positive():
    assert group_ids(memory_layer(grid(6)), TARGET_SIZE=3) == [1, 1, 1, 2, 2, 2]
    with pytest.raises(QgsProcessingException, match="TARGET_SIZE"):
        group_ids(memory_layer(grid(6)), TARGET_SIZE=0)


@pytest.mark.parametrize("crs", ["EPSG:4326", "EPSG:3857"])
def test_the_crs_changes_nothing(crs):
    parameters = {"INPUT": SUBURB, "TARGET_CRS": crs, "OUTPUT": "TEMPORARY_OUTPUT"}
    other = processing.run("native:reprojectlayer", parameters)["OUTPUT"]
    found = (group_ids(layer, BARRIERS=[ROADS]) for layer in (SUBURB, other))
    assert adjusted_rand_score(*found) >= 0.99


def test_adjacent_groups_differ_in_colour_and_a_lone_building_is_grey():
    layer = memory_layer([*grid(90), *grid(1, y=500)])
    output = run_and_load(ALGORITHM, INPUT=layer, TARGET_SIZE=5)["Groups"]
    *coloured, rest = output.renderer().categories()
    colour = {group: row.symbol().color().name() for row in coloured for group in row.value()}
    *row, lone = column(output, "GROUP_ID")
    assert max(row) > len(renderers.PALETTE)
    assert all(colour[group] != colour[group + 1] for group in range(1, max(row)))
    assert lone not in colour
    assert rest.symbol().color().name() == renderers.GREY


def test_a_run_on_its_own_output_returns_the_new_field():
    first = run(ALGORITHM, INPUT=memory_layer(grid(2)))["OUTPUT"]
    assert run(ALGORITHM, INPUT=first)["GROUP_FIELD"] == "GROUP_ID_2"


def test_cancelling_midway_writes_nothing(tmp_path):
    log, path = Log(cancel_at=50), tmp_path / "groups.gpkg"
    run(ALGORITHM, INPUT=SUBURB, OUTPUT=str(path), feedback=log)
    assert not path.exists()
    assert max(log.percentages) < 75


def test_the_filter_in_the_help_recovers_street_blocks(shared_data):
    path = f"{shared_data}/urban/geneva.gpkg|layername="
    buildings, roads = QgsVectorLayer(path + "buildings"), QgsVectorLayer(path + "roads")

    def agreement():
        pairs = zip(
            column(buildings, "block_id"), group_ids(buildings, BARRIERS=[roads]), strict=True
        )
        return adjusted_rand_score(*zip(*(p for p in pairs if p[0] is not None), strict=True))

    unfiltered = agreement()
    lines = GroupBuildings().describe().help.splitlines()
    assert roads.setSubsetString(next(line for line in lines if line.startswith("highway")))
    assert agreement() > max(unfiltered, 0.8)
