"""The QGIS side: the provider, and one module for each entry in the Toolbox."""
