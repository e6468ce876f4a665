"""The Toolbox entry for functional zones along streets."""

from __future__ import annotations

from ..core.streets import zones
from ..core.streets.zones.settings import METHODS, MOST_POIS, MOST_STREETS, PUBLISHED, ROBUST
from . import support
from .outputs import declared
from .support import form, tr

_DEFAULTS = zones.ZoneSettings()


class ZoneStreets(support.Algorithm):
    """Cuts streets into single and mixed zones by the POIs along them."""

    sinks = declared.ZONES

    def describe(self) -> support.Description:
        return support.Description(
            name="zonestreets",
            title=tr("Zone streets by function"),
            group_id="streets",
            group=tr("Streets"),
            help=tr(
                "Cuts each street into zones by the points of interest (POIs) beside it, and "
                "labels each zone as single, mixed, diverse or no data. Each feature is a street."
                "\n\n"
                "For raw data, run “Build streets” and “Classify POIs” first."
            ),
            tags=tr("street,zone,function,land use,POI,mixed use"),
        )

    def form(self) -> list[form.Entry]:
        return [
            form.source(
                "STREETS", tr("Streets"), form.LINES, help=tr("One feature for each street.")
            ),
            form.source(
                "POIS",
                tr("POIs"),
                form.POINTS,
                form.POLYGONS,
                help=tr("Polygons count by a point inside."),
            ),
            form.field(
                "FUNCTION_FIELD",
                tr("Function field"),
                of="POIS",
                default="FUNCTION",
                required=True,
                help=tr("Each POI's function. POIs with none are left out."),
            ),
            _threshold(
                "BUFFER", tr("Distance from the street (m)"), tr("POIs further away do not count.")
            ),
            form.boolean(
                "BALANCE",
                tr("Give rare functions more weight"),
                default=_DEFAULTS.balance,
                help=tr(
                    "Weighs POIs by 1/√(their function's share), so shops do not swamp the rest."
                ),
            ),
            *_thresholds(),
            *form.advanced(*_other_settings()),
            *_results(),
        ]

    def execute(self, job: support.Job) -> dict[str, object]:
        from .outputs.zones import write_zones

        settings = zones.ZoneSettings(
            method=job.choice("METHOD"),
            theta=job.optional_number("THETA"),
            alpha=job.optional_number("ALPHA"),
            beta=job.optional_number("BETA"),
            k=job.optional_integer("K"),
            unit_length=job.optional_number("UNIT_LENGTH"),
            buffer=job.optional_number("BUFFER"),
            balance=job.boolean("BALANCE"),
            nearest_only=job.boolean("NEAREST_ONLY"),
        )
        job.step(tr("Reading"), until=0.5)
        streets = support.read_rows(job, "STREETS", most=MOST_STREETS)
        pois = support.read_rows(job, "POIS", most=MOST_POIS, frame=streets.frame)
        job.feature_ids = [feature.id() for feature in pois.features]  # errors name only POIs
        functions = pois.values(job.text("FUNCTION_FIELD"), job.progress).tolist()
        weights = pois.numbers(field, job.progress) if (field := job.text("WEIGHT_FIELD")) else None

        job.step(tr("Zoning"), until=0.8)
        found = zones.zone_streets(
            streets.shapes, pois.shapes, functions, settings, weights=weights, progress=job.progress
        )
        used = int((found.poi_zone > 0).sum())
        message = tr("{zones} zones, from {used} of {pois} POIs.")
        job.info(message.format(zones=len(found), used=used, pois=len(pois)))

        job.step(tr("Writing"), until=0.95)
        write_zones(job, streets, pois, found)
        if job.wants("REPORT"):
            from .reports.zones import zone_report

            job.step(tr("Comparing the published methods"), until=1.0)
            zone_report(job, streets, found).write(job, "REPORT")
        return {"NUM_ZONES": len(found), "NUM_POIS": used}


def _threshold(name: str, label: str, meaning: str, most: float | None = None) -> form.Entry:
    defaults = tr(
        "Left empty, robust takes {robust} and the published methods {published}."
    ).format(robust=getattr(ROBUST, name.lower()), published=getattr(PUBLISHED, name.lower()))
    return form.number(name, label, None, minimum=0, maximum=most, help=f"{meaning} {defaults}")


def _thresholds() -> list[form.Entry]:
    return [
        _threshold(
            "THETA",
            tr("Share for a single zone (θ)"),
            tr("One function with this share makes a single zone; a mix must reach it together."),
            1,
        ),
        _threshold(
            "ALPHA",
            tr("Difference allowed in a mix (α)"),
            tr("The shares of a mixed zone's functions differ by at most this."),
            1,
        ),
        _threshold(
            "BETA",
            tr("Evenness of a mix (β)"),
            tr("How well a mix must alternate along the street, from 0 for blocks to about 1."),
        ),
    ]


def _other_settings() -> list[form.Entry]:
    return [
        form.number(
            "K",
            tr("Most zones on a street (k)"),
            _DEFAULTS.k,
            minimum=1,
            whole=True,
            help=tr("Left empty, robust finds it and the published methods take {k}.").format(
                k=PUBLISHED.k
            ),
        ),
        _threshold("UNIT_LENGTH", tr("Unit length (m)"), tr("Streets are first cut into units.")),
        form.field(
            "WEIGHT_FIELD",
            tr("Weight field"),
            of="POIS",
            numeric=True,
            help=tr("How much each POI counts, such as its floor area. NULL counts as 1."),
        ),
        form.boolean(
            "NEAREST_ONLY",
            tr("Count a POI on its nearest street only"),
            default=_DEFAULTS.nearest_only,
            help=tr("Otherwise a POI on a corner counts on both streets."),
        ),
        form.choice(
            "METHOD",
            tr("Method"),
            METHODS,
            _DEFAULTS.method,
            help=tr(
                "The six after robust are the paper's, which often leave a street in one zone."
            ),
        ),
    ]


def _results() -> list[form.Entry]:
    return [
        form.sink("OUTPUT", tr("Street zones"), form.LINES, help=tr("One line for each zone.")),
        form.sink(
            "UNITS", tr("Units"), form.LINES, by_default=False, help=tr("The units, with counts.")
        ),
        form.sink(
            "ZONED_POIS",
            tr("POIs with their zone"),
            form.ANY_GEOMETRY,
            by_default=False,
            help=tr("Each POI with its zone on the nearest street."),
        ),
        form.report(
            "REPORT", tr("Report"), help=tr("Street profiles, and the published methods compared.")
        ),
        form.number_output("NUM_ZONES", tr("Number of zones")),
        form.number_output("NUM_POIS", tr("Number of POIs used")),
    ]
