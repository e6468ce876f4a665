"""The two grid algorithms: their outputs, styles, messages and cancelling."""

from datetime import date
from itertools import combinations
from pathlib import Path

import numpy as np
import pytest
import shapely
from osgeo import gdal
from qgis.core import (
    QgsDateTimeRange,
    QgsDoubleRange,
    QgsMapRendererSequentialJob,
    QgsMapSettings,
    QgsProcessingException,
    QgsProject,
    QgsRasterLayer,
    QgsRasterLayerUtils,
)
from qgis.PyQt.QtCore import QDate, QDateTime, QSize, Qt, QTime
from qgis.PyQt.QtGui import QColor

from clusterscape.algorithms.outputs.masses import mass_colours, zone_colour
from tests.algorithms.grids.ocean import (
    GRID,
    TEMPORARY,
    Raster,
    axes,
    geotiff,
    masses,
    netcdf,
    two_waters,
)
from tests.algorithms.helpers import Log, column, run, run_and_load, shapes

OPTIMIZE = "clusterscape:optimizemixing"
LONGITUDE = np.arange(40.0)


def front(path, widths, *, middles=19.5, calendar="standard"):
    """Write a front between cold west and warm east, with a width for each day from 28 February."""
    across = (LONGITUDE - np.reshape(middles, (-1, 1, 1))) / np.reshape(widths, (-1, 1, 1))
    warm = np.repeat(0.5 + 0.5 * np.tanh(across), 4, axis=1)
    warm[:, 0, :3] = np.nan
    clock = {"units": "days since 2001-02-28", "calendar": calendar}
    time = ("time", np.arange(len(widths)) + 0.5, clock)
    return netcdf(
        path, time=time, **axes(LONGITUDE, [3, 2, 1, 0]), **two_waters("time lat lon", warm)
    )


@pytest.fixture
def storm(tmp_path):
    return front(tmp_path / "storm.nc", [3, 3, 9, 9, 3])


def test_every_output_tells_the_same_story(storm, tmp_path):
    wanted = dict.fromkeys(["MIXING", "MEMBERSHIP", "POLYGONS"], TEMPORARY)
    raster, results = masses(INPUT=storm, REPORT=str(tmp_path / "r.html"), **wanted)
    zones, shares = Raster(results["MIXING"]), Raster(results["MEMBERSHIP"])
    sea = raster.values > 0
    assert (raster.values == np.where(sea, 1 + (LONGITUDE > 19.5), 0)).all()
    assert ((zones.values != zones.nodata) == sea).all()
    cold, warm = shares.values.reshape(2, *sea.shape)
    assert (cold + warm)[sea] == pytest.approx(1)
    assert ((zones.values == 1) == (sea & (np.abs(cold - warm) <= 0.15))).all()
    assert shares.names[5] == "H_2, 2001-02-28T12:00:00"

    polygons = results["POLYGONS"]
    assert set(column(polygons, "LABEL")) == {"1", "2", "1+2"}
    assert shapely.area(shapes(polygons)) * 12_300 == pytest.approx(
        column(polygons, "AREA_KM2"), rel=0.002
    )
    assert sum(column(results["AREAS"], "AREA_KM2")) == pytest.approx(
        sum(column(polygons, "AREA_KM2"))
    )
    assert "Area against time" in Path(results["REPORT"]).read_text(encoding="utf-8")


def test_layers_are_stacked_and_follow_the_temporal_controller(tmp_path):
    file = front(tmp_path / "moving.nc", [1] * 4, middles=[5, 5, 5, 35], calendar="360_day")
    layers = run_and_load(
        GRID, INPUT=file, K=2, **dict.fromkeys(["MIXING", "MEMBERSHIP", "POLYGONS"], TEMPORARY)
    )
    order = [layer.name() for layer in QgsProject.instance().layerTreeRoot().layerOrder()]
    assert order == [
        "Mixing zones",
        "Water masses",
        "Masses and zones as polygons",
        "Membership 1",
        "Membership 2",
    ]

    def middle(name, day):
        settings, start = (
            QgsMapSettings(),
            QDateTime.fromString(f"{day}T13:00Z", Qt.DateFormat.ISODate),
        )
        settings.setLayers([layers[name]])
        settings.setExtent(layers[name].extent())
        settings.setOutputSize(QSize(400, 40))
        settings.setIsTemporal(True)
        settings.setTemporalRange(QgsDateTimeRange(start, start.addSecs(60)))
        job = QgsMapRendererSequentialJob(settings)
        job.start()
        job.waitForFinished()
        return job.renderedImage().pixelColor(200, 20)

    for name in order[1:3]:
        assert [middle(name, day).name() for day in ("2001-03-01", "2001-02-28")] == mass_colours(2)
    assert (
        middle("Membership 2", "2001-02-28").lightness()
        < middle("Membership 2", "2001-03-01").lightness()
    )


def test_times_choose_the_bands(storm):
    raster, _ = masses(INPUT=storm, TIME_START=2, TIME_END="2001-03-02")
    assert raster.names == ["2001-03-01T12:00:00", "2001-03-02T12:00:00"]


def test_netcdf_layers_bring_their_dates(storm):
    layers = [QgsRasterLayer(f'NETCDF:"{storm}":{name}', name) for name in ("temp", "salt")]
    from_layers, from_file = masses(RASTERS=layers)[0], masses(INPUT=storm)[0]
    assert from_layers.names == from_file.names
    assert np.array_equal(from_layers.values, from_file.values)


def test_a_depth_range_follows_time_and_elevation(shared_data):
    file = str(shared_data / "ocean" / "Arctic20_1to5Feb_2016.nc")
    layer = run_and_load(GRID, INPUT=file, DEPTH=50, DEPTH_TO=100)["Water masses"]
    time = QDateTime.fromString("2016-02-02T13:00Z", Qt.DateFormat.ISODate)
    band, _ = QgsRasterLayerUtils.renderedBandForElevationAndTemporalRange(
        layer, QgsDateTimeRange(time, time.addSecs(60)), QgsDoubleRange(-80, -60)
    )
    assert layer.bandName(band).endswith("2016-02-02T12:00:00, 75 m")


def test_a_grid_of_several_blocks_is_written_whole(tmp_path):
    warm = np.random.default_rng(0).integers(2, size=(1, 600, 500))
    file = netcdf(
        tmp_path / "large.nc",
        **axes(np.arange(500) / 10, np.arange(600) / 10),
        **two_waters("time lat lon", warm),
    )
    assert np.array_equal(masses(INPUT=file)[0].values, warm[:, ::-1] + 1)


@pytest.mark.parametrize(
    ("parameters", "cause"),
    [
        ({"VARIABLES": "oxygen"}, "no variable “oxygen”. The file has: temp, salt"),
        ({"DEPTH": 10}, "no depth axis"),
        ({"EXTENT": "0,2,2.5,4"}, "selection holds water"),
        ({"EXTENT": "100,120,0,4"}, "holds no cell"),
        ({"TIME_START": "02/03/2001"}, "ambiguous"),
        ({"TIME_START": "2002-01-01"}, "from 2001-02-28T12:00:00 to 2001-03-04"),
        ({"INPUT": None}, "either a NetCDF file"),
        ({"INPUT": __file__}, "cannot be read as a NetCDF grid"),
        ({"MIXING": "zones.png"}, "GeoTIFF"),
    ],
)
def test_bad_input_gives_its_cause_and_spares_an_earlier_result(storm, tmp_path, parameters, cause):
    (earlier := tmp_path / "masses.tif").write_text("earlier")
    with pytest.raises(QgsProcessingException, match=cause):
        masses(**{"INPUT": storm, "OUTPUT": str(earlier), **parameters})
    assert earlier.read_text() == "earlier"


def test_an_input_raster_is_not_overwritten(tmp_path):
    temp = geotiff(tmp_path / "temp.tif", [np.eye(3)], (0, 1, 0, 3, 0, -1))
    with pytest.raises(QgsProcessingException, match="would overwrite"):
        masses(RASTERS=[temp], OUTPUT=temp)


def test_too_large_a_grid_is_refused_unread(tmp_path):
    (vast := tmp_path / "vast.vrt").write_text(
        '<VRTDataset rasterXSize="90000" rasterYSize="90000">'
        '<VRTRasterBand dataType="Byte"/></VRTDataset>'
    )
    with pytest.raises(QgsProcessingException, match="at most 250,000,000 cells"):
        masses(RASTERS=[str(vast)])


@pytest.mark.parametrize("percentage", [10, 60, 85])
def test_cancel_leaves_no_file_and_gdals_mode_as_it_was(storm, tmp_path, percentage):
    mode, log = gdal.GetUseExceptions(), Log(cancel_at=percentage)
    run(GRID, INPUT=storm, OUTPUT=str(tmp_path / "masses.tif"), POLYGONS=TEMPORARY, feedback=log)
    assert [path.name for path in tmp_path.iterdir()] == ["storm.nc"]
    assert gdal.GetUseExceptions() == mode


@pytest.mark.parametrize(
    ("start", "end"),
    [
        ("2001-03-02", "2001-03-03"),
        (3, "4"),
        (QDateTime(QDate(2001, 3, 2), QTime(12, 0)), QDate(2001, 3, 3)),
        (date(2001, 3, 2), "2001-03-03T12:00:00Z"),
    ],
)
def test_a_planted_event_is_recovered(storm, start, end):
    best = run(OPTIMIZE, INPUT=storm, K=2, EVENT_START=start, EVENT_END=end)
    table = {name: column(best["OUTPUT"], name) for name in best["OUTPUT"].fields().names()}
    row = list(zip(table["ALPHA"], table["BETA"], strict=True)).index(
        (best["BEST_ALPHA"], best["BEST_BETA"])
    )
    _, results = masses(INPUT=storm, ALPHA=best["BEST_ALPHA"], BETA=best["BEST_BETA"])
    cold, warm, mixing = np.reshape(column(results["AREAS"], "AREA_KM2"), (5, 3)).T
    assert len(table["TR"]) == 400
    assert table["IRB"][row] == pytest.approx(mixing[2] / mixing[0] - 1)
    assert table["IRB"][row] > 1
    assert table["RA"][row] == pytest.approx(mixing.mean() / (cold + warm).mean())


def test_no_event_and_one_step_are_said(tmp_path):
    calm, report, log = front(tmp_path / "calm.nc", [3] * 3), tmp_path / "r.html", Log()
    best = run(OPTIMIZE, INPUT=calm, EVENT_START=2, EVENT_END=2, REPORT=str(report), feedback=log)
    assert best["BEST_ALPHA"] is None
    assert "No pair" in log.warnings[0]
    assert all(
        f">{name}<" in report.read_text(encoding="utf-8") for name in ("IRB", "IRA", "RA", "TR")
    )
    with pytest.raises(QgsProcessingException, match="has only 1"):
        run(OPTIMIZE, INPUT=front(tmp_path / "one.nc", [3]), EVENT_START=2, EVENT_END=3)


def test_an_event_that_barely_shows_is_warned_of(storm, shared_data):
    calm, strong, faint = str(shared_data / "ocean" / "Arctic20_1to5Feb_2016.nc"), Log(), Log()
    run(OPTIMIZE, INPUT=storm, K=2, EVENT_START=3, EVENT_END=4, feedback=strong)
    run(OPTIMIZE, INPUT=calm, DEPTH=100, K=2, EVENT_START=3, EVENT_END=3, feedback=faint)
    assert not strong.warnings
    assert "barely shows" in faint.warnings[0]


@pytest.mark.parametrize("k", [2, 4, 7])
def test_every_zone_is_darker_than_every_mass(k):
    zones = [zone_colour(f"{m}+{n}", k) for m, n in combinations(range(1, k + 1), 2)]
    darkest_mass = min(QColor(colour).lightness() for colour in mass_colours(k))
    assert max(QColor(colour).lightness() for colour in zones) < 0.6 * darkest_mass
    assert len(set(zones)) == len(zones)


def test_the_arctic_front_is_the_dense_solutions(shared_data):
    file = str(shared_data / "ocean" / "Arctic20_1to5Feb_2016.nc")
    _, results = masses(INPUT=file, DEPTH=100, TIME_END=1)
    cold, warm, mixing = column(results["AREAS"], "AREA_KM2")
    assert column(results["CENTRES"], "SAMPLES") == [3997, 151]
    assert mixing / (cold + warm) == pytest.approx(0.036, abs=0.001)
