"""Training refuses every input alike where PyTorch is missing."""

import pytest


@pytest.fixture(autouse=True)
def _training_needs_pytorch(request):
    if "trainpatterns" in request.node.name:
        pytest.importorskip("torch")
