"""Fixtures for all tests. Those of the core need no QGIS."""

import pytest
from hypothesis import settings

from scripts.checkout import ROOT, import_checkout

import_checkout()

settings.register_profile("quick", max_examples=25, derandomize=True, deadline=None)
settings.load_profile("quick")


@pytest.fixture(scope="session")
def shared_data():
    """Return the folder of real data sets beside the checkout."""
    folder = ROOT.parent / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("needs the real data sets in ../shared/data")
    return folder
