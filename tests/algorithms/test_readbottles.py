"""Read bottle data, as a user's script runs it."""

from datetime import date

import pytest
from qgis.core import QgsProcessingException, QgsVectorLayer
from qgis.PyQt.QtCore import Qt

from clusterscape.algorithms.support.renderers import PALETTE
from tests.algorithms.helpers import Log, column, run, run_and_load, shapes

READ = "clusterscape:readbottles"


@pytest.fixture
def casts(tmp_path):
    path = tmp_path / "casts.csv"
    path.write_text(
        "BOTTLE,20240101TESTXYZ\n"
        "EXPOCODE,STNNBR,DATE,TIME,LATITUDE,LONGITUDE,CTDTMP,CTDTMP_FLAG_W\n"
        ",,,,,,ITS-90,\n"
        "99XX01,1,19650314,0930,10.5,200.0,21.5,2\n"
        "99XX01,2,-999,-999,-999,-999,20.5,3\n"
        "99XX01,3,19650316,2359,11.5,-20.0,99.0,4\n"
        "END_DATA\n"
    )
    return str(path)


@pytest.mark.parametrize("to_file", [False, True])
def test_points_types_and_units(casts, tmp_path, to_file):
    log = Log()
    destination = str(tmp_path / "bottles.gpkg") if to_file else "TEMPORARY_OUTPUT"
    result = run(READ, INPUT=casts, OUTPUT=destination, feedback=log)
    layer = QgsVectorLayer(result["OUTPUT"]) if to_file else result["OUTPUT"]
    assert layer.crs().authid() == "EPSG:4326"
    west, nowhere, east = shapes(layer)
    assert (west.coords[0], east.coords[0]) == ((-160, 10.5), (-20, 11.5))
    assert nowhere is None or (to_file and nowhere.is_empty)  # as QGIS writes a null to a file
    assert column(layer, "CTDTMP") == [21.5, 20.5, None]
    assert column(layer, "CTDTMP_FLAG_W") == [2, 3, 4]
    assert layer.fields().field("CTDTMP").alias() == "CTDTMP [ITS-90]"
    assert column(layer, "DATE")[0].toPyDate() == date(1965, 3, 14)
    first, second, _ = column(layer, "DATETIME")
    assert (first.toString(Qt.DateFormat.ISODate), second) == ("1965-03-14T09:30:00Z", None)
    assert (result["NUM_BOTTLES"], result["NUM_DISCARDED"]) == (3, 1)
    assert log.warnings == ["1 rows have no position, and so no geometry."]


def test_the_layer_is_styled_and_named_after_the_file(casts):
    layer = run_and_load(READ, INPUT=casts, DISCARD="questionable")["casts"]
    assert layer.renderer().symbol().color().name() == PALETTE[1]
    assert column(layer, "CTDTMP") == [21.5, None, None]


def test_cancelling_while_reading_writes_nothing(tmp_path):
    path, output = tmp_path / "long.csv", tmp_path / "long.gpkg"
    path.write_text("lat,lon\n" + "1,2\n" * 100_000)
    log = Log(cancel_at=1)
    run(READ, INPUT=str(path), OUTPUT=str(output), feedback=log)
    assert max(log.percentages) < 10
    assert not output.exists()


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(QgsProcessingException, match=r"Could not read .*absent\.csv"):
        run(READ, INPUT=str(tmp_path / "absent.csv"))


@pytest.mark.parametrize(("discard", "kept"), [("bad", False), ("none", True)])
def test_the_bad_salinity_of_a03_follows_its_flag(shared_data, discard, kept):
    layer = run(READ, INPUT=str(shared_data / "ocean/a03_hy1.csv"), DISCARD=discard)["OUTPUT"]
    assert layer.featureCount() == 2841
    assert (25.9908 in column(layer, "CTDSAL")) == kept
    assert -999 not in column(layer, "NITRIT")


def test_an_argo_file_is_named_as_netcdf(shared_data):
    with pytest.raises(QgsProcessingException, match="NetCDF"):
        run(READ, INPUT=str(shared_data / "ocean/2901780_prof.nc"))
