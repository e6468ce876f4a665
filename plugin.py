"""Adds the provider to Processing, and removes it."""

from __future__ import annotations

from qgis.core import QgsApplication

from .algorithms.provider import Provider


class Plugin:
    """What QGIS holds while Clusterscape is enabled."""

    def __init__(self) -> None:
        self.provider: Provider | None = None

    def initProcessing(self) -> None:
        """Register the algorithms. `qgis_process` calls this and not `initGui`."""
        if self.provider is None:
            self.provider = Provider()
            QgsApplication.processingRegistry().addProvider(self.provider)

    def initGui(self) -> None:
        """Start on the desktop, where the Toolbox is the whole interface."""
        self.initProcessing()

    def unload(self) -> None:
        """Remove the algorithms."""
        if self.provider is not None:
            QgsApplication.processingRegistry().removeProvider(self.provider)
            self.provider = None
