"""What every algorithm needs of QGIS, written once.

The names that need numpy, shapely or matplotlib load on first use. Call them through the package,
as in ``support.read_rows``, and the plugin starts without those.
"""

from typing import TYPE_CHECKING

from ...core.lazy import lazy_exports
from . import form, renderers
from .algorithm import Algorithm, Description
from .job import Job
from .styling import style_output
from .translation import tr

if TYPE_CHECKING:
    from .frame import Frame
    from .reading import open_source, read_attributes, read_layers, read_rows
    from .report import Report
    from .rows import Rows
    from .tables import read_cells
    from .writing import write_layer, write_points, write_rows, write_table
else:
    __getattr__ = lazy_exports(
        __name__,
        {
            "Frame": "frame",
            "Report": "report",
            "Rows": "rows",
            "open_source": "reading",
            "read_attributes": "reading",
            "read_cells": "tables",
            "write_points": "writing",
            "read_layers": "reading",
            "read_rows": "reading",
            "write_layer": "writing",
            "write_rows": "writing",
            "write_table": "writing",
        },
    )

__all__ = [
    "Algorithm",
    "Description",
    "Frame",
    "Job",
    "Report",
    "Rows",
    "form",
    "open_source",
    "read_attributes",
    "read_cells",
    "read_layers",
    "read_rows",
    "renderers",
    "style_output",
    "tr",
    "write_layer",
    "write_points",
    "write_rows",
    "write_table",
]
