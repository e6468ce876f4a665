"""The reports of the two grid algorithms."""

from __future__ import annotations

from itertools import cycle

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ...core.watermasses import MassModel, MixingChoice
from ...core.watermasses.grids.areas import Areas, Sweep
from ...core.watermasses.optimizing import THRESHOLDS
from .. import support
from ..grids.selection import Selection
from ..outputs.grids_indices import indices, verdict
from ..outputs.masses import mass_colours, zone_colour
from ..support import tr
from .masses import mass_report

_MOST_TICKS, _MOST_MARKERS, _MOST_BARS = 6, 20, 12
_MARKERS = "os^Dv*PX"


def grid_report(selection: Selection, model: MassModel, areas: Areas) -> support.Report:
    """Add area against time to the report on the masses."""
    report, zones = mass_report(model), areas.present_zones
    zone_names = [model.zone_names[zone - 1] for zone in zones]
    masses, mixing = (
        table.reshape(len(selection.steps), len(selection.levels), table.shape[1]).mean(axis=1).T
        for table in (areas.masses, areas.zones[:, zones - 1])
    )
    report.heading(tr("Area against time") if len(selection.steps) > 1 else tr("Areas"))
    figure = Figure(figsize=(8, 6), layout="constrained")
    upper, lower = figure.subplots(2)
    mass_names = [str(number + 1) for number in range(model.k)]
    zone_colours = [zone_colour(name, model.k) for name in zone_names]
    _draw_areas(upper, selection, mass_names, mass_colours(model.k), masses)
    _draw_areas(lower, selection, zone_names, zone_colours, mixing)
    upper.set_title(tr("Water masses"))
    lower.set_title(tr("Mixing zones"))
    report.figure(figure, tr("True areas. With a depth range, the mean over its levels."))
    means = zip([*mass_names, *zone_names], [*masses, *mixing], strict=True)
    report.table(
        [tr("Mass or zone"), tr("Mean area (km²)")],
        ([name, f"{area.mean():,.1f}"] for name, area in means),
    )
    return report


def sweep_report(
    selection: Selection, sweep: Sweep, choice: MixingChoice, event: tuple[int, int]
) -> support.Report:
    """Show the four indices over α and β, and the chosen zone's area around the event."""
    report = support.Report(tr("Mixing thresholds"))
    report.paragraph(verdict(choice))
    caption = tr(
        "IRB and IRA: the mixing area's relative change against before and after the event. RA: "
        "its share of the sea. TR: their sum. Dots mark pairs that fail, and a star the best."
    )
    report.figure(_heat_maps(choice), caption)
    if choice.alpha is not None and choice.beta is not None:
        alpha, beta = np.searchsorted(THRESHOLDS, [choice.alpha, choice.beta])
        area = np.where(sweep.sea > 0, sweep.mixing[:, alpha, beta], np.nan)
        figure = Figure(figsize=(8, 3), layout="constrained")
        axes = figure.subplots()
        axes.axvspan(event[0] - 0.5, event[1] + 0.5, color="#fde3c0")
        axes.plot(area / len(selection.levels), color="black", marker=".")
        _label_times(axes, selection)
        report.figure(figure, tr("The mixing area at the best pair. The event is shaded."))
    return report


def _draw_areas(
    axes: Axes, selection: Selection, names: list[str], colours: list[str], areas: np.ndarray
) -> None:
    """Draw (names, steps) areas as lines, or as bars where there is one step."""
    steps = len(selection.steps)
    if steps == 1:
        axes.bar(range(len(names)), areas[:, 0], color=colours)
        axes.set_xticks(range(len(names)), names, rotation=90 if len(names) > _MOST_BARS else 0)
        _label_areas(axes)
        return
    # Zones are all dark, so their markers tell them apart.
    for name, colour, area, marker in zip(names, colours, areas, cycle(_MARKERS)):
        axes.plot(
            area, marker, ls="-", color=colour, markevery=-(-steps // _MOST_MARKERS), label=name
        )
    _label_times(axes, selection)
    if names:
        axes.legend(loc="upper left", bbox_to_anchor=(1, 1), ncols=1 + len(names) // 11)


def _label_times(axes: Axes, selection: Selection) -> None:
    places = range(0, len(selection.steps), -(-len(selection.steps) // _MOST_TICKS))
    labels = (selection.source.timeline.label(selection.steps[place]) for place in places)
    axes.set_xticks(places, [label.replace("T", "\n") for label in labels])
    _label_areas(axes)


def _label_areas(axes: Axes) -> None:
    axes.set_ylabel("km²")
    axes.yaxis.set_major_formatter("{x:,.10g}")
    axes.set_ylim(0, axes.get_ylim()[1] * 1.05)


def _heat_maps(choice: MixingChoice) -> Figure:
    figure = Figure(figsize=(8, 6.6), layout="constrained")
    failed_alpha, failed_beta = THRESHOLDS[np.argwhere(~choice.eligible).T]
    for axes, (name, table) in zip(
        figure.subplots(2, 2).flat, indices(choice).items(), strict=True
    ):
        reach = np.abs(np.nan_to_num(table)).max() or 1
        colours, least = ("YlGnBu", 0) if name == "RA" else ("RdBu_r", -reach)
        mesh = axes.pcolormesh(
            THRESHOLDS, THRESHOLDS, table.T, cmap=colours, vmin=least, vmax=reach, rasterized=True
        )
        axes.plot(failed_alpha, failed_beta, ".", color="#777777", markersize=2)
        if choice.alpha is not None and choice.beta is not None:
            axes.plot(choice.alpha, choice.beta, "*", color="gold", mec="black", markersize=13)
        axes.set(title=name, xlabel="α", ylabel="β")
        figure.colorbar(mesh)
    return figure
