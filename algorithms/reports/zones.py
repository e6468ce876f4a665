"""The report of street zoning: street profiles, and the paper's comparison of its six methods."""

from __future__ import annotations

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Patch

from ...core.streets.zones import StreetZones
from ...core.streets.zones.settings import PUBLISHED, PUBLISHED_METHODS
from .. import support
from ..outputs.function_colours import function_colours, function_label
from ..outputs.zones import street_columns, zone_styles
from ..support import renderers, tr

_MOST_PROFILES = 12
_LONG_STREET = 1000.0
# The comparison zones one street well over a hundred times, into at most ten zones.
_LONGEST_COMPARED = 100_000.0
_MOST_BARS = 150
_SWEEPS = {
    "k": (2, 3, 4, 5, 6, 7, 8, 10),
    "unit_length": (100, 200, 300, 400, 500),
    "theta": (0.3, 0.4, 0.5, 0.6, 0.7),
    "beta": (0.1, 0.3, 0.5, 0.7, 0.9),
}


def zone_report(job: support.Job, streets: support.Rows, zones: StreetZones) -> support.Report:
    """Build the report."""
    styles, label, length = zone_styles(zones), zones.label, zones.to_m - zones.from_m
    report = support.Report(tr("Street zones"))
    report.table(
        [tr("Label"), tr("Zones"), tr("Length (km)")],
        (
            (text, (label == key).sum(), f"{length[label == key].sum() / 1000:.1f}")
            for key, (_, text) in styles.items()
        ),
    )

    pois = np.bincount(zones.street, zones.counts.sum(axis=1))
    metres = np.bincount(zones.street, length)
    is_long = metres >= _LONG_STREET
    shown = np.lexsort((-pois, ~is_long, pois == 0))[: min(_MOST_PROFILES, np.count_nonzero(pois))]
    columns = street_columns(streets).values()
    titles = {row: " ".join(str(c[row]) for c in columns if c[row] is not None) for row in shown}
    report.heading(tr("Street profiles"))
    report.figure(
        _profiles(zones, titles),
        tr("The long streets with the most POIs. Bars count POIs, and the strip shows the zones."),
    )

    shown = shown[metres[shown] <= _LONGEST_COMPARED]
    if not len(shown):
        return report
    report.heading(tr("The published methods on street {street}").format(street=titles[shown[0]]))
    caption = tr(
        "Mean silhouette of the units against adjacent zones; higher is better. One setting varies "
        "in each panel, from k = {k}, units of {unit_length} m, θ = {theta} and β = {beta}. A "
        "method that leaves the street in one zone has no point."
    )
    report.figure(_comparison(job, zones, int(shown[0])), caption.format(**vars(PUBLISHED)))
    return report


def _profiles(zones: StreetZones, titles: dict[int, str]) -> Figure:
    colours, styles, label = function_colours(zones.functions), zone_styles(zones), zones.label
    units, _ = zones.units()
    figure = Figure(figsize=(9, 0.8 + 1.4 * len(titles)))
    margin = 0.6 / figure.get_figheight()
    layout = {
        "top": 1 - 1.4 * margin,
        "bottom": margin,
        "left": 0.06,
        "right": 0.98,
        "hspace": 0.75,
    }
    panels = figure.subplots(len(titles), squeeze=False, gridspec_kw=layout)[:, 0]
    for axes, (street, title) in zip(panels, titles.items(), strict=True):
        own = np.flatnonzero(units.street == street)
        bars = np.arange(0, len(own), -(-len(own) // _MOST_BARS))
        edges = np.append(units.from_m[own[bars]], units.to_m[own[-1]])
        tops = np.add.reduceat(units.counts[own], bars).cumsum(axis=1)
        for function, top in reversed(list(zip(zones.functions, tops.T, strict=True))):
            axes.stairs(top, edges, fill=True, color=colours[function])
        for key, (stripes, _) in styles.items():
            chosen = (zones.street == street) & (label == key)
            _strip(axes, zones.from_m[chosen], zones.to_m[chosen], stripes, 0.3 * tops.max())
        axes.set_title(title, loc="left", fontsize=10)
        axes.set(xlim=edges[[0, -1]], yticks=[0, tops.max()])
        axes.spines[["top", "right"]].set_visible(False)
    panels[-1].set_xlabel(tr("Metres along the street"))
    handles = [Patch(color=colours[name], label=function_label(name)) for name in zones.functions]
    handles += [
        Patch(color=styles[key][0][0], label=styles[key][1]) for key in ("diverse", "no_data")
    ]
    figure.legend(handles=handles, loc="upper center", ncols=4, frameon=False)
    return figure


def _strip(
    axes: Axes, start: np.ndarray, end: np.ndarray, colours: list[str], height: float
) -> None:
    """Draw zones under the axis, with a band for each function of a mix."""
    spans, band = list(zip(start, end - start, strict=True)), height / len(colours)
    for index, colour in enumerate(colours if spans else []):
        axes.broken_barh(
            spans, (-1.25 * height + index * band, band), color=colour, edgecolor="white"
        )


def _comparison(job: support.Job, zones: StreetZones, street: int) -> Figure:
    names = {"k": "k", "unit_length": tr("Unit length (m)"), "theta": "θ", "beta": "β"}
    figure = Figure(figsize=(9, 5.5), layout="constrained")
    panels = figure.subplots(2, 2, sharey=True).flat
    for panel, (setting, values) in enumerate(_SWEEPS.items()):
        for method, colour, marker in zip(
            PUBLISHED_METHODS, renderers.PALETTE, "ox^+sD", strict=False
        ):
            scores = []
            for value in values:
                scores.append(zones.published_silhouette(street, method, **{setting: value}))
                job.progress(panel / len(_SWEEPS))
            panels[panel].plot(values, scores, marker=marker, color=colour, label=method.upper())
        panels[panel].set_xlabel(names[setting])
    figure.legend(handles=panels[0].lines, loc="outside upper center", ncols=6, frameon=False)
    return figure
