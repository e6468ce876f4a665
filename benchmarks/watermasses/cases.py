"""The cases of water masses."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from clusterscape.core.watermasses import MassSettings, fit_water_masses
from clusterscape.core.watermasses.bottles import read_bottles

from ..case import TEMPORARY, Case, Parameters, Peer, Size, Suite
from ..files import SAMPLES, shared
from . import inputs, peers
from .quality import dense_agreement

Input = Callable[[], object]
_KMEANS = [Peer("scikit-learn KMeans, 10 starts", peers.kmeans)]


def _fit_and_predict(parameters: Parameters) -> Callable[[], object]:
    samples, settings = inputs.values(parameters["INPUT"]), MassSettings(k=parameters["K"])
    return lambda: fit_water_masses(samples, settings).predict(samples)


def _read(parameters: Parameters) -> Callable[[], object]:
    return partial(read_bottles, parameters["INPUT"])


def _case(
    name: str, size: Size, algorithm: str, files: tuple[Input, Input], **settings: object
) -> Case:
    """Declare a case from its input and its tiny one."""
    real, tiny = files
    return Case(
        name=f"watermasses/{name}",
        size=size,
        algorithm=f"clusterscape:{algorithm}",
        parameters=lambda: {"INPUT": str(real()), "OUTPUT": TEMPORARY, **settings},
        warm_up=lambda: {"INPUT": str(tiny()), "OUTPUT": TEMPORARY, **settings},
    )


def _table(name: str, size: Size, count: int) -> Case:
    files = partial(inputs.table, count), partial(inputs.table, 100)
    return replace(
        _case(name, size, "watermasses", files, FIELDS=list(inputs.FIELDS), K=2),
        core=_fit_and_predict,
        optional_outputs=dict.fromkeys(["CENTRES", "REPORT"], TEMPORARY),
    )


def _grid(name: str, size: Size, file: Input) -> Case:
    files = file, partial(inputs.grid, 20)
    outputs = ["MEMBERSHIP", "POLYGONS", "CENTRES", "AREAS", "REPORT"]
    return replace(
        _case(name, size, "watermassesgrid", files, K=2, MIXING=TEMPORARY),
        optional_outputs=dict.fromkeys(outputs, TEMPORARY),
    )


def _event(name: str, size: Size, side: int) -> Case:
    files = partial(inputs.grid, side, 5), partial(inputs.grid, 20, 5)
    return replace(
        _case(name, size, "optimizemixing", files, K=2, EVENT_START="3", EVENT_END="3"),
        optional_outputs={"REPORT": TEMPORARY},
    )


def _bottles(name: str, size: Size, file: Input) -> Case:
    return replace(
        _case(name, size, "readbottles", (file, partial(inputs.bottles, 50))), core=_read
    )


def _fifty_million() -> str:
    # Imported here, since they load QGIS, which would count towards the core's peak memory.
    from ..measuring import time_case  # noqa: PLC0415
    from ..report import timings  # noqa: PLC0415

    cases = [
        _grid("grid_50m", "ten-times", partial(inputs.grid, 7_072)),
        _grid("grid_50m_compressed", "ten-times", partial(inputs.grid, 7_072, compressed=True)),
    ]
    return timings(
        [row for case in cases for row in time_case(case, ["processing"], ["default"], limit=900)]
    )


SUITE = Suite(
    cases=[
        _table("table_3k", "sample", 3_000),
        replace(
            _table("table_10k", "city", 10_000),
            peers=[Peer("scikit-learn SpectralClustering", peers.spectral)],
        ),
        _table("table_100k", "city", 100_000),
        replace(_table("table_1m", "ten-times", 1_000_000), ten_times="watermasses/table_100k"),
        _grid("kuroshio", "sample", lambda: SAMPLES / "kuroshio_levitus.nc"),
        replace(_grid("grid_1m", "city", partial(inputs.grid, 1_000)), peers=_KMEANS),
        replace(
            _grid("grid_10m", "ten-times", partial(inputs.grid, 3_163)),
            peers=_KMEANS,
            ten_times="watermasses/grid_1m",
        ),
        _event("event_1m", "city", 448),
        replace(_event("event_10m", "ten-times", 1_415), ten_times="watermasses/event_1m"),
        _bottles("a03", "sample", partial(shared, "ocean/a03_hy1.csv")),
        _bottles("bottles_100k", "city", partial(inputs.bottles, 100_000)),
        replace(
            _bottles("bottles_1m", "ten-times", partial(inputs.bottles, 1_000_000)),
            ten_times="watermasses/bottles_100k",
        ),
    ],
    quality={"watermasses/quality": dense_agreement},
    on_request={"watermasses/grid_50m": _fifty_million},
)
