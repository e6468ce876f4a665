"""Reads ocean grids and writes rasters, in blocks. All use of GDAL's own bindings is here."""
