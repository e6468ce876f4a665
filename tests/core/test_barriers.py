import numpy as np
import shapely

from clusterscape.core.barriers import cross_barriers, straight_lines
from clusterscape.core.work import Work


def test_links_meet_barriers_as_in_geos():
    """On a small lattice many lines touch, overlap or have no length."""
    points = (np.arange(6)[:, None] + 1j * np.arange(6)).ravel()
    first, second = np.triu_indices(len(points))
    links = straight_lines(points[first], points[second])
    for road in links[first != second][::9]:
        barred = cross_barriers(points, first, second, np.array([road]), Work())
        assert barred.tolist() == (shapely.distance(links, road) < 1e-9).tolist()
