"""The same pipeline from other libraries. Each peer imports its own, where it runs."""

# ruff: noqa: PLC0415, ANN401

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np
import shapely
from scipy.spatial import Delaunay

from clusterscape.core.patterns import PatternModel, load_model
from clusterscape.core.patterns.network import ORDER

from ..case import TEMPORARY, Parameters


def cluster_polygons(parameters: Parameters) -> Callable[[], object]:
    """Prepare the plugin's other way to group, on the same layer and with no barriers."""
    from qgis import processing

    layers = {"INPUT": parameters["INPUT"], "OUTPUT": TEMPORARY}
    return lambda: processing.run("clusterscape:clusterpolygons", dict(layers))


def group(parameters: Parameters) -> Callable[[], object]:
    """Prepare reading, blocks by shapely, and scikit-learn's k-means."""
    return lambda: _grouped(parameters)


def classify(parameters: Parameters) -> Callable[[], object]:
    """Prepare the grouping, momepy's indices, networkx's trees and a torch network.

    It computes the ten indices only, and none of the plugin's further features.
    """
    model = load_model()

    def call() -> object:
        buildings = _grouped(parameters)
        large = buildings.groupby("group")["group"].transform("size") >= 3
        buildings = buildings[large].reset_index(drop=True)
        number = np.unique(buildings["group"], return_inverse=True)[1]
        return _network(model, _indices(buildings), _trees(buildings), number)

    return call


def _read(source: str) -> Any:
    import geopandas  # type: ignore[import-untyped]

    path, layer = source.split("|layername=")
    return geopandas.read_file(path, layer=layer, columns=[])


def _grouped(parameters: Parameters) -> Any:
    from sklearn.cluster import KMeans

    buildings = _read(parameters["INPUT"])
    roads = [road for layer in parameters.get("BARRIERS", ()) for road in _read(layer).geometry]
    blocks = shapely.get_parts(shapely.polygonize([shapely.union_all(roads)]))
    centroids = buildings.centroid.to_numpy()
    block, inside = shapely.STRtree(centroids).query(blocks, predicate="contains")
    number = np.full(len(buildings), len(blocks))
    number[inside] = block

    points, sizes = shapely.get_coordinates(centroids), np.bincount(number)
    wanted, free = np.floor(sizes / parameters["TARGET_SIZE"] + 0.5).astype(int), len(sizes)
    for large in np.flatnonzero(wanted > 1):
        members = number == large
        k_means = KMeans(wanted[large], n_init=1, random_state=0)
        number[members] = free + k_means.fit_predict(points[members])
        free += wanted[large]
    return buildings.assign(group=number, x=points[:, 0], y=points[:, 1])


def _indices(buildings: Any) -> np.ndarray:
    import momepy  # type: ignore[import-not-found]

    area = buildings.area
    columns = [
        area,
        buildings.length,
        momepy.longest_axis_length(buildings),
        momepy.orientation(buildings),
        momepy.square_compactness(buildings),
        momepy.circular_compactness(buildings),
        momepy.rectangularity(buildings),
        momepy.elongation(buildings),
        momepy.convexity(buildings),
        area / area.groupby(buildings["group"]).transform("sum"),
    ]
    table = np.nan_to_num(np.column_stack(columns))
    scores: np.ndarray = (table - table.mean(axis=0)) / (table.std(axis=0) + 1e-9)
    return scores


def _trees(buildings: Any) -> np.ndarray:
    """Return the first end, second end and length of each link, chosen among Delaunay's."""
    import networkx as nx

    points, graph = buildings[["x", "y"]].to_numpy(), nx.Graph()
    for members in buildings.groupby("group").indices.values():
        own = points[members] - points[members[0]]
        simplices = Delaunay(own, qhull_options="QJ").simplices if len(own) > 3 else [[0, 1, 2]]
        triangles = members[np.asarray(simplices)]
        first, second = triangles.ravel(), np.roll(triangles, 1, axis=1).ravel()
        length = np.linalg.norm(points[first] - points[second], axis=1) + 0.01
        links = zip(first.tolist(), second.tolist(), length.tolist(), strict=True)
        graph.add_weighted_edges_from(links)
    return np.array([(a, b, data["weight"]) for a, b, data in nx.minimum_spanning_edges(graph)]).T


def _network(
    model: PatternModel, indices: np.ndarray, trees: np.ndarray, number: np.ndarray
) -> object:
    """Run as many untrained networks as the model has, of its depth and width, in one batch."""
    import torch
    from torch import nn

    ends = torch.from_numpy(np.hstack([trees[:2], trees[1::-1]])).long()
    length, owner = torch.from_numpy(np.tile(trees[2], 2)).float(), torch.from_numpy(number)
    degree = torch.zeros(len(owner)).index_add(0, ends[0], length)
    values = -length / (degree[ends[0]] * degree[ends[1]]).sqrt()
    laplacian = torch.sparse_coo_tensor(ends, values, (len(owner),) * 2).to_sparse_csr()
    width, logits = model.architecture.width, []
    with torch.inference_mode():
        for _ in model.networks:
            x = torch.from_numpy(indices).float()
            for layer in range(model.architecture.depth):
                terms = [x, laplacian @ x]
                while len(terms) <= ORDER:
                    terms.append(2 * (laplacian @ terms[-1]) - terms[-2])
                linear = nn.Linear(len(terms) * x.shape[1], width)
                block = nn.Sequential(linear, nn.BatchNorm1d(width), nn.LeakyReLU()).eval()
                x = block(torch.hstack(terms)) + (x if layer else 0)
            pooled = torch.zeros(number.max() + 1, width).index_add(0, owner, x)
            dense = nn.Linear(width, 2 * width), nn.Linear(2 * width, len(model.classes))
            logits.append(dense[1](nn.functional.leaky_relu(dense[0](pooled))))
        return torch.stack(logits).mean(0).softmax(1)
