"""The Toolbox entry for classifying building patterns."""

from __future__ import annotations

from ..core import patterns
from ..core.limits import MOST_POLYGONS
from . import support
from .groupbuildings import barriers_entry, target_size_entry
from .outputs import declared
from .support import form, tr
from .support.names import read_names

_DEFAULTS = patterns.PatternSettings()


class ClassifyPatterns(support.Algorithm):
    """Labels groups of buildings with a graph residual network."""

    sinks = declared.PATTERNS

    def describe(self) -> support.Description:
        return support.Description(
            name="classifypatterns",
            title=tr("Classify building patterns"),
            group_id="polygons",
            group=tr("Polygons and buildings"),
            help=tr(
                "Labels each group of three or more buildings as linear, curved, grid, regular "
                "contour or irregular, with a trained model that comes with the plugin. Give a "
                "group field, or roads to group the buildings by.\n\n"
                "Adds PATTERN, P_REGULAR (the probability of any pattern but irregular) and "
                "REGULARITY (regular, irregular or uncertain)."
            ),
            tags=tr("building,pattern,classify,regular,neural network,GResNet,generalisation"),
        )

    def form(self) -> list[form.Entry]:
        return [
            form.source("INPUT", tr("Buildings"), form.POLYGONS, help=tr("The footprints.")),
            form.field(
                "GROUP_FIELD",
                tr("Group field"),
                of="INPUT",
                help=tr(
                    "Such as CLUSTER_ID. Left empty, buildings are grouped as by “Group buildings”."
                ),
            ),
            barriers_entry(),
            *form.advanced(
                target_size_entry(),
                form.file(
                    "MODEL",
                    tr("Model"),
                    tr("Pattern models") + " (*.npz)",
                    optional=True,
                    help=tr("From “Train pattern model”. Empty for the bundled one."),
                ),
                form.number(
                    "MIN_PROBABILITY",
                    tr("Least probability to be sure"),
                    _DEFAULTS.min_probability,
                    minimum=0,
                    maximum=1,
                    help=tr("Below it, a group's regularity is uncertain."),
                ),
                form.boolean(
                    "ADD_INDICES",
                    tr("Add the building indices as fields"),
                    default=False,
                    help=tr("Ten indices of size, orientation, shape and density."),
                ),
            ),
            form.sink(
                "OUTPUT", tr("Patterns"), form.POLYGONS, help=tr("The input with its patterns.")
            ),
            form.sink(
                "OUTLINES",
                tr("Group outlines"),
                form.POLYGONS,
                by_default=False,
                help=tr("A shape around each group, with the probability of every pattern."),
            ),
            form.sink(
                "TREES",
                tr("Spanning trees"),
                form.LINES,
                by_default=False,
                help=tr("The graph that the network sees in each group."),
            ),
            form.number_output("NUM_GROUPS", tr("Number of groups classified")),
            form.text_output("PATTERN_FIELD", tr("Field with the pattern")),
        ]

    def execute(self, job: support.Job) -> dict[str, object]:
        from .outputs.patterns import write_patterns

        settings = patterns.PatternSettings(min_probability=job.number("MIN_PROBABILITY"))
        model, group_field = patterns.load_model(job.file("MODEL")), job.text("GROUP_FIELD")
        if model.irregular is None:
            job.warn(tr("The model has no class named “irregular”, so regularity is left NULL."))

        job.step(tr("Reading"), until=0.35)
        rows = support.read_rows(job, "INPUT", most=MOST_POLYGONS)
        barriers = support.read_layers(job, "BARRIERS", rows.frame)
        if group_field and len(barriers):
            job.warn(tr("The groups come from the group field, so the barriers are not used."))

        job.step(tr("Classifying"), until=0.85)
        found = patterns.classify_patterns(
            rows.shapes,
            read_names(rows, group_field) if group_field else None,
            settings,
            barriers=barriers,
            grouping=patterns.GroupSettings(target_size=job.integer("TARGET_SIZE")),
            model=model,
            progress=job.progress,
        )
        count, left = len(found.probabilities), int((found.members.place < 0).sum())
        message = tr(
            "{count} groups classified; {left} buildings are in no group of three or more."
        )
        job.info(message.format(count=count, left=left))

        job.step(tr("Writing"), until=1.0)
        field = write_patterns(job, rows, found, add_groups=not group_field)
        return {"NUM_GROUPS": count, "PATTERN_FIELD": field}
