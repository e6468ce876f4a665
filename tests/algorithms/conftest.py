"""Every test in this folder runs in real QGIS, with the plugin loaded."""

import pytest
from qgis.core import QgsProject

from scripts.headless import headless_qgis


@pytest.fixture(scope="session", autouse=True)
def _qgis():
    with headless_qgis():
        yield


@pytest.fixture(autouse=True)
def _empty_project(_qgis):
    yield
    QgsProject.instance().removeAllMapLayers()
