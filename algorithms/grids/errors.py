"""GDAL's errors as messages, on this thread alone, whatever mode other plugins have chosen."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from osgeo import gdal, ogr, osr

from ...core.errors import InputError


@contextmanager
def gdal_errors() -> Iterator[None]:
    """Raise GDAL's failures as `InputError`, and keep its remarks on odd attributes quiet."""
    gdal.PushErrorHandler("CPLQuietErrorHandler")
    try:
        with gdal.ExceptionMgr(), ogr.ExceptionMgr(), osr.ExceptionMgr():
            yield
    except RuntimeError as error:
        raise InputError("GDAL could not read or write the grid: {cause}", cause=error) from error
    finally:
        gdal.PopErrorHandler()
