"""The Toolbox entry for polygon clustering."""

from __future__ import annotations

import math

from ..core import polygons
from ..core.limits import MOST_POLYGONS
from ..core.polygons.settings import METHODS, PUBLISHED_PHI
from . import support
from .outputs import declared
from .support import form, tr

_DEFAULTS = polygons.PolygonSettings()
_WEIGHTS = ("distance", "connectivity", "size", "shape", "orientation", "attributes")


class ClusterPolygons(support.Algorithm):
    """Groups polygons by multilevel graph partition."""

    sinks = declared.CLUSTERS

    def describe(self) -> support.Description:
        return support.Description(
            name="clusterpolygons",
            title=tr("Cluster polygons"),
            group_id="polygons",
            group=tr("Polygons and buildings"),
            help=tr(
                "Groups neighbouring polygons that are close and alike, such as the buildings of "
                "a block or a chain of lakes. Gaps are judged against the gaps around them, so "
                "there is no distance or number of clusters to choose.\n\n"
                "Adds CLUSTER_ID, CLUSTER_SIZE and SILHOUETTE, which runs from −1 to 1 as a "
                "polygon lies nearer to its own cluster than to the next."
            ),
            tags=tr("cluster,group,building,block,generalisation,graph partition"),
        )

    def form(self) -> list[form.Entry]:
        return [
            form.source("INPUT", tr("Polygons"), form.POLYGONS, help=tr("The polygons to group.")),
            form.layers(
                "BARRIERS",
                tr("Barriers"),
                help=tr(
                    "Lines or polygon borders that no cluster crosses: roads, rivers, districts."
                ),
            ),
            form.number(
                "PHI",
                tr("Least similarity to join (φ)"),
                _DEFAULTS.phi,
                minimum=0,
                maximum=1,
                help=tr(
                    "From 0 to 1; higher gives smaller clusters. Left empty, robust takes {robust} "
                    "({tessellation} for a tessellation) and follows any change of the weights; "
                    "published takes {published}."
                ).format(
                    robust=_DEFAULTS.threshold(),
                    tessellation=_DEFAULTS.threshold(tessellation=True),
                    published=PUBLISHED_PHI,
                ),
            ),
            *form.advanced(*_weight_entries(), *_other_settings()),
            *_results(),
        ]

    def execute(self, job: support.Job) -> dict[str, object]:
        from .outputs.polygons import write_clusters

        settings = polygons.PolygonSettings(
            method=job.choice("METHOD"),
            phi=job.optional_number("PHI"),
            min_size=job.integer("MIN_SIZE"),
            max_size=job.optional_integer("MAX_SIZE"),
            **{f"weight_{name}": job.number(f"WEIGHT_{name.upper()}") for name in _WEIGHTS},
        )
        fields = job.fields("ATTRIBUTE_FIELDS")
        settings.shares(attributes=bool(fields))  # refuses all-zero weights before the read

        job.step(tr("Reading"), until=0.15)
        rows = support.read_rows(job, "INPUT", most=MOST_POLYGONS)
        barriers = support.read_layers(job, "BARRIERS", rows.frame)

        job.step(tr("Clustering"), until=0.75)
        clusters = polygons.cluster_polygons(
            rows.shapes,
            settings,
            barriers=barriers,
            attributes=[rows.column(field) for field in fields],
            progress=job.progress,
        )
        job.info(
            tr("{count} clusters at φ = {phi}.").format(count=clusters.count, phi=clusters.phi)
        )
        if small := int((clusters.summary().size < settings.min_size).sum()):
            message = tr("{count} clusters stay below the minimum: they have no neighbour to join.")
            job.warn(message.format(count=small))

        job.step(tr("Writing"), until=0.9)
        id_field = write_clusters(job, rows, clusters)
        if job.wants("REPORT"):
            from .reports.polygons import polygon_report

            job.step(tr("Trying other thresholds"), until=1.0)
            polygon_report(job, clusters).write(job, "REPORT")
        mean = clusters.mean_silhouette
        return {
            "NUM_CLUSTERS": clusters.count,
            "MEAN_SILHOUETTE": None if math.isnan(mean) else mean,
            "USED_PHI": clusters.phi,
            "CLUSTER_FIELD": id_field,
        }


def _weight_entries() -> list[form.Entry]:
    texts = (
        (
            tr("Weight of distance"),
            tr("Favours narrow gaps. Only the ratios of the weights count."),
        ),
        (tr("Weight of connectivity"), tr("Favours polygons that face each other for long.")),
        (tr("Weight of size"), tr("Favours polygons of like area.")),
        (tr("Weight of shape"), tr("Favours pairs that together make a convex shape.")),
        (tr("Weight of orientation"), tr("Parts polygons that are turned against each other.")),
        (tr("Weight of attributes"), tr("Parts polygons that differ in the attribute fields.")),
    )
    return [
        form.number(
            f"WEIGHT_{name.upper()}",
            label,
            getattr(_DEFAULTS, f"weight_{name}"),
            minimum=0,
            help=text,
        )
        for name, (label, text) in zip(_WEIGHTS, texts, strict=True)
    ]


def _other_settings() -> list[form.Entry]:
    return [
        form.field(
            "ATTRIBUTE_FIELDS",
            tr("Attribute fields"),
            of="INPUT",
            several=True,
            help=tr("Numbers are compared by difference, text by equality. NULL parts nothing."),
        ),
        form.number(
            "MIN_SIZE",
            tr("Fewest polygons in a cluster"),
            _DEFAULTS.min_size,
            minimum=1,
            whole=True,
            help=tr("Smaller clusters join their most similar neighbour."),
        ),
        form.number(
            "MAX_SIZE",
            tr("Most polygons in a cluster"),
            _DEFAULTS.max_size,
            minimum=1,
            whole=True,
            help=tr("Empty for no limit."),
        ),
        form.choice(
            "METHOD",
            tr("Method"),
            METHODS,
            _DEFAULTS.method,
            help=tr("published follows the paper to the letter; one outlier can upset its scales."),
        ),
        form.boolean(
            "ADD_LEVELS",
            tr("Add the coarsening levels as fields"),
            default=False,
            help=tr("LEVEL_1, LEVEL_2 and so on: nested groups, from pairs up to the clusters."),
        ),
    ]


def _results() -> list[form.Entry]:
    return [
        form.sink("OUTPUT", tr("Clusters"), form.POLYGONS, help=tr("The input with its clusters.")),
        form.sink(
            "OUTLINES",
            tr("Cluster outlines"),
            form.POLYGONS,
            by_default=False,
            help=tr("A shape around each cluster, with its statistics."),
        ),
        form.sink(
            "GRAPH",
            tr("Neighbour graph"),
            form.LINES,
            by_default=False,
            help=tr("A line for each pair of neighbours, with its similarities and weight."),
        ),
        form.report("REPORT", tr("Report"), help=tr("Shows how the result changes with φ.")),
        form.number_output("NUM_CLUSTERS", tr("Number of clusters")),
        form.number_output("MEAN_SILHOUETTE", tr("Mean silhouette")),
        form.number_output("USED_PHI", tr("Threshold used")),
        form.text_output("CLUSTER_FIELD", tr("Field with the cluster id")),
    ]
