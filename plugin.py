"""Adds the provider to Processing, and removes it."""

from __future__ import annotations

from qgis.core import QgsApplication
from qgis.PyQt import sip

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
            _close_dialogs(self.provider)
            QgsApplication.processingRegistry().removeProvider(self.provider)
            self.provider = None


def _close_dialogs(provider: Provider) -> None:
    """Close a provider's forms: one that outlives it crashes QGIS when a layer is removed."""
    from qgis.gui import QgsProcessingAlgorithmDialogBase as Form  # noqa: PLC0415

    for window in QgsApplication.topLevelWidgets():
        # A dialog that Python no longer holds comes back as a plain QDialog.
        if window.inherits(Form.__name__):
            algorithm = sip.cast(window, Form).algorithm()
            if algorithm is not None and algorithm.provider() is provider:
                window.close()
