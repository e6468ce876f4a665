"""The form entries that choose samples from a grid, and the limits on them."""

from __future__ import annotations

from .support import form, tr

MOST_SAMPLES = 2_000_000_000
MOST_CELLS = 250_000_000
MOST_BANDS = 20_000


def grid_entries() -> list[form.Entry]:
    """Ask for the data, its variables, a depth and an extent."""
    return [
        form.file(
            "INPUT",
            tr("NetCDF file"),
            tr("NetCDF files") + " (*.nc *.nc4 *.cdf);;" + tr("All files") + " (*.*)",
            optional=True,
            help=tr("A model's output or a climatology, on a regular or a curvilinear grid."),
        ),
        form.layers(
            "RASTERS",
            tr("Or raster layers"),
            form.RASTERS,
            help=tr(
                "One for each variable, with bands as time steps. The first one sets the grid."
            ),
        ),
        form.text(
            "VARIABLES",
            tr("Variables in the file"),
            help=tr("Such as temp,salt. Left empty, temperature and salinity are found."),
        ),
        form.number(
            "DEPTH",
            tr("Depth in metres"),
            None,
            help=tr("Of either sign, and interpolated between levels. Empty is the top level."),
        ),
        form.extent(
            "EXTENT",
            tr("Extent"),
            help=tr("Takes the cells whose centres it holds. 170,-170,0,20 crosses the date line."),
        ),
    ]


def selection_entries() -> list[form.Entry]:
    """Ask for the rest of the selection, which few runs need."""
    times = tr("A date such as 2016-02-03 or 2016-02-03T12:00, or a step number from 1.")
    return [
        form.number(
            "DEPTH_TO",
            tr("Down to the depth in metres"),
            None,
            help=tr("Analyses all levels from the depth to this one together."),
        ),
        form.number(
            "LEVEL",
            tr("Level number, instead of a depth"),
            None,
            minimum=1,
            whole=True,
            help=tr("From 1, in the file's order. In ROMS, level 1 lies on the sea bed."),
        ),
        form.time("TIME_START", tr("First time"), help=times),
        form.time("TIME_END", tr("Last time"), help=times),
        form.boolean(
            "USE_MASK",
            tr("Use the file's land mask"),
            default=True,
            help=tr("A variable such as mask_rho. The log names the one that was found."),
        ),
    ]
