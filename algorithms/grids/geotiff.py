"""GeoTIFFs written strip by strip."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import shapely
from numpy.typing import NDArray
from osgeo import gdal, gdal_array, ogr

from ...core.errors import InputError
from ...core.watermasses.grids.placing import Placement
from .layout import Layout

_MOST_BANDS = 65_535
_OPTIONS = (
    "COMPRESS=DEFLATE",
    "ZLEVEL=1",
    "INTERLEAVE=BAND",
    "BIGTIFF=IF_SAFER",
    "SPARSE_OK=YES",
    "PHOTOMETRIC=MINISBLACK",
)


class GeoTiff:
    """A raster in the making. `close` it whatever happens."""

    def __init__(
        self,
        path: Path,
        layout: Layout,
        placement: Placement,
        *,
        bands: Sequence[str],
        kind: type,
        nodata: float,
    ) -> None:
        if len(bands) > _MOST_BANDS:
            raise InputError(
                "{path} would need {count:,} bands, and can hold {most:,}. Choose fewer times.",
                path=path.name,
                count=len(bands),
                most=_MOST_BANDS,
            )
        self._placement, self._kind, self._nodata = placement, kind, nodata
        self._rows = len(layout.inside)
        self._waiting: dict[int, list[NDArray[Any]]] = {}
        code = gdal_array.NumericTypeCodeToGDALTypeCode(kind)
        self._dataset = gdal.GetDriverByName("GTiff").Create(
            str(path), placement.width, placement.height, len(bands), code, list(_OPTIONS)
        )
        self._dataset.SetGeoTransform(placement.geotransform)
        if layout.crs:
            self._dataset.SetSpatialRef(layout.crs)
        for number, name in enumerate(bands, 1):
            self._dataset.GetRasterBand(number).SetDescription(name)
            self._dataset.GetRasterBand(number).SetNoDataValue(nodata)

    def write(self, band: int, rows: slice, values: NDArray[Any]) -> None:
        """Write the flattened cells of some rows to a band, counted from 0. Rows come in order."""
        cells: NDArray[Any] = values.astype(self._kind).reshape(rows.stop - rows.start, -1)
        if self._placement.cell is not None:
            self._waiting.setdefault(band, []).append(cells)
            if rows.stop < self._rows:
                return
            cells = np.vstack(self._waiting.pop(band))
        top, pixels = self._placement.draw(cells, rows, self._nodata)
        if pixels.size:
            target = self._dataset.GetRasterBand(band + 1)
            target.WriteArray(pixels, 0, top)
            target.FlushCache()

    def outlines(
        self, band: int, check: Callable[[], bool]
    ) -> Iterator[tuple[int, shapely.MultiPolygon]]:
        """Yield each value above 0 in a band, with its shape. ``check`` returns False to stop."""
        source = self._dataset.GetRasterBand(band + 1)
        store = (ogr.GetDriverByName("MEM") or ogr.GetDriverByName("Memory")).CreateDataSource("")
        layer = store.CreateLayer("patches", geom_type=ogr.wkbPolygon)
        layer.CreateField(ogr.FieldDefn("value", ogr.OFTInteger))
        gdal.Polygonize(source, source.GetMaskBand(), layer, 0, callback=lambda *_: int(check()))
        patches: dict[int, list[bytes]] = {}
        for patch in layer:
            if value := patch.GetField(0):
                patches.setdefault(value, []).append(bytes(patch.GetGeometryRef().ExportToWkb()))
        for value in sorted(patches):
            yield value, shapely.multipolygons(shapely.from_wkb(patches[value]))

    def close(self) -> None:
        """Finish the file."""
        self._dataset.Close()
