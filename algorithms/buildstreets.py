"""The Toolbox entry for building streets from road ways."""

from __future__ import annotations

import re

from ..core.streets import roads
from ..core.streets.roads.settings import FARTHEST, MOST_WAYS, WIDEST_ANGLE
from . import support
from .outputs import declared
from .support import form, tr

_DEFAULTS = roads.StreetSettings()
_USUAL_FIELDS = {
    "NAME_FIELD": ("name", "street", "street_name", "road_name", "fullname", "名称", "道路名称"),
    "CLASS_FIELD": ("highway", "fclass", "road_class", "class", "道路等级"),
    "ONEWAY_FIELD": ("oneway", "one_way"),
}


class BuildStreets(support.Algorithm):
    """Joins the short ways of a road layer into long streets."""

    sinks = declared.STREETS

    def describe(self) -> support.Description:
        return support.Description(
            name="buildstreets",
            title=tr("Build streets"),
            group_id="streets",
            group=tr("Streets"),
            help=tr(
                "Turns raw roads, such as OpenStreetMap's, into one line for each street. It "
                "leaves out footways and service roads, joins the rest by name and direction, and "
                "draws dual carriageways as one line down their middle.\n\n"
                "Each street has STREET_ID, NAME, ALL_NAMES, CLASS and LENGTH_M. A street runs on "
                "where only its name changes, and takes the name that holds for longest."
            ),
            tags=tr("street,road,stroke,merge,join,dual carriageway,centreline,osm"),
        )

    def form(self) -> list[form.Entry]:
        return [
            form.source("INPUT", tr("Roads"), form.LINES, help=tr("Roads in pieces of any size.")),
            _field("NAME_FIELD", tr("Name field"), tr("Ways of one name join first.")),
            _field("CLASS_FIELD", tr("Road class field"), tr("Tells streets from footways.")),
            *form.advanced(*_advanced_settings()),
            form.sink("OUTPUT", tr("Streets"), form.LINES, help=tr("One line for each street.")),
            form.number_output("NUM_STREETS", tr("Number of streets")),
        ]

    def execute(self, job: support.Job) -> dict[str, object]:
        from .outputs.streets import write_streets

        listed = (text.strip() for text in re.split("[,;，；、]", job.text("CLASSES")))
        settings = roads.StreetSettings(
            classes=tuple(filter(None, listed)),
            name_angle=job.number("NAME_ANGLE"),
            angle=job.number("ANGLE"),
            gap=job.number("GAP"),
            carriageway_distance=job.number("CARRIAGEWAY_DISTANCE"),
        )
        job.step(tr("Reading"), until=0.45)
        rows = support.read_rows(job, "INPUT", most=MOST_WAYS)
        columns = []
        for parameter, usual in _USUAL_FIELDS.items():
            field = job.text(parameter) or rows.find_field(*usual)
            job.info(f"{job.label(parameter)}: {field or tr('none found')}")
            columns.append(rows.values(field) if field else None)
            job.progress(1.0)
        names, classes, one_way = columns

        job.step(tr("Building streets"), until=0.9)
        streets = roads.build_streets(
            rows.shapes,
            settings,
            names=names,
            classes=classes,
            one_way=one_way,
            progress=job.progress,
        )
        if streets.left_out:
            counts = (f"{name or 'NULL'} {count}" for name, count in streets.left_out.items())
            job.info(tr("Left out by class: {counts}.").format(counts=", ".join(counts)))
        else:
            job.info(tr("No road was left out by class."))

        job.step(tr("Writing"), until=1.0)
        write_streets(job, streets, rows.frame)
        return {"NUM_STREETS": streets.count}


def _field(name: str, label: str, purpose: str) -> form.Entry:
    usual = tr("Left empty, it is the first of these that the layer has: {fields}.")
    text = f"{purpose} {usual.format(fields=', '.join(_USUAL_FIELDS[name]))}"
    return form.field(name, label, of="INPUT", help=text)


def _advanced_settings() -> list[form.Entry]:
    def number(name: str, label: str, most: float, text: str) -> form.Entry:
        default = getattr(_DEFAULTS, name.lower())
        return form.number(name, label, default, minimum=0, maximum=most, decimals=1, help=text)

    return [
        _field(
            "ONEWAY_FIELD",
            tr("One-way field"),
            tr("Tells dual carriageways from two-way roads that lie side by side."),
        ),
        form.text(
            "CLASSES",
            tr("Road classes to keep"),
            ", ".join(_DEFAULTS.classes),
            help=tr(
                "Separated by commas; empty keeps every road. Left as it is, the list also keeps "
                "the roads of a layer whose classes are not OpenStreetMap's."
            ),
        ),
        number(
            "NAME_ANGLE",
            tr("Sharpest turn within a name (°)"),
            WIDEST_ANGLE,
            tr("Raise it to follow a name round corners."),
        ),
        number(
            "ANGLE",
            tr("Sharpest turn between names (°)"),
            WIDEST_ANGLE,
            tr("Also holds for roads without a name."),
        ),
        number(
            "GAP",
            tr("Longest gap to bridge (m)"),
            FARTHEST,
            tr("Ends that face each other join across a gap of this length."),
        ),
        number(
            "CARRIAGEWAY_DISTANCE",
            tr("Greatest distance between carriageways (m)"),
            FARTHEST,
            tr("Parallel ways of one street within this become one line. 0 keeps both."),
        ),
    ]
