"""The report of polygon clustering: how the result changes with φ."""

from __future__ import annotations

import math

from matplotlib.figure import Figure

from ...core.polygons import PolygonClusters
from ...core.polygons.result import PhiTrial
from .. import support
from ..support import renderers, tr

_OFFSETS = (-0.25, -0.12, -0.05, 0.05, 0.12, 0.25)
_LINE, _MARK = renderers.PALETTE[0], renderers.PALETTE[3]


def polygon_report(job: support.Job, clusters: PolygonClusters) -> support.Report:
    """Build the report."""
    phis = [
        round(clusters.phi + offset, 3) for offset in _OFFSETS if 0 <= clusters.phi + offset <= 1
    ]
    used = PhiTrial(clusters.phi, clusters.summary().size, clusters.mean_silhouette)
    trials = sorted([used, *clusters.sweep(phis, progress=job.progress)], key=lambda t: t.phi)
    curves: dict[str, list[float]] = {
        tr("Clusters"): [len(trial.sizes) for trial in trials],
        tr("Lone polygons"): [int((trial.sizes == 1).sum()) for trial in trials],
        tr("Largest cluster"): [int(trial.sizes.max(initial=0)) for trial in trials],
        tr("Mean silhouette"): [round(trial.mean_silhouette, 3) for trial in trials],
    }

    report = support.Report(tr("Polygon clusters"))
    report.paragraph(
        tr(
            "{polygons} polygons form {clusters} clusters at φ = {phi}, by the {method} method."
        ).format(
            polygons=used.sizes.sum(),
            clusters=clusters.count,
            phi=clusters.phi,
            method=job.choice("METHOD"),
        )
    )
    report.heading(tr("Other thresholds"))
    report.figure(
        _against_phi([trial.phi for trial in trials], curves, clusters.phi),
        tr(
            "The dashed line is this run. Where the curves are level, the choice of φ matters "
            "little. The silhouette favours small, round clusters and marks long rows down."
        ),
    )
    table = zip((trial.phi for trial in trials), *curves.values(), strict=True)
    report.table(
        ["φ", *curves], (["–" if math.isnan(cell) else cell for cell in row] for row in table)
    )
    report.heading(tr("Links between neighbours"))
    report.figure(
        _histograms(clusters), tr("Links to the right of the dashed line can join polygons.")
    )
    return report


def _against_phi(phis: list[float], curves: dict[str, list[float]], used: float) -> Figure:
    figure = Figure(figsize=(8, 5), layout="constrained")
    for axes, (title, values) in zip(figure.subplots(2, 2).flat, curves.items(), strict=True):
        axes.plot(phis, values, "o-", color=_LINE)
        axes.axvline(used, color=_MARK, linestyle="--")
        axes.set(title=title, xlabel="φ")
    return figure


def _histograms(clusters: PolygonClusters) -> Figure:
    graph = clusters.graph
    panels = {
        tr("Weight"): graph.weight,
        tr("Distance"): graph.similarities["distance"],
        tr("Connectivity"): graph.similarities["connectivity"],
        tr("Size"): graph.similarities["size"],
        tr("Shape"): graph.similarities["shape"],
    }
    figure = Figure(figsize=(8, 4.5), layout="constrained")
    weight, *others = panels
    grid = figure.subplot_mosaic([[weight for _ in others], [*others]])
    for title, values in panels.items():
        grid[title].hist(values, bins=25, range=(0, 1), color=_LINE)
        grid[title].set_title(title)
    grid[weight].set_ylabel(tr("Links"))
    grid[weight].axvline(clusters.phi, color=_MARK, linestyle="--")
    return figure
