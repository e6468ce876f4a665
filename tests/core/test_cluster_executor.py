"""Each method gives the same result on a Dask cluster of processes as on threads."""

import numpy as np
import pytest

from benchmarks.streets.planted import plant
from clusterscape.core.patterns import classify_patterns
from clusterscape.core.polygons import cluster_polygons
from clusterscape.core.streets import zone_streets
from clusterscape.core.watermasses import fit_blocks
from scripts.checkout import ROOT
from tests.core.watermasses.test_fit import waters
from tests.scenes import town

distributed = pytest.importorskip("distributed")


@pytest.fixture(scope="module")
def client():
    preload = f"import sys; sys.path.append({str(ROOT)!r})\nimport benchmarks"
    local = {
        "host": "127.0.0.1",
        "dashboard_address": None,
        "scheduler_kwargs": {"dashboard": False},
    }
    with (
        distributed.LocalCluster(
            n_workers=2, threads_per_worker=1, preload=[preload], **local
        ) as cluster,
        distributed.Client(cluster) as client,
    ):
        yield client


def polygons(executor):
    clusters = cluster_polygons(town(0, 2500), executor=executor)
    return clusters.cluster_id, clusters.silhouette, clusters.outlines(executor=executor)


def patterns(executor):
    found = classify_patterns(town(1, 2500), executor=executor)
    return found.groups, found.probabilities


def streets(executor):
    planted = plant(0, 100, streets=200)
    zones = zone_streets(planted.streets, planted.pois, planted.functions, executor=executor)
    return zones.label, zones.to_m


def water_masses(executor):
    steps = [waters(0, 90_000)[step::3] for step in range(3)]
    model = fit_blocks(steps, names=["temp", "salt"], executor=executor)
    return model.centres.round(9), model.predict(np.vstack(steps), executor=executor).mass_id


@pytest.mark.parametrize("method", [polygons, patterns, streets, water_masses])
def test_same_result(method, client):
    with distributed.get_task_stream(client) as tasks:
        on_cluster = method(client.get_executor(pure=False))
    np.testing.assert_equal(on_cluster, method(None))
    assert len(tasks.data) > 1
