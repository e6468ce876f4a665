"""Functional zones along streets: build the streets, classify the POIs, then zone."""

from typing import TYPE_CHECKING

from ..lazy import lazy_exports
from .functions import PoiSettings
from .roads import StreetSettings
from .zones import ZoneSettings

if TYPE_CHECKING:
    from .functions import PoiFunctions, classify_pois
    from .roads import Streets, build_streets
    from .zones import StreetZones, zone_streets
else:
    __getattr__ = lazy_exports(
        __name__,
        {
            "PoiFunctions": "functions",
            "StreetZones": "zones",
            "Streets": "roads",
            "build_streets": "roads",
            "classify_pois": "functions",
            "zone_streets": "zones",
        },
    )

__all__ = [
    "PoiFunctions",
    "PoiSettings",
    "StreetSettings",
    "StreetZones",
    "Streets",
    "ZoneSettings",
    "build_streets",
    "classify_pois",
    "zone_streets",
]
