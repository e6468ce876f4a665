"""Runs the four methods through an installed core, and prints what came of them as JSON."""

import json
import sys
from importlib.util import find_spec

from shapely import LineString, Point, box

from clusterscape import core
from clusterscape.core.patterns import classify_patterns
from clusterscape.core.polygons import cluster_polygons
from clusterscape.core.streets import build_streets, classify_pois, zone_streets
from clusterscape.core.watermasses import MassSettings, fit_water_masses

houses = [box(x, 0, x + 10, 10) for x in (0, 14, 28, 100, 114)]
estate = [box(x, y, x + 10, y + 12) for x in range(0, 80, 16) for y in range(0, 90, 30)]
streets = build_streets([LineString([(0, 0), (400, 0)]), LineString([(400, 0), (800, 0)])])
pois = [Point(x, 10) for x in range(5, 800, 10)]
functions = classify_pois({"amenity": ["school"] * 40 + ["hospital"] * 40}).function
bottles = [[2.1, 34.9], [3.0, 35.0], [17.5, 36.4], [19.0, 36.6]]
masses = fit_water_masses(bottles, MassSettings(k=2)).predict(bottles)

found = {
    "installed": core.__file__.startswith(sys.prefix),
    "extras": [name for name in ("qgis", "osgeo", "torch", "sklearn") if find_spec(name)],
    "clusters": cluster_polygons(houses).cluster_id.tolist(),
    "zones": zone_streets(streets.lines, pois, functions).label.tolist(),
    "pattern": classify_patterns(estate, groups=[1] * len(estate)).pattern[0],
    "masses": masses.mass_id.tolist(),
}
sys.stdout.write(json.dumps(found))
