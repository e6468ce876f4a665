"""The fields that each algorithm offers to the later steps of a model, sink by sink."""

from __future__ import annotations

from qgis.core import Qgis

from ..support.declaration import BOOLEAN, REAL, TEXT, WHOLE, Declaration

_LINES, _AREAS = Qgis.WkbType.LineString, Qgis.WkbType.MultiPolygon
_TABLE = Qgis.WkbType.NoGeometry

_CLUSTER = {"CLUSTER_ID": WHOLE, "CLUSTER_SIZE": WHOLE}
CLUSTERS = {
    "OUTPUT": Declaration(_CLUSTER | {"SILHOUETTE": REAL}, "INPUT"),
    "OUTLINES": Declaration(
        _CLUSTER | dict.fromkeys(["AREA_M2", "MEAN_M2", "COVERAGE", "WEIGHT", "SILHOUETTE"], REAL),
        "INPUT",
        _AREAS,
    ),
    "GRAPH": Declaration(
        {"FROM_FID": WHOLE, "TO_FID": WHOLE, "CLUSTER_ID": WHOLE, "GAP_M": REAL, "WEIGHT": REAL},
        "INPUT",
        _LINES,
    ),
}

GROUPS = {"OUTPUT": Declaration({"GROUP_ID": WHOLE}, "INPUT")}

# GROUP_ID and STREET_ID take the type of the user's ids, which are most often whole numbers.
# POIS is real with a weight field.
_PATTERN = {"PATTERN": TEXT, "P_REGULAR": REAL, "REGULARITY": TEXT}
PATTERNS = {
    "OUTPUT": Declaration(_PATTERN, "INPUT"),
    "OUTLINES": Declaration({"GROUP_ID": WHOLE, "BUILDINGS": WHOLE} | _PATTERN, "INPUT", _AREAS),
    "TREES": Declaration({"GROUP_ID": WHOLE, "LENGTH_M": REAL}, "INPUT", _LINES),
}

STREETS = {
    "OUTPUT": Declaration(
        {"STREET_ID": WHOLE, "NAME": TEXT, "ALL_NAMES": TEXT, "CLASS": TEXT, "LENGTH_M": REAL},
        "INPUT",
        _LINES,
    )
}

POIS = {
    "OUTPUT": Declaration({"FUNCTION": TEXT}, "INPUT"),
    "UNMATCHED": Declaration({"CATEGORY": TEXT, "FUNCTION": TEXT, "COUNT": WHOLE}, wkb_type=_TABLE),
}

_SECTION = {"STREET_ID": WHOLE, "FROM_M": REAL, "TO_M": REAL}
ZONES = {
    "OUTPUT": Declaration(
        _SECTION
        | {"KIND": TEXT, "LABEL": TEXT, "ZONE_ID": WHOLE, "POIS": WHOLE}
        | dict.fromkeys(["POIS_KM", "GINI", "EVENNESS", "SILHOUETTE"], REAL)
        | {"STANDS_OUT": TEXT},
        "STREETS",
        _LINES,
    ),
    "UNITS": Declaration(_SECTION | {"ZONE_ID": WHOLE, "LABEL": TEXT}, "STREETS", _LINES),
    "ZONED_POIS": Declaration({"ZONE_ID": WHOLE, "STREET_ID": WHOLE, "LABEL": TEXT}, "POIS"),
}

_CENTRES = Declaration({"MASS_ID": WHOLE, "SAMPLES": WHOLE, "RADIUS": REAL}, wkb_type=_TABLE)
SAMPLES = {"OUTPUT": Declaration({"MASS_ID": WHOLE, "MIXING": TEXT}, "INPUT"), "CENTRES": _CENTRES}

_AREA = {"BAND": WHOLE, "STEP": WHOLE, "TIME": TEXT, "DEPTH": REAL}
_AREA |= {"KIND": TEXT, "VALUE": WHOLE, "LABEL": TEXT, "AREA_KM2": REAL}
GRIDS = {
    "POLYGONS": Declaration(_AREA, wkb_type=_AREAS),  # only the file tells the CRS
    "CENTRES": _CENTRES,
    "AREAS": Declaration(_AREA, wkb_type=_TABLE),
}

INDICES = {
    "OUTPUT": Declaration(
        dict.fromkeys(["ALPHA", "BETA", "IRB", "IRA", "RA", "TR"], REAL) | {"PASSES": BOOLEAN},
        wkb_type=_TABLE,
    )
}
