"""From raw roads and POIs to zones, as a user runs it."""

from __future__ import annotations

from collections.abc import Callable

from ..case import TEMPORARY, Parameters


def raw_to_zones(parameters: Parameters) -> Callable[[], object]:
    """Prepare the three algorithms, on the layers ROADS and POIS."""
    # Imported here, or QGIS would count towards the peak memory of the core's cases.
    from qgis import processing  # noqa: PLC0415

    from ..in_qgis import watched  # noqa: PLC0415

    def chain(feedback: object) -> object:
        def run(name: str, **inputs: object) -> object:
            inputs["OUTPUT"] = TEMPORARY
            return processing.run(f"clusterscape:{name}", inputs, feedback=feedback)["OUTPUT"]

        streets = run("buildstreets", INPUT=parameters["ROADS"])
        pois = run("classifypois", INPUT=parameters["POIS"])
        return run("zonestreets", STREETS=streets, POIS=pois, FUNCTION_FIELD="FUNCTION")

    return watched(chain)
