"""Clusterscape: spatial clustering for QGIS Processing.

Nothing is imported here, so that `clusterscape.core` works without QGIS.
"""


def classFactory(iface: object) -> object:  # noqa: ARG001
    """Return the plugin. QGIS calls this; `qgis_process` passes no interface."""
    from .plugin import Plugin  # noqa: PLC0415

    return Plugin()
