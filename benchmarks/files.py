"""Finds, reads and caches inputs, with no need of QGIS."""

from __future__ import annotations

import inspect
import zlib
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any

import numpy as np
import shapely
from osgeo import gdal, ogr, osr

from clusterscape.core.arrays import Geometries
from scripts.checkout import ROOT

from .case import UnavailableError

SAMPLES = ROOT / "resources" / "samples"
_SHARED = ROOT.parent / "shared" / "data"
_BUILT = ROOT / "build" / "benchmarks"
# Around the origin a unit is a metre on the ground, so no reprojection is timed.
_PLANE = "+proj=tmerc +lat_0=45 +lon_0=0 +datum=WGS84 +units=m"

Layer = tuple[Geometries, dict[str, list[Any]]]
"""Geometries, and the values of each field."""

gdal.UseExceptions()


def shared(name: str) -> Path:
    """Return a file of the real data sets beside the checkout."""
    if not (_SHARED / name).exists():
        raise UnavailableError(f"needs ../shared/data/{name}")
    return _SHARED / name


def source(path: Path, layer: str) -> str:
    """Name a layer of a file as QGIS does."""
    return f"{path}|layername={layer}"


def town(name: str, layer: str = "buildings") -> str:
    """Return a layer of a real town."""
    return source(shared(f"urban/{name}.gpkg"), layer)


def read(name: str, *, epsg: int | None = None) -> Layer:
    """Return a `source`'s geometries, in another CRS if one is given, and its fields' values."""
    path, layer_name = name.split("|layername=")
    dataset = ogr.Open(path)
    if epsg:
        options = {"format": "MEM", "layers": [layer_name], "dstSRS": f"EPSG:{epsg}"}
        dataset = gdal.VectorTranslate("", dataset, **options)
    layer = dataset.GetLayerByName(layer_name)
    fields: dict[str, list[Any]] = {field.name: [] for field in layer.schema}
    blobs = []
    for feature in layer:
        blobs.append(bytes(feature.geometry().ExportToWkb()))
        for index, values in enumerate(fields.values()):
            values.append(feature.GetField(index))
    return shapely.from_wkb(np.array(blobs, dtype=object)), fields


def cached_layer(build: Callable[[], Geometries | Layer]) -> Callable[[], str]:
    """Turn a builder of geometries, in metres around the origin, into one of a `source`.

    Any fields are written as text. The file is built on first use, and again when the builder's
    module changes.
    """

    @wraps(build)
    def built() -> str:
        stem = f"{build.__module__}.{build.__name__}"
        path = _BUILT / f"{stem}-{zlib.crc32(Path(inspect.getfile(build)).read_bytes())}.gpkg"
        if not path.exists():
            layer = build()
            shapes, fields = layer if isinstance(layer, tuple) else (layer, {})
            _BUILT.mkdir(parents=True, exist_ok=True)
            for stale in _BUILT.glob(f"{stem}-*"):
                stale.unlink()
            unfinished = path.with_suffix(".part.gpkg")
            _write(shapes, fields, unfinished)
            unfinished.replace(path)
        return source(path, "shapes")

    return built


def _write(shapes: Geometries, fields: dict[str, list[Any]], path: Path) -> None:
    crs = osr.SpatialReference()
    crs.ImportFromProj4(_PLANE)
    widest = shapes[shapely.get_type_id(shapes).argmax()]  # a multipart, if there is one
    kind = ogr.CreateGeometryFromWkb(widest.wkb).GetGeometryType()
    with ogr.GetDriverByName("GPKG").CreateDataSource(str(path)) as dataset:
        layer = dataset.CreateLayer("shapes", crs, kind)
        layer.CreateFields([ogr.FieldDefn(name) for name in fields])
        layer.StartTransaction()
        for blob, *values in zip(shapely.to_wkb(shapes), *fields.values(), strict=True):
            feature = ogr.Feature(layer.GetLayerDefn())
            for index, value in enumerate(values):
                if value is not None:
                    feature.SetFieldString(index, str(value))
            feature.SetGeometry(ogr.ForceTo(ogr.CreateGeometryFromWkb(blob), kind))
            layer.CreateFeature(feature)
        layer.CommitTransaction()
