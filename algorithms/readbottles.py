"""The Toolbox entry for reading bottle and CTD files."""

from __future__ import annotations

from pathlib import Path

from ..core.watermasses import bottles
from ..core.watermasses.bottles.settings import DATE_ORDERS, DISCARDS, MOST_CELLS, MOST_ROWS
from . import support
from .support import form, tr

_DEFAULTS = bottles.BottleSettings()


class ReadBottles(support.Algorithm):
    """Turns the text formats of hydrography into points."""

    def describe(self) -> support.Description:
        return support.Description(
            name="readbottles",
            title=tr("Read bottle data"),
            group_id="ocean",
            group=tr("Ocean"),
            help=tr(
                "Opens a WHP-Exchange bottle or CTD file, an Ocean Data View spreadsheet, or a "
                "CSV with latitude and longitude, as one point for each bottle.\n\n"
                "Columns keep their names, and DATETIME is added, in UTC. Missing values, and "
                "those flagged as bad, become NULL; their rows and flags stay.\n\n"
                "Reads up to {rows:,} rows and {cells:,} cells."
            ).format(rows=MOST_ROWS, cells=MOST_CELLS),
            tags=tr("bottle,ctd,cast,woce,whp,exchange,cchdo,odv,seadatanet,import,hydrography"),
        )

    def form(self) -> list[form.Entry]:
        return [
            form.file(
                "INPUT",
                tr("Bottle or CTD file"),
                tr("Text files") + " (*.csv *.txt *.tsv *.odv);;" + tr("All files") + " (*.*)",
                help=tr("UTF-8 text. The format is told from the content."),
            ),
            form.choice(
                "DISCARD",
                tr("Flagged values to set to NULL"),
                DISCARDS,
                _DEFAULTS.discard,
                help=tr(
                    "bad: those flagged as bad or missing. questionable: those too. "
                    "none: keep every value, whatever its flag."
                ),
            ),
            *form.advanced(
                form.choice(
                    "DATE_ORDER",
                    tr("Order of dates"),
                    DATE_ORDERS,
                    _DEFAULTS.date_order,
                    help=tr("For dates like 01/02/1993. auto stops if the file leaves it open."),
                )
            ),
            form.sink("OUTPUT", tr("Bottles"), form.POINTS, help=tr("Points in WGS 84.")),
            form.number_output("NUM_BOTTLES", tr("Number of bottles")),
            form.number_output("NUM_DISCARDED", tr("Number of values set to NULL by their flags")),
        ]

    def execute(self, job: support.Job) -> dict[str, object]:
        from .outputs.bottles import log_bottles, write_bottles

        settings = bottles.BottleSettings(
            discard=job.choice("DISCARD"), date_order=job.choice("DATE_ORDER")
        )
        path = Path(job.file("INPUT"))

        job.step(tr("Reading"), until=0.35)
        table = bottles.read_bottles(path, settings, progress=job.progress)
        log_bottles(job, table)

        job.step(tr("Writing"), until=1.0)
        write_bottles(job, table, layer_name=path.stem)
        return {"NUM_BOTTLES": len(table), "NUM_DISCARDED": sum(table.discarded.values())}
