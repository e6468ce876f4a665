"""The Toolbox entry for building groups."""

from __future__ import annotations

from ..core.limits import MOST_POLYGONS
from ..core.patterns import grouping
from . import support
from .outputs import declared
from .support import form, renderers, tr

_DEFAULTS = grouping.GroupSettings()


class GroupBuildings(support.Algorithm):
    """Groups buildings by street block and k-means."""

    sinks = declared.GROUPS

    def describe(self) -> support.Description:
        return support.Description(
            name="groupbuildings",
            title=tr("Group buildings"),
            group_id="polygons",
            group=tr("Polygons and buildings"),
            help=tr(
                "Cuts buildings into blocks along roads, rivers and open land, then splits large "
                "blocks by k-means. Adds GROUP_ID.\n\n"
                "Every line counts as a barrier, dead ends too. OpenStreetMap's footways and "
                "driveways run through blocks and break them up, so filter such a layer first "
                "(right-click it, Filter), for example with:\n"
                "highway NOT IN ('footway', 'path', 'steps', 'cycleway', 'service')\n"
                "In Geofabrik's files the field is fclass."
            ),
            tags=tr("group,building,block,k-means,pattern,generalisation"),
        )

    def form(self) -> list[form.Entry]:
        return [
            form.source("INPUT", tr("Buildings"), form.POLYGONS, help=tr("The footprints.")),
            barriers_entry(),
            target_size_entry(),
            form.sink("OUTPUT", tr("Groups"), form.POLYGONS, help=tr("The input with its groups.")),
            form.number_output("NUM_GROUPS", tr("Number of groups")),
            form.text_output("GROUP_FIELD", tr("Field with the group id")),
        ]

    def execute(self, job: support.Job) -> dict[str, object]:
        import numpy as np

        settings = grouping.GroupSettings(target_size=job.integer("TARGET_SIZE"))

        job.step(tr("Reading"), until=0.35)
        rows = support.read_rows(job, "INPUT", most=MOST_POLYGONS)
        barriers = support.read_layers(job, "BARRIERS", rows.frame)

        job.step(tr("Grouping"), until=0.75)
        groups = grouping.group_buildings(
            rows.shapes, settings, barriers=barriers, progress=job.progress
        )
        job.info(tr("{count} groups.").format(count=groups.count))

        job.step(tr("Writing"), until=1.0)
        columns = {"GROUP_ID": np.ma.masked_equal(groups.group_id, 0)}
        id_field = support.write_rows(job, "OUTPUT", rows, columns)["GROUP_ID"]
        support.style_output(
            job,
            "OUTPUT",
            lambda _: renderers.coloured_groups(
                id_field, groups.colours(len(renderers.PALETTE)).tolist()
            ),
        )
        return {"NUM_GROUPS": groups.count, "GROUP_FIELD": id_field}


def barriers_entry() -> form.Entry:
    """Ask for BARRIERS, in any form that groups buildings."""
    return form.layers(
        "BARRIERS",
        tr("Barriers"),
        help=tr(
            "Lines or polygon borders that no group crosses: roads, rivers, railways. "
            "Filter out footways and driveways to keep blocks whole."
        ),
    )


def target_size_entry() -> form.Entry:
    """Ask for TARGET_SIZE, in any form that groups buildings."""
    return form.number(
        "TARGET_SIZE",
        tr("Target group size"),
        _DEFAULTS.target_size,
        minimum=1,
        whole=True,
        help=tr(
            "In buildings. A block with fewer than 1.5 times as many stays whole; a larger "
            "one is split into groups of about this size."
        ),
    )
