"""The Toolbox entry for water masses on a grid."""

from __future__ import annotations

from ..core import watermasses
from . import support
from .grid_entries import grid_entries, selection_entries
from .mass_entries import centres_entry, k_entry, mass_settings, mixing_entries, model_entries
from .outputs import declared
from .support import form, tr


class WaterMassesGrid(support.Algorithm):
    """Maps water masses and their mixing zones through time."""

    sinks = declared.GRIDS

    def describe(self) -> support.Description:
        return support.Description(
            name="watermassesgrid",
            title=tr("Water masses on a grid"),
            group_id="ocean",
            group=tr("Ocean"),
            help=tr(
                "Maps the water masses in a NetCDF file or in raster layers, and the zones where "
                "they mix. Choose a file and a depth; temperature and salinity are found by "
                "their names.\n\n"
                "All time steps are clustered together, so mass 1 is the same water throughout. "
                "Each raster has a band for each step, and follows the Temporal Controller."
            ),
            tags=tr("water mass,mixing,front,ocean,netcdf,roms,temperature,salinity,raster"),
        )

    def form(self) -> list[form.Entry]:
        return [
            *grid_entries(),
            k_entry(),
            *mixing_entries(),
            *form.advanced(*selection_entries(), *model_entries()),
            *_results(),
        ]

    def execute(self, job: support.Job) -> dict[str, object]:
        from .grids.errors import gdal_errors
        from .grids.selection import select
        from .outputs.grids import raster_paths, write_grids
        from .outputs.masses import log_model, write_centres

        settings, paths = mass_settings(job), raster_paths(job)
        with gdal_errors():
            job.step(tr("Reading the grid"), until=0.05)
            selection = select(job)

            job.step(tr("Clustering"), until=0.5)
            model = watermasses.fit_blocks(
                selection, settings, names=selection.source.names, progress=job.progress
            )
            log_model(job, model)

            job.step(tr("Writing"), until=0.95)
            areas = write_grids(job, selection, model, paths)
        write_centres(job, model)
        if job.wants("REPORT"):
            from .reports.grids import grid_report

            grid_report(selection, model, areas).write(job, "REPORT")
        return {"NUM_MASSES": model.k}


def _results() -> list[form.Entry]:
    return [
        form.raster_destination(
            "OUTPUT", tr("Water masses"), help=tr("The id of each cell's mass; no data on land.")
        ),
        form.raster_destination(
            "MIXING", tr("Mixing zones"), help=tr("The id of each cell's zone; 0 outside all.")
        ),
        form.raster_destination(
            "MEMBERSHIP",
            tr("Membership"),
            by_default=False,
            help=tr("From 0 to 1: the bands of mass 1, then those of mass 2, and so on."),
        ),
        form.sink(
            "POLYGONS",
            tr("Masses and zones as polygons"),
            form.POLYGONS,
            by_default=False,
            help=tr("A shape for each mass and zone at each time and depth."),
        ),
        centres_entry(),
        form.sink(
            "AREAS",
            tr("Areas"),
            form.TABLE,
            by_default=False,
            help=tr("The true area of each mass and zone at each time and depth, in km²."),
        ),
        form.report(
            "REPORT", tr("Report"), help=tr("The T–S diagram, eigenvalues and area against time.")
        ),
        form.number_output("NUM_MASSES", tr("Number of water masses")),
    ]
