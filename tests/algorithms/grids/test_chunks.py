import numpy as np
from osgeo import gdal

from clusterscape.algorithms.grids import chunks
from clusterscape.algorithms.grids.errors import gdal_errors


def test_a_large_chunk_is_unpacked_once_for_all_its_strips(tmp_path, monkeypatch):
    values, reads = np.arange(2 * 10 * 7.0).reshape(2, 10, 7), []
    monkeypatch.setattr(chunks, "_LEAST_BYTES", 0)
    with gdal_errors():
        dataset = gdal.GetDriverByName("netCDF").CreateMultiDimensional(str(tmp_path / "a.nc"))
        group, kind = dataset.GetRootGroup(), gdal.ExtendedDataType.Create(gdal.GDT_Float64)
        sizes = zip("zyx", values.shape, strict=True)
        axes = [group.CreateDimension(name, None, None, size) for name, size in sizes]
        array = group.CreateMDArray("t", axes, kind, ["COMPRESS=DEFLATE", "BLOCKSIZE=1,6,4"])
        array.Write(values)
        read = array.ReadAsArray
        array.ReadAsArray = lambda **window: reads.append(window) or read(**window)
        reader = chunks.ChunkReader(array)
        for top in range(0, 10, 2):
            for level in (0, 1):
                strip = (level, slice(top, top + 2), slice(5, 7))
                assert reader.read(strip).tolist() == [values[strip].tolist()]
    assert len(reads) == 4
