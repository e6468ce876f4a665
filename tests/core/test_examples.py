"""The examples in the core's docstrings run as they are written."""

import doctest
import importlib
import pkgutil
from importlib.util import find_spec

from clusterscape import core


def test_docstring_examples():
    names = [module.name for module in pkgutil.walk_packages(core.__path__, "clusterscape.core.")]
    if not find_spec("torch"):
        names.remove("clusterscape.core.patterns.training.descent")
    results = [doctest.testmod(importlib.import_module(name)) for name in names]
    assert sum(result.attempted for result in results) > 0
    assert sum(result.failed for result in results) == 0
