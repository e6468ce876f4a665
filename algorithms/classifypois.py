"""The Toolbox entry that gives POIs their urban function."""

from __future__ import annotations

from ..core.streets import functions
from ..core.streets.functions.mapping_table import PRESET_FOLDER
from ..core.streets.functions.settings import MOST_POIS, PRESETS
from . import support
from .outputs import declared
from .support import form, tr
from .support.table_entry import table_entry

_DEFAULTS = functions.PoiSettings()
_MOST_RULES = 100_000


class ClassifyPois(support.Algorithm):
    """Maps raw categories to functions, by a preset table or the user's own."""

    sinks = declared.POIS

    def describe(self) -> support.Description:
        return support.Description(
            name="classifypois",
            title=tr("Classify POIs"),
            group_id="streets",
            group=tr("Streets"),
            help=tr(
                "Gives each point of interest an urban function, from the categories of "
                "OpenStreetMap, Baidu or Amap, or by a table of your own.\n\n"
                "Adds FUNCTION. In the presets it is residential, commercial, administrative, "
                "public_service, medical or education, and NULL for benches, car parks and the "
                "like. The log lists the categories that no table knows.\n\n"
                "To change a preset, give a mapping table with only the rows that differ. The "
                "presets' own tables, to copy, are in {folder}"
            ).format(folder=PRESET_FOLDER),
            tags=tr("poi,function,land use,category,reclassify,osm,baidu,amap,gaode"),
        )

    def form(self) -> list[form.Entry]:
        return [
            form.source(
                "INPUT",
                tr("POIs"),
                form.POINTS,
                form.POLYGONS,
                help=tr("Points or polygons with their raw categories."),
            ),
            form.choice(
                "PRESET",
                tr("Preset"),
                PRESETS,
                _DEFAULTS.preset,
                help=tr("Whose categories the layer has. custom uses the mapping table alone."),
            ),
            form.field(
                "CATEGORY_FIELD",
                tr("Category field"),
                of="INPUT",
                help=tr(
                    "Left empty, the usual fields are read: amenity, shop and other OSM keys, "
                    "other_tags or fclass; for other presets category, type, typecode or tag."
                ),
            ),
            table_entry(
                "MAPPING",
                tr("Mapping table"),
                help=tr(
                    "A layer or a .csv, .txt, .xlsx or .ods file with two columns, category and "
                    "function, such as “amenity=pharmacy, commercial”. It overrides and extends "
                    "the preset. The function “none” leaves a category out."
                ),
            ),
            form.sink(
                "OUTPUT",
                tr("Classified POIs"),
                form.ANY_GEOMETRY,
                help=tr("The input with its functions."),
            ),
            form.sink(
                "UNMATCHED",
                tr("Unmatched categories"),
                form.TABLE,
                by_default=False,
                help=tr("With their counts. Fill in FUNCTION, and it serves as a mapping table."),
            ),
            form.number_output("NUM_CLASSIFIED", tr("POIs with a function")),
            form.number_output("NUM_NO_FUNCTION", tr("POIs known to have no function")),
            form.number_output("NUM_UNMATCHED", tr("POIs with an unmatched category")),
            form.number_output("NUM_NO_CATEGORY", tr("POIs with no category")),
            form.text_output("FUNCTION_FIELD", tr("Field with the function")),
        ]

    def execute(self, job: support.Job) -> dict[str, object]:
        from .outputs.pois import log_pois, write_pois

        job.step(tr("Reading the mapping table"), until=0.01)
        mapping = None
        if job.wants("MAPPING"):
            cells = support.read_cells(job, "MAPPING", most=_MOST_RULES)
            mapping = functions.mapping_from_rows(cells)
        settings = functions.PoiSettings(
            preset=job.choice("PRESET"),
            category_field=job.text("CATEGORY_FIELD") or None,
            mapping=mapping,
        )
        source = support.open_source(job, "INPUT", most=MOST_POIS)
        fields = functions.fields_to_read(source.fields().names(), settings)

        job.step(tr("Reading"), until=0.25)
        rows = support.read_attributes(job, source)
        job.step(tr("Reading the categories"), until=0.5)
        columns = rows.columns(fields, job.progress)

        job.step(tr("Classifying"), until=0.6)
        pois = functions.classify_pois(columns, settings, progress=job.progress)
        log_pois(job, pois, settings)

        job.step(tr("Writing"), until=1.0)
        return {
            "FUNCTION_FIELD": write_pois(job, rows, pois),
            "NUM_CLASSIFIED": pois.counts.total(),
            "NUM_NO_FUNCTION": pois.no_function.total(),
            "NUM_UNMATCHED": pois.unmatched.total(),
            "NUM_NO_CATEGORY": pois.without_category,
        }
