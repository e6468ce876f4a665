"""Small ocean files, written as the field writes them, and the rasters that come of them."""

import numpy as np
from osgeo import gdal, gdal_array

from clusterscape.algorithms.grids.errors import gdal_errors
from clusterscape.algorithms.grids.projections import lonlat, reference, transform
from clusterscape.core.work import Work
from tests.algorithms.helpers import run

GRID = "clusterscape:watermassesgrid"
TEMPORARY = "TEMPORARY_OUTPUT"
EAST, NORTH = {"units": "degrees_east"}, {"units": "degrees_north"}


def netcdf(path, **variables):
    """Write variables given as (dimension names, values, attributes), and return the path."""
    with gdal_errors():
        dataset = gdal.GetDriverByName("netCDF").CreateMultiDimensional(str(path))
        group, dimensions = dataset.GetRootGroup(), {}
        for name, (names, given, attributes) in variables.items():
            values = np.array(given, order="C")
            for axis, size in zip(names.split(), values.shape, strict=True):
                if axis not in dimensions:
                    dimensions[axis] = group.CreateDimension(axis, None, None, size)
            axes = [dimensions[axis] for axis in names.split()]
            array = group.CreateMDArray(name, axes, _kind(values))
            for key, value in attributes.items():
                _set(array, key, value)
            array.Write(values)
    return str(path)


def _kind(values):
    return gdal.ExtendedDataType.Create(gdal_array.NumericTypeCodeToGDALTypeCode(values.dtype))


def _set(array, key, value):
    if key == "_FillValue":
        array.SetNoDataValueDouble(value)
    elif isinstance(value, str):
        array.CreateAttribute(key, [], gdal.ExtendedDataType.CreateString()).Write(value)
    else:
        value = np.asarray(value)
        attribute = array.CreateAttribute(key, list(value.shape), _kind(value))
        attribute.Write(value.astype(float).tolist())


def two_waters(dimensions, warm, **attributes):
    """Return `temp` and `salt`: 5 and 34 where ``warm`` is 0, and 20 and 36 where it is 1."""
    share = np.asarray(warm, dtype=float)
    return {
        "temp": (dimensions, 5 + 15 * share, attributes),
        "salt": (dimensions, 34 + 2 * share, attributes),
    }


def axes(longitude, latitude):
    return {
        "lon": ("lon", np.array(longitude, float), EAST),
        "lat": ("lat", np.array(latitude, float), NORTH),
    }


def geotiff(path, bands, geotransform, *, crs="EPSG:4326", nodata=None, scale=1):
    bands = np.asarray(bands)
    with gdal_errors():
        kind = gdal_array.NumericTypeCodeToGDALTypeCode(bands.dtype)
        dataset = gdal.GetDriverByName("GTiff").Create(str(path), *bands.shape[::-1], kind)
        dataset.SetGeoTransform(geotransform)
        if crs:
            dataset.SetSpatialRef(reference(crs))
        for number, values in enumerate(bands, 1):
            band = dataset.GetRasterBand(number)
            if nodata is not None:
                band.SetNoDataValue(nodata)
            band.SetScale(scale)
            band.WriteArray(values)
        dataset.Close()
    return str(path)


def masses(**parameters):
    """Run with two masses, and return the results with OUTPUT read."""
    results = run(GRID, **{"K": 2, "AREAS": TEMPORARY, "CENTRES": TEMPORARY, **parameters})
    return Raster(results["OUTPUT"]), results


class Raster:
    def __init__(self, path):
        with gdal_errors():
            dataset = gdal.Open(path)
            bands = [dataset.GetRasterBand(number + 1) for number in range(dataset.RasterCount)]
            self.values = np.array([band.ReadAsArray() for band in bands])
            self.names = [band.GetDescription() for band in bands]
            self.nodata = bands[0].GetNoDataValue()
            self.geotransform, self.wkt = dataset.GetGeoTransform(), dataset.GetProjection()

    def at(self, longitude, latitude):
        """Return every band's values at some places."""
        with gdal_errors():
            x, y = transform(
                np.array(longitude), np.array(latitude), lonlat(), reference(self.wkt), Work()
            )
        west, across, _, north, _, down = self.geotransform
        row, column = ((y - north) // down).astype(int), ((x - west) // across).astype(int)
        assert min(row.min(), column.min()) >= 0
        return self.values[:, row, column]
