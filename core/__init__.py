"""The four methods on arrays and shapely geometries. Nothing here imports QGIS or GDAL."""
