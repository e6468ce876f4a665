"""The Toolbox entry for water masses in a table of samples."""

from __future__ import annotations

from ..core import watermasses
from . import mass_entries, support
from .outputs import declared
from .support import form, tr

_MOST_ROWS = 5_000_000


class WaterMasses(support.Algorithm):
    """Finds water masses and mixing zones among points or rows."""

    sinks = declared.SAMPLES

    def describe(self) -> support.Description:
        return support.Description(
            name="watermasses",
            title=tr("Water masses from samples"),
            group_id="ocean",
            group=tr("Ocean"),
            help=tr(
                "Groups samples into water masses by temperature, salinity or any other variables, "
                "and finds the water that mixes between them.\n\n"
                "Adds MASS_ID, the membership of each mass as H_1, H_2 and so on, and MIXING, such "
                "as 1+2. A row with a missing value or an isolated bad one gets NULL."
            ),
            tags=tr("ocean,water mass,mixing,front,T-S,spectral clustering,CTD,bottle"),
        )

    def form(self) -> list[form.Entry]:
        return [
            form.source("INPUT", tr("Samples"), form.TABLE, help=tr("Points, or a plain table.")),
            form.field(
                "FIELDS",
                tr("Variables"),
                of="INPUT",
                required=True,
                several=True,
                help=tr("Such as temperature, then salinity. Masses are numbered by the first."),
            ),
            mass_entries.k_entry(),
            *mass_entries.mixing_entries(),
            *form.advanced(*mass_entries.model_entries()),
            form.sink(
                "OUTPUT", tr("Water masses"), form.TABLE, help=tr("The input with its masses.")
            ),
            mass_entries.centres_entry(),
            form.report(
                "REPORT",
                tr("Report"),
                by_default=True,
                help=tr("The T–S diagram and the eigenvalues."),
            ),
            form.number_output("NUM_MASSES", tr("Number of water masses")),
            form.number_output("NUM_MISSING", tr("Rows with a missing value")),
            form.number_output("NUM_OUTLIERS", tr("Outliers left out")),
            form.text_output("MASS_FIELD", tr("Field with the mass id")),
        ]

    def execute(self, job: support.Job) -> dict[str, object]:
        from ..core.watermasses.samples import samples_of
        from .outputs.masses import log_model, write_centres
        from .outputs.samples import write_samples

        settings = mass_entries.mass_settings(job)
        job.step(tr("Reading"), until=0.4)
        rows = support.read_attributes(job, support.open_source(job, "INPUT", most=_MOST_ROWS))
        columns = rows.columns(job.fields("FIELDS"), job.progress)
        samples = samples_of(columns)

        job.step(tr("Finding water masses"), until=0.6)
        model = watermasses.fit_water_masses(
            samples, settings, names=list(columns), progress=job.progress
        )
        found = model.predict(samples, progress=job.progress)
        outliers = int(found.is_outlier.sum())
        missing = int((found.mass_id == 0).sum()) - outliers
        log_model(job, model)
        if missing:
            job.warn(
                tr("Rows with a missing value, which get NULL: {count}.").format(count=missing)
            )

        job.step(tr("Writing"), until=1.0)
        field = write_samples(job, rows, model, found)
        write_centres(job, model)
        if job.wants("REPORT"):
            from .reports.masses import mass_report

            mass_report(model).write(job, "REPORT")
        return {
            "NUM_MASSES": model.k,
            "NUM_MISSING": missing,
            "NUM_OUTLIERS": outliers,
            "MASS_FIELD": field,
        }
