"""Raster layers as a source of samples: a layer for each variable, a band for each step."""

from __future__ import annotations

from collections.abc import Callable
from itertools import pairwise

import numpy as np
from osgeo import gdal
from qgis.core import Qgis, QgsRasterLayer
from qgis.PyQt.QtCore import Qt

from ...core.arrays import Floats
from ...core.errors import InputError
from ...core.watermasses.grids.calendars import Moment, decode_times, parse_moment
from ...core.watermasses.grids.timeline import Timeline
from ...core.work import Work
from ..support import Job, tr
from .projections import lonlat, reference, transform
from .source import Coordinates, Level, Window
from .variables import unpack
from .vertical import flat_levels


class RasterSource:
    """The layers in RASTERS, on the first one's grid. A layer of one band holds for all steps."""

    def __init__(self, job: Job) -> None:
        layers = job.algorithm.parameterAsLayerList(job.parameters, "RASTERS", job.context)
        self._rasters = [_Raster(layer) for layer in layers]
        self.names = [raster.name for raster in self._rasters]
        first = self._rasters[0]
        longest = max(self._rasters, key=lambda raster: raster.bands)
        for raster in self._rasters:
            if raster.bands not in {1, longest.bands}:
                raise InputError(
                    "“{name}” has {bands} bands and “{other}” has {steps}. Bands are time steps, "
                    "so the layers need the same number, or one.",
                    name=raster.name,
                    bands=raster.bands,
                    other=longest.name,
                    steps=longest.bands,
                )
            if not raster.shares_grid(first):
                raster.resample_to(first)
                message = tr(
                    "“{name}” is on another grid. Its nearest cells are taken on that of “{first}”."
                )
                job.warn(message.format(name=raster.name, first=first.name))
        self.timeline = Timeline(longest.bands, longest.dates)
        self.coordinates = first.coordinates(Work(progress=job.progress))
        self.chunk_rows: int = first.dataset.GetRasterBand(1).GetBlockSize()[1]

    def levels(self, depth: float | None, to: float | None, _number: int | None, /) -> list[Level]:
        """Return the one level that rasters have."""
        return flat_levels(depth, to)

    def read(
        self, step: int, _level: Level, window: Window, check: Callable[[], object], /
    ) -> Floats:
        """Return (variables, rows, columns) values, NaN where there is no data."""
        check()
        return np.array([raster.read(step, window) for raster in self._rasters])


class _Raster:
    def __init__(self, layer: QgsRasterLayer) -> None:
        self.name: str = layer.name()
        if layer.providerType() != "gdal":
            raise InputError(
                "“{name}” is not a raster file. Save it as a GeoTIFF first.", name=self.name
            )
        self._stored = self.dataset = gdal.Open(layer.source().partition("|")[0])
        self.bands: int = self.dataset.RasterCount
        self._wkt: str = layer.crs().toWkt(Qgis.CrsWktVariant.Preferred)
        self._user_nodata = [
            layer.dataProvider().userNoDataValues(band + 1) for band in range(self.bands)
        ]
        self.dates = _dates(layer, self.dataset)

    def shares_grid(self, other: _Raster) -> bool:
        own, theirs = self.dataset, other.dataset
        tolerance = 1e-6 * np.hypot(*theirs.GetGeoTransform()[1:3])
        return (
            (own.RasterXSize, own.RasterYSize) == (theirs.RasterXSize, theirs.RasterYSize)
            and np.allclose(own.GetGeoTransform(), theirs.GetGeoTransform(), 0, tolerance)
            and (
                not self._wkt
                or not other._wkt
                or reference(self._wkt).IsSame(reference(other._wkt))
            )
        )

    def resample_to(self, other: _Raster) -> None:
        west, across, turn, north, _, down = other.dataset.GetGeoTransform()
        width, height = other.dataset.RasterXSize, other.dataset.RasterYSize
        if turn or down > 0 or bool(self._wkt) != bool(other._wkt):
            raise InputError(
                "“{name}” cannot be put on the grid of “{first}”, which must be north-up, with a "
                "CRS on both or neither. Align the rasters first.",
                name=self.name,
                first=other.name,
            )
        self.dataset = gdal.Warp(
            "",
            self._stored,
            format="VRT",
            srcSRS=self._wkt or None,
            dstSRS=other._wkt or None,
            outputBounds=(west, north + down * height, west + across * width, north),
            width=width,
            height=height,
            outputType=gdal.GDT_Float64,
            dstNodata=np.nan,
            overviewLevel="NONE",
        )

    def coordinates(self, work: Work) -> Coordinates:
        west, across, x_turn, north, y_turn, down = self.dataset.GetGeoTransform()
        column = np.arange(self.dataset.RasterXSize) + 0.5
        row = np.arange(self.dataset.RasterYSize) + 0.5
        crs = reference(self._wkt) if self._wkt else None
        if not x_turn and not y_turn:
            return Coordinates(west + across * column, north + down * row, crs, (across, down))
        if crs is None:
            raise InputError("“{name}” is rotated and has no CRS. Assign it one.", name=self.name)
        x = west + across * column + x_turn * row[:, None]
        y = north + y_turn * column + down * row[:, None]
        return Coordinates(*transform(x, y, crs, lonlat(), work), None)

    def read(self, step: int, window: Window) -> Floats:
        number, (rows, columns) = min(step + 1, self.bands), window
        band, stored = self.dataset.GetRasterBand(number), self._stored.GetRasterBand(number)
        box = (columns.start, rows.start, columns.stop - columns.start, rows.stop - rows.start)
        raw = band.ReadAsArray(*box)
        values = unpack(raw, stored.GetScale(), stored.GetOffset(), [band.GetNoDataValue()])
        if band.GetMaskFlags() & gdal.GMF_PER_DATASET:
            values[band.GetMaskBand().ReadAsArray(*box) == 0] = np.nan
        for excluded in self._user_nodata[number - 1]:
            values[(raw >= excluded.min()) & (raw <= excluded.max())] = np.nan
        band.FlushCache()  # or GDAL's cache grows to a twentieth of the machine's memory
        return values


def _dates(layer: QgsRasterLayer, dataset: gdal.Dataset) -> list[Moment] | None:
    """Take dates from the layer's temporal settings, a NetCDF time axis, or the bands' names."""
    bands = [dataset.GetRasterBand(number + 1) for number in range(dataset.RasterCount)]
    periods = layer.temporalProperties().fixedRangePerBand()
    starts = [periods[number].begin().toString(Qt.DateFormat.ISODate) for number in sorted(periods)]
    for texts in (starts, [band.GetDescription() for band in bands]):
        dates = [date for date in map(parse_moment, texts) if date and date.year]
        if len(dates) == len(bands) and all(a < b for a, b in pairwise(dates)):
            return dates
    metadata = dataset.GetMetadata()
    for key in bands[0].GetMetadata():
        axis = key.removeprefix("NETCDF_DIM_")
        if " since " in (units := metadata.get(f"{axis}#units", "")):
            values = [float(band.GetMetadataItem(key) or "nan") for band in bands]
            return decode_times(values, units, metadata.get(f"{axis}#calendar", ""))
    return None
