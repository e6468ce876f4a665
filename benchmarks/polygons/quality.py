"""How well clusters agree with street blocks, which stand in for a human grouping."""

from __future__ import annotations

from collections.abc import Callable, Mapping

import numpy as np
import shapely
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from clusterscape.core.arrays import Geometries, Ints
from clusterscape.core.polygons import PolygonSettings, cluster_polygons

from ..case import UnavailableError
from ..files import read, town
from ..markdown import table

# Each town's EPSG code, where its own CRS is not in metres on the ground.
_WITH_BLOCK_ID = dict.fromkeys(["geneva", "berlin_north", "finland_suburb", "helsinki_centre"])
_WITHOUT = {"monaco": 32632, "beijing_tsinghua": None, "prague_bubenec": 32633, "new_york": None}
_STREETS = {
    "motorway", "trunk", "primary", "secondary", "tertiary",
    "residential", "unclassified", "living_street", "pedestrian",
}  # fmt: skip
_LARGEST_BLOCK = 60_000  # m²
_NO_BLOCK = -1


def _join_within_12_m(shapes: Geometries) -> Ints:
    pairs = shapely.STRtree(shapes).query(shapes, "dwithin", distance=12)
    graph = coo_array((np.ones(pairs.shape[1]), tuple(pairs)), shape=(len(shapes),) * 2)
    return connected_components(graph, directed=False)[1]


_METHODS: dict[str, Callable[[Geometries], Ints]] = {
    "default": lambda shapes: cluster_polygons(shapes).cluster_id,
    "published": lambda shapes: (
        cluster_polygons(shapes, PolygonSettings(method="published")).cluster_id
    ),
    "peer: join within 12 m": _join_within_12_m,
}


def block_agreement() -> str:
    """Return the section on quality."""
    rows = [*_rows(_WITH_BLOCK_ID, "blocks given"), *_rows(_WITHOUT, "blocks computed")]
    return (
        "## Polygon clusters against street blocks\n\n"
        f"{table(['Town', 'Scored', *_METHODS], rows)}\n\n"
        "Adjusted Rand index over the buildings in a block of under 6 ha. No method sees the roads."
    )


def street_blocks(name: str, buildings: Geometries, epsg: int | None) -> Ints:
    """Return the block that holds each building, found as the towns' own block_id was."""
    roads, fields = read(town(name, "roads"), epsg=epsg)
    if classes := fields.get("highway") or fields.get("fclass"):  # Prague's are all streets
        roads = roads[[str(each).removesuffix("_link") in _STREETS for each in classes]]
    faces = shapely.get_parts(shapely.polygonize([shapely.union_all(roads)]))
    blocks = shapely.STRtree(faces[shapely.area(faces) < _LARGEST_BLOCK])
    building, block = blocks.query(shapely.point_on_surface(buildings), "within")
    found = np.full(len(buildings), _NO_BLOCK)
    found[building] = block
    return found


def _rows(towns: Mapping[str, int | None], group: str) -> list[list[str]]:
    rows, scores = [], []
    for name, epsg in towns.items():
        try:
            count, town_scores = _score(name, epsg)
        except UnavailableError as reason:
            rows.append([name, f"skipped: {reason}", *[""] * len(_METHODS)])
            continue
        scores.append(town_scores)
        rows.append([name, f"{count:,}", *(f"{score:.3f}" for score in town_scores)])
    if len(scores) == len(towns):
        rows.append([f"**mean, {group}**", "", *(f"{mean:.3f}" for mean in np.mean(scores, 0))])
    return rows


def _score(name: str, epsg: int | None) -> tuple[int, list[float]]:
    # Imported here, or it would count towards the peak memory of the core's cases.
    from sklearn.metrics import adjusted_rand_score  # noqa: PLC0415

    shapes, fields = read(town(name), epsg=epsg)
    if "block_id" in fields:
        block = np.array([_NO_BLOCK if each is None else each for each in fields["block_id"]])
    else:
        block = street_blocks(name, shapes, epsg)
    scored = block != _NO_BLOCK
    scores = [adjusted_rand_score(block[scored], run(shapes)[scored]) for run in _METHODS.values()]
    return int(scored.sum()), scores
