"""Speed and quality, measured beside peers. Run ``make bench ARGS=--help``.

A method adds its cases and quality tables, as in `benchmarks.polygons`, and one entry in
`benchmarks.suites`.
"""

from scripts.checkout import import_checkout

import_checkout()
