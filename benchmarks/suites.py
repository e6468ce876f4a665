"""The list of what is measured."""

from .patterns import cases as patterns
from .polygons import cases as polygons
from .streets import cases as streets
from .watermasses import cases as watermasses

SUITES = (polygons.SUITE, streets.SUITE, patterns.SUITE, watermasses.SUITE)
