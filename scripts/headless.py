"""Real QGIS with no screen, for the tests, the demo, the benchmarks and any other script.

``python -m scripts.headless script.py [arguments]`` runs a script inside it.
"""

from __future__ import annotations

import gc
import os
import runpy
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from tempfile import TemporaryDirectory

from qgis.core import QgsApplication, QgsMapLayer
from qgis.PyQt import sip
from qgis.PyQt.QtCore import QSettings

from .checkout import import_checkout


@contextmanager
def headless_qgis() -> Iterator[None]:
    """Run QGIS, Processing and this checkout's plugin in a new profile. Once for each process."""
    import_checkout()
    with TemporaryDirectory(prefix="clusterscape-", ignore_cleanup_errors=True) as profile:
        os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
        os.environ.setdefault("XDG_RUNTIME_DIR", profile)
        os.environ["PROJ_NETWORK"] = "OFF"  # conda turns it on, and datum grids then download
        os.environ["QGIS_CUSTOM_CONFIG_PATH"] = profile
        QSettings.setDefaultFormat(QSettings.Format.IniFormat)
        QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, profile)
        application = QgsApplication([], GUIenabled=True)
        application.initQgis()
        # Imported only now, because Processing looks for its files as it loads.
        import_module("processing.core.Processing").Processing.initialize()
        plugin = import_module("clusterscape").classFactory(None)
        plugin.initProcessing()
        try:
            yield
        finally:
            plugin.unload()
            _close_layers()
            application.exitQgis()


def _close_layers() -> None:
    """Close the layers that Python still holds: one that outlives GDAL crashes the process."""
    gc.collect()
    for layer in [each for each in gc.get_objects() if issubclass(type(each), QgsMapLayer)]:
        if not sip.isdeleted(layer) and sip.ispyowned(layer):
            sip.delete(layer)


if __name__ == "__main__":
    del sys.argv[0]
    with headless_qgis():
        runpy.run_path(sys.argv[0], run_name="__main__")
