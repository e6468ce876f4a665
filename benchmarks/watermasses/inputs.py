"""A meandering front between two waters, as a grid, a table and a bottle file of any size."""

from __future__ import annotations

import zlib
from collections.abc import Callable
from itertools import product
from pathlib import Path

import numpy as np
from osgeo import gdal

from clusterscape.algorithms.grids.variables import choose_variables, variables_of
from clusterscape.core.arrays import Floats
from scripts.checkout import ROOT

FIELDS = ("CTDTMP", "CTDSAL")
_FOLDER = ROOT / "build" / "benchmarks"
_CHUNK = 1_000  # cells a side: 4 MB, as the NetCDF library would choose


def grid(side: int, steps: int = 1, *, compressed: bool = False) -> str:
    """Return a NetCDF file of side × side cells. The front is three times as wide in step 3."""
    name = f"{side}x{steps}{'z' * compressed}.nc"
    return _built(name, lambda path: _write_grid(path, side, steps, compressed=compressed))


def table(count: int) -> str:
    """Return a CSV file with no geometry."""
    header = ",".join(FIELDS)
    return _built(
        f"{count}.csv",
        lambda path: np.savetxt(path, _samples(count), "%.4f", ",", header=header, comments=""),
    )


def bottles(count: int) -> str:
    """Return a WHP-Exchange file with 25 bottles to a station."""

    def write(path: Path) -> None:
        station, bottle = np.divmod(np.arange(count), 25)
        np.savetxt(
            path,
            np.column_stack([station + 1, station % 360 - 180, bottle * 200, _samples(count)]),
            "CRUISE,%d,19930923,2222,36.2500,%.4f,%.1f,%.4f,%.4f,2",
            header="BOTTLE,20000101\nEXPOCODE,STNNBR,DATE,TIME,LATITUDE,LONGITUDE,CTDPRS,CTDTMP,"
            "CTDSAL,CTDSAL_FLAG_W\n,,,,,,DBAR,ITS-90,PSS-78,",
            footer="END_DATA",
            comments="",
        )

    return _built(f"{count}_hy1.csv", write)


def netcdf_arrays(path: str | Path, names: str = "") -> Floats:
    """Return some variables, or else temperature and salinity, with the variable as last axis."""
    dataset = gdal.OpenEx(str(path), gdal.OF_MULTIDIM_RASTER)
    return np.stack([each.read() for each in choose_variables(variables_of(dataset), names)], -1)


def values(path: str) -> Floats:
    """Return the (samples, variables) of a `grid` or a `table`."""
    if path.endswith(".csv"):
        return np.loadtxt(path, delimiter=",", skiprows=1)
    return netcdf_arrays(path).reshape(-1, len(FIELDS))


def _built(name: str, write: Callable[[Path], None]) -> str:
    path = _FOLDER / f"watermasses-{zlib.crc32(Path(__file__).read_bytes())}-{name}"
    if not path.exists():
        _FOLDER.mkdir(parents=True, exist_ok=True)
        for stale in _FOLDER.glob(f"watermasses-*-{name}"):
            stale.unlink()
        write(unfinished := path.with_name(f"{path.name}.part"))
        unfinished.replace(path)
    return str(path)


def _front(x: Floats, y: Floats, random: np.random.Generator, width: float = 0.1) -> Floats:
    """Return temperature and salinity at places from -1 to 1."""
    warm = 0.5 + 0.5 * np.tanh((x + 0.2 * np.sin(6 * y)) / width)
    noise = random.normal(size=(2, *warm.shape))
    return np.array([5 + 15 * warm + noise[0], 34 + 2 * warm + 0.2 * noise[1]])


def _samples(count: int) -> Floats:
    random = np.random.default_rng(0)
    return _front(random.uniform(-1, 1, count), random.uniform(-1, 1, count), random).T


def _write_grid(path: Path, side: int, steps: int, *, compressed: bool) -> None:
    dataset = gdal.GetDriverByName("netCDF").CreateMultiDimensional(str(path))
    group, kind = dataset.GetRootGroup(), gdal.ExtendedDataType.Create
    places, axes, chunk = np.linspace(-1, 1, side), [], min(_CHUNK, side)
    for name, units, ticks in (
        ("time", "days since 2020-01-01", np.arange(steps, dtype=float)),
        ("lat", "degrees_north", 30 + 20 * places),
        ("lon", "degrees_east", 150 + 20 * places),
    ):
        axes.append(group.CreateDimension(name, None, None, len(ticks)))
        axis = group.CreateMDArray(name, axes[-1:], kind(gdal.GDT_Float64))
        axis.SetUnit(units)
        axis.Write(ticks)
    options = ["COMPRESS=DEFLATE", "ZLEVEL=1", f"BLOCKSIZE=1,{chunk},{chunk}"] if compressed else []
    arrays = [
        group.CreateMDArray(name, axes, kind(gdal.GDT_Float32), options)
        for name in ("temp", "salt")
    ]
    random = np.random.default_rng(0)
    for step, top in product(range(steps), range(0, side, chunk)):
        strips = _front(places, places[top : top + chunk, None], random, 0.3 if step == 2 else 0.1)
        for array, strip in zip(arrays, strips.astype(np.float32), strict=True):
            array.WriteArray(strip[None], array_start_idx=[step, top, 0])
