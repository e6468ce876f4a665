"""Strips of an array whose compressed chunks are too large for the NetCDF library to keep."""

from __future__ import annotations

from collections import deque
from collections.abc import Sequence

import numpy as np
from osgeo import gdal

from ...core.arrays import Ints

# Below the least, the library's own cache serves.
_LEAST_BYTES, _MOST_BYTES = 64_000_000, 256_000_000


class ChunkReader:
    """Keeps the chunks last unpacked. Otherwise every strip of a level would unpack all of it."""

    def __init__(self, array: gdal.MDArray) -> None:
        self._array = array
        self._kept: deque[tuple[Ints, np.ndarray]] = deque()

    def read(self, parts: Sequence[int | slice]) -> np.ndarray:
        """Return the stored values for an index or a slice of each dimension, dropping none."""
        start = np.array([part.start if isinstance(part, slice) else part for part in parts], int)
        stop = np.array([part.stop if isinstance(part, slice) else part + 1 for part in parts], int)
        for corner, values in self._kept:
            if (corner <= start).all() and (stop <= corner + values.shape).all():
                return values[tuple(map(slice, start - corner, stop - corner))]

        is_strip = [isinstance(part, slice) for part in parts]
        chunk = np.where(is_strip, np.maximum(self._array.GetBlockSize(), 1), 1)
        first = start // chunk * chunk
        last = np.minimum(-(-stop // chunk) * chunk, self._array.shape or ())
        size = np.prod(last - first) * self._array.GetDataType().GetSize()
        is_compressed = "COMPRESS" in (self._array.GetStructuralInfo() or {})
        if not (is_compressed and _LEAST_BYTES < size <= _MOST_BYTES):
            return self._between(start, stop)
        while size + sum(values.nbytes for _, values in self._kept) > _MOST_BYTES:
            self._kept.popleft()
        self._kept.append((first, whole := self._between(first, last)))
        return whole[tuple(map(slice, start - first, stop - first))]

    def _between(self, start: Ints, stop: Ints) -> np.ndarray:
        return self._array.ReadAsArray(
            array_start_idx=start.tolist(), count=(stop - start).tolist()
        )
