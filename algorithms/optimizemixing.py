"""The Toolbox entry that chooses α and β from a known event."""

from __future__ import annotations

from ..core import watermasses
from ..core.work import Work
from . import support
from .grid_entries import grid_entries, selection_entries
from .mass_entries import k_entry, mass_settings, model_entries
from .outputs import declared
from .support import form, tr


class OptimizeMixing(support.Algorithm):
    """Sweeps α and β over one clustering."""

    sinks = declared.INDICES

    def describe(self) -> support.Description:
        return support.Description(
            name="optimizemixing",
            title=tr("Optimise mixing thresholds"),
            group_id="ocean",
            group=tr("Ocean"),
            help=tr(
                "Finds the α and β at which the mixing zone's area best shows a known event, "
                "such as a typhoon. The data needs time steps before, during and after it.\n\n"
                "Both are tried from 0.05 to 1. IRB and IRA are the area's relative change "
                "against before and after, RA is its share of the sea, and TR is their sum. "
                "Pass the best pair to “Water masses on a grid”."
            ),
            tags=tr("water mass,mixing,threshold,event,typhoon,ocean,netcdf,optimize"),
        )

    def form(self) -> list[form.Entry]:
        return [
            *grid_entries(),
            form.time(
                "EVENT_START",
                tr("Start of the event"),
                required=True,
                help=tr("A date such as 2016-02-03 or 2016-02-03T12:00, or a step number from 1."),
            ),
            form.time(
                "EVENT_END",
                tr("End of the event"),
                required=True,
                help=tr("The event includes this step, or the whole of this day."),
            ),
            k_entry(),
            *form.advanced(*selection_entries(), *model_entries()),
            form.sink(
                "OUTPUT",
                tr("Mixing indices"),
                form.TABLE,
                help=tr("IRB, IRA, RA and TR for each α and β."),
            ),
            form.report(
                "REPORT", tr("Report"), by_default=True, help=tr("A heat map of each index.")
            ),
            form.number_output("BEST_ALPHA", tr("Best α")),
            form.number_output("BEST_BETA", tr("Best β")),
            form.number_output("NUM_MASSES", tr("Number of water masses")),
        ]

    def execute(self, job: support.Job) -> dict[str, object]:
        from ..core.watermasses.grids.areas import Sweep, event_within
        from .grids.errors import gdal_errors
        from .grids.selection import select
        from .outputs.grids_indices import verdict, write_indices
        from .outputs.masses import log_model

        settings = mass_settings(job, mixing=False)
        with gdal_errors():
            job.step(tr("Reading the grid"), until=0.05)
            selection = select(job)
            event = event_within(
                selection.source.timeline,
                selection.steps,
                job.time("EVENT_START"),
                job.time("EVENT_END"),
            )

            job.step(tr("Clustering"), until=0.5)
            model = watermasses.fit_blocks(
                selection, settings, names=selection.source.names, progress=job.progress
            )
            log_model(job, model)

            job.step(tr("Trying thresholds"), until=0.95)
            sweep = Sweep(len(selection.steps))
            for strip, found, area in selection.predictions(model, Work(progress=job.progress)):
                sweep.add(strip.plane // len(selection.levels), found, area)
        choice = sweep.choose(*event)
        (job.warn if choice.alpha is None or choice.is_faint else job.info)(verdict(choice))
        write_indices(job, choice)
        if job.wants("REPORT"):
            from .reports.grids import sweep_report

            sweep_report(selection, sweep, choice, event).write(job, "REPORT")
        return {"BEST_ALPHA": choice.alpha, "BEST_BETA": choice.beta, "NUM_MASSES": model.k}
