"""A small algorithm that uses all of the support package, for its tests."""

import numpy as np
import shapely
from qgis.core import Qgis

from clusterscape.algorithms import support
from clusterscape.algorithms.support import form, renderers
from clusterscape.core.errors import InputError
from tests.algorithms.helpers import run


class Probe(support.Algorithm):
    """Writes each polygon's area and distance to the barriers, and its convex hull."""

    def describe(self):
        return support.Description(
            name="probe", title="Probe", group_id="g", group="G", help="Measures.", tags="a, b"
        )

    def form(self):
        return [
            form.source("INPUT", "Polygons", form.POLYGONS, help="What to measure."),
            form.layers("BARRIERS", "Barriers", help="What to measure to."),
            form.number("REFUSED_ROW", "Row", None, minimum=0, whole=True, help="Fails there."),
            form.sink("OUTPUT", "Measured", form.POLYGONS, help="The input and its measures."),
            form.sink("HULLS", "Hulls", form.POLYGONS, help="Convex hulls."),
            form.report("REPORT", "Report", help="A count."),
            form.text_output("AREA_FIELD", "Field with the area"),
        ]

    def execute(self, job):
        job.step("Reading", until=0.4)
        rows = support.read_rows(job, "INPUT", most=100_000)
        barriers = support.read_layers(job, "BARRIERS", rows.frame)

        job.step("Measuring", until=0.6)
        if (row := job.optional_integer("REFUSED_ROW")) is not None:
            raise InputError("Feature {row} is {what}.", row=np.int64(row), what="refused")
        columns = {
            "GROUND_AREA": shapely.area(rows.shapes),
            "GAP": shapely.distance(rows.shapes, shapely.GeometryCollection(list(barriers))),
        }
        job.progress(1.0)

        job.step("Writing", until=1.0)
        area = support.write_rows(job, "OUTPUT", rows, columns)["GROUND_AREA"]
        hulls = shapely.convex_hull(rows.shapes)
        kind = Qgis.WkbType.MultiPolygon
        support.write_layer(job, "HULLS", hulls, {}, frame=rows.frame, wkb_type=kind)
        categories = [(None, renderers.PALETTE[0], "All")]
        support.style_output(
            job,
            "OUTPUT",
            lambda _: renderers.categorized_fill(area, categories),
            layer_name="Areas",
        )
        if job.wants("REPORT"):
            support.Report(f"{len(rows)} polygons").write(job, "REPORT")
        return {"AREA_FIELD": area}


def probe(layer, **parameters):
    return run(Probe().create(), INPUT=layer, **parameters)


def inside_job(action, entries=list, **parameters):
    """Run the probe with more form entries and another body, which returns the results."""

    class Custom(Probe):
        def form(self):
            return [*super().form(), *entries()]

        def execute(self, job):
            return action(job) or {}

    return run(Custom().create(), **parameters)
