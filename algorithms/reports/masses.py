"""The report of the water-mass algorithms."""

from __future__ import annotations

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from ...core.watermasses import MassModel
from ...core.watermasses.choosing import automatic_k, drops
from .. import support
from ..outputs.masses import mass_colours
from ..support import renderers, tr


def mass_report(model: MassModel) -> support.Report:
    """Start a report with the masses, their diagram and the eigenvalues."""
    report = support.Report(tr("Water masses"))
    summary = tr(
        "Samples: {samples:,}. Outliers: {outliers}. σ = {sigma}, α = {alpha}, β = {beta}."
    )
    report.paragraph(
        summary.format(
            samples=model.counts.sum(), outliers=len(model.outliers), **vars(model.settings)
        )
    )
    rows = zip(model.centres, model.counts, model.radii, strict=True)
    report.table(
        [tr("Mass"), *model.names, tr("Samples"), tr("Radius")],
        (
            [number, *(f"{value:.5g}" for value in centre), count, f"{radius:.2f}"]
            for number, (centre, count, radius) in enumerate(rows, 1)
        ),
    )
    report.figure(_diagram(model), tr("The first two variables. Numbers mark the masses' centres."))

    report.heading(tr("The number of masses"))
    reason = tr(
        "Each distinct water gives one large eigenvalue. They drop most after number {suggested}, "
        "as the right-hand panel shows. This run has k = {k}, in red."
    )
    report.figure(
        _eigenvalues(model), reason.format(suggested=automatic_k(model.eigenvalues), k=model.k)
    )
    return report


def _diagram(model: MassModel) -> Figure:
    figure = Figure(figsize=(8, 6), layout="constrained")
    axes, found = figure.subplots(), model.predict(model.points)
    # As in a T–S diagram, the first variable is upright. With no second one, masses stand apart.
    x = model.points[:, 1] if len(model.names) > 1 else found.mass_id
    centre_x = model.centres[:, 1] if len(model.names) > 1 else np.arange(1, model.k + 1)
    y, size = model.points[:, 0], 4 if len(x) < 5_000 else 1.5
    layers = [
        (found.mass_id == n, colour, str(n)) for n, colour in enumerate(mass_colours(model.k), 1)
    ]
    for chosen, colour, label in [*layers, (found.zone > 0, "black", tr("Mixing"))]:
        axes.plot(
            x[chosen], y[chosen], ".", color=colour, markersize=size, label=label, rasterized=True
        )
    for number, (across, up) in enumerate(zip(centre_x, model.centres[:, 0], strict=True), 1):
        axes.text(
            float(across),
            float(up),
            str(number),
            ha="center",
            va="center",
            bbox={"boxstyle": "circle", "fc": "white"},
        )
    axes.set(ylabel=model.names[0], xlabel=[*model.names, tr("Mass")][1])
    figure.legend(loc="outside right upper", markerscale=12 / size, frameon=False)
    return figure


def _eigenvalues(model: MassModel) -> Figure:
    figure = Figure(figsize=(8, 3.2), layout="constrained")
    values, ratios = figure.subplots(1, 2)
    for axes, heights, start in (
        (values, model.eigenvalues, 1),
        (ratios, drops(model.eigenvalues), 2),
    ):
        numbers = np.arange(start, start + len(heights))
        axes.bar(
            numbers,
            heights,
            color=np.where(numbers == model.k, renderers.PALETTE[3], renderers.PALETTE[0]),
        )
        axes.xaxis.set_major_locator(MaxNLocator(integer=True))
        axes.set_xlabel("k")
    values.set_title(tr("Eigenvalue λ(k)"))
    ratios.set_title("λ(k) / (λ(k+1) + 0.05)")
    return figure
