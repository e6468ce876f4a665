"""Bottle files become the values that their formats define."""

from datetime import datetime

import numpy as np
import pytest

from clusterscape.core.errors import InputError
from clusterscape.core.watermasses.bottles import BottleSettings, read_bottles, settings

EXCHANGE = """BOTTLE,20240101TESTXYZ
# An "open quote, and latitude, longitude
EXPOCODE,STNNBR,BTLNBR,BTLNBR_FLAG_W,DATE,TIME,LATITUDE,LONGITUDE,CTDSAL,CTDSAL_FLAG_W,OXYGEN,OXYGEN_FLAG_W
,,,,,,,,PSS-78,,UMOL/KG,
  99XX01,  1, 01,2,20010314,0005, 10.5000, -20.2500,  35.125,1,  210.5,1
  99XX01,  1, 02,4,20010314,0005, 10.5000, -20.2500,  35.250,3,  205.0,6
  99XX01,  2, 01,2,20010315,1730, 11.0000, -21.0000,  12.000,4,-999.00,9
  99XX01,  3, 01,2,20010316,-999,-999.0000, -22.0000,  34.875,2,  190.0,2
END_DATA
Anything, "at all
"""
CTD = """CTD,20240101TESTXYZ
NUMBER_HEADERS = 6
EXPOCODE = 99XX01
DATE = 20010314
TIME = 0830
LATITUDE = -10.5
LONGITUDE =  150.25
CTDPRS,CTDTMP,CTDTMP_FLAG_W
DBAR,ITS-90,
2.0,19.125,2
4.0,19.000,4
END_DATA
"""
ODV = """//<MissingValueIndicators>-1.e10</MissingValueIndicators>
Cruise|Station|Type|yyyy-mm-ddThh:mm:ss.sss|Longitude [degrees_east]|Latitude [degrees_north]|\
Ship|Depth [m]|Temp [°C]|QF|Salt [psu]|QV:SEADATANET|QV:ODV:SAMPLE
North|A|B|2001-03-14T08:30:15.500|350.5|60.25|Tern|0|8.5|0|35.1|1|1
//<History>an "open quote</History>
|||||||50|7.5|8|35.2|4|1
|||||||100|-1e+10|1|35.3|A|1
North|B|B|2001-03-15||||0|9.5|4|35.4|1|1
|||||||50|9.0|0|35.5|1|8
""".replace("|", "\t")


@pytest.fixture
def read(tmp_path):
    def read_text(text, **options):
        path = tmp_path / "casts.txt"
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return read_bottles(path, BottleSettings(**options))

    return read_text


def plain(column):
    return (np.ma.masked_invalid(column) if column.dtype.kind == "f" else column).tolist()


def table(bottles):
    return {name: plain(column) for name, column in bottles.columns.items()}


def test_exchange_bottles(read):
    bottles = read(EXCHANGE)
    columns = table(bottles)
    assert columns["STNNBR"] == [1, 1, 2, 3]
    assert columns["BTLNBR"] == ["01", "02", "01", "01"]
    assert columns["CTDSAL_FLAG_W"] == [1, 3, 4, 2]
    assert columns["DATETIME"][1:] == [
        datetime(2001, 3, 14, 0, 5),
        datetime(2001, 3, 15, 17, 30),
        datetime(2001, 3, 16),
    ]
    assert plain(bottles.longitude) == [-20.25, -20.25, -21, None]
    assert bottles.units == {"CTDSAL": "PSS-78", "OXYGEN": "UMOL/KG"}
    assert (bottles.discarded, bottles.questionable) == ({"CTDSAL": 1, "OXYGEN": 1}, {"CTDSAL": 1})
    assert not bottles.warnings


@pytest.mark.parametrize(
    ("discard", "salinity", "oxygen"),
    [
        ("bad", [35.125, 35.25, None, 34.875], [None, 205, None, 190]),
        ("questionable", [35.125, None, None, 34.875], [None, 205, None, 190]),
        ("none", [35.125, 35.25, 12, 34.875], [210.5, 205, None, 190]),
    ],
)
def test_flag_1_is_uncalibrated_for_a_ctd_and_missing_for_a_sample(read, discard, salinity, oxygen):
    columns = table(read(EXCHANGE, discard=discard))
    assert (columns["CTDSAL"], columns["OXYGEN"]) == (salinity, oxygen)


def test_ctd_headers_are_repeated_on_every_level(read):
    bottles = read(CTD)
    assert (plain(bottles.longitude), plain(bottles.latitude)) == ([150.25] * 2, [-10.5] * 2)
    assert table(bottles)["CTDTMP"] == [19.125, None]
    assert table(bottles)["DATETIME"] == [datetime(2001, 3, 14, 8, 30)] * 2
    assert bottles.units == {"CTDPRS": "DBAR", "CTDTMP": "ITS-90"}


def test_odv_stations_share_their_metadata_and_no_more(read):
    bottles = read(ODV)
    columns = table(bottles)
    assert columns["Station"] == list("AAABB")
    assert columns["Ship"] == ["Tern"] * 3 + [None] * 2
    assert plain(bottles.longitude) == [-9.5] * 3 + [None] * 2
    assert columns["DATETIME"][2:4] == [
        datetime(2001, 3, 14, 8, 30, 15, 500000),
        datetime(2001, 3, 15),
    ]
    assert columns["Temp"] == [8.5, None, None, 9.5, None]
    assert columns["Salt"] == [35.1, None, 35.3, 35.4, None]
    assert columns["Salt_QV"] == ["1", "4", "A", "1", "1"]
    assert bottles.units["Temp"] == "°C"


@pytest.mark.parametrize(
    ("label", "kept"),
    [
        ("QF", [0, 1, 4]),
        ("QV:ARGO:T", [0, 1]),
        ("QV:WOCEBOTTLE", [0]),
        ("QV:WOD", [0, 4]),
        ("QV:HOMEMADE", [0, 1, 4]),
    ],
)
def test_the_same_flag_means_different_things(read, label, kept):
    bottles = read(f"lat,lon,T,{label}\n1,2,0,0\n1,2,1,1\n1,2,4,4\n")
    assert [value for value in table(bottles)["T"] if value is not None] == kept
    assert bool(bottles.warnings) == (label in {"QV:WOCEBOTTLE", "QV:HOMEMADE"})


@pytest.mark.parametrize("text", [EXCHANGE, CTD])
def test_a_european_spreadsheet_changes_nothing(read, text):
    lines = text.replace("0005", "5").replace(",20010314,", ",14/03/2001,").splitlines()
    lines = [line if "=" in line else line.replace(",", ";").replace(".", ",") for line in lines]
    resaved = "\ufeffMy casts;;\r\n" + ";;\r\n;;;\r\n".join(lines)
    assert table(read(resaved)) == table(read(text))


@pytest.mark.parametrize(
    ("labels", "cells"),
    [
        ("mon/day/yr;hh:mm", "02/03/2001;14:05"),
        ("date;time", "3.2.2001;2:05:00 PM"),
        ("Date;Time", "03-Feb-2001;1405"),
        ("time", "2001-02-03T15:05:00+01:00"),
        ("Year;Month;Day;Hour;Minute", "2001;2;3;14;5"),
        ("yyyy-mm-dd hh:mm;time_ISO8601", "2001-01-01 00:00;2001-02-03T14:05"),
    ],
)
def test_spellings_of_a_time(read, labels, cells):
    bottles = read(f"lat;lon;{labels}\n1;2;{cells}\n")
    assert table(bottles)["DATETIME"] == [datetime(2001, 2, 3, 14, 5)]


@pytest.mark.parametrize(("order", "month"), [("day_first", 2), ("month_first", 1)])
def test_the_user_settles_an_ambiguous_date(read, order, month):
    assert (
        table(read("lat,lon,date\n1,2,01/02/2001", date_order=order))["DATETIME"][0].month == month
    )


def test_a_plain_table_inherits_nothing_and_loses_no_text(read):
    bottles = read("#,Lat,Lon (°W),sea,NO3\n1,5,20,NA,1.5\n2,,,,<0.1\n3,6,21,SA,NaN\n4,6,21,SA,2")
    assert plain(bottles.longitude) == [-20, None, -21, -21]
    assert table(bottles)["sea"] == ["NA", None, "SA", "SA"]
    assert table(bottles)["NO3"][1] == "<0.1"
    assert "“<0.1” in line 3" in str(bottles.warnings[0])


def test_a_units_row_and_whole_numbers_with_a_point(read):
    bottles = read("station,lat,lon,T,QF\n,(N),(E),(°C),\n7.0,1,2,3.5,8.0")
    assert table(bottles) == {"station": [7], "lat": [1], "lon": [2], "T": [None], "T_QF": [8]}
    assert bottles.units["T"] == "°C"


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        ("lat,lon,depth\n1,2,25 m", "“25 m” in line 2"),
        ("QF,lat,lon\n8,1,2", "variable was not found"),
        ("lat,lon,T,T_QC\n1,2,3,4", "scheme is not known"),
    ],
)
def test_what_is_not_understood_is_reported(read, text, warning):
    assert warning in str(read(text).warnings[0])


def test_a_missing_end_is_reported(read):
    assert "END_DATA" in str(read(EXCHANGE.partition("END_DATA")[0]).warnings[0])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "empty"),
        (b"CDF\x01\0\0", "NetCDF"),
        (b"PK\x03\x04", "workbook"),
        ("lat,lon,T °C\n1,2,3".encode("latin-1"), "not UTF-8"),
        ("x,y\n1,2", "latitude and a longitude"),
        ("lat,lon\n", "no data"),
        (EXCHANGE.partition("34.875")[0], "Line 8 has 9 cells"),
        ("lat,lon,T\n1,2,3,5", "Line 2 has 4 cells"),
        ('lat,lon,T\n1,2,"3\n1,2,3', "line 2 .* never closed"),
        ("id,lat,lon\nA,1,2\nTotal,1,2", "Line 3 .* summary"),
        ("lat,lon\n1,2\n95,2", "“95” in line 3"),
        ("lat,lon\n36°30'N,2", "line 2, column lat, is not in decimal degrees"),
        ("lat,lon,date\n1,2,01/02/2001", "line 2.* day or the month"),
        ("lat,lon,date\n1,2,20010231", "line 2.* as a date"),
        ("lat,lon,date,time\n1,2,20010203,12", "hours or minutes"),
        ("lat;lon;P\n1,5;2,5;1.234", "“1.234” in line 2.* thousands"),
    ],
)
def test_bad_files_get_their_cause(read, text, message):
    with pytest.raises(InputError, match=message):
        read(text)


def test_the_size_limit(read):
    with pytest.raises(InputError, match="more than 2,000,000 rows"):
        read("lat,lon\n" + "1,2\n" * (settings.MOST_ROWS + 1))
