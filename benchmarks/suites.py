"""The list of what is measured."""

from .polygons import cases as polygons

SUITES = (polygons.SUITE,)
