"""The urban function of each POI, from its raw categories."""

from typing import TYPE_CHECKING

from ...lazy import lazy_exports
from .mapping import FunctionMapping
from .mapping_table import mapping_from_rows, read_mapping
from .settings import PoiSettings
from .sources import fields_to_read

if TYPE_CHECKING:
    from .classify import classify_pois
    from .result import PoiFunctions
else:
    __getattr__ = lazy_exports(__name__, {"classify_pois": "classify", "PoiFunctions": "result"})

__all__ = [
    "FunctionMapping",
    "PoiFunctions",
    "PoiSettings",
    "classify_pois",
    "fields_to_read",
    "mapping_from_rows",
    "read_mapping",
]
