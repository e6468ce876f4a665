"""The entry function of POI classification."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...arrays import Ints
from ...errors import InputError
from ...work import Progress, Work, blocks
from .mapping import FunctionMapping, Rule, Tag
from .mapping_table import preset_mapping
from .names import OSM_FALLBACK_KEYS
from .result import PoiFunctions
from .settings import PoiSettings
from .sources import Sources, find_sources

Columns = Mapping[str, Sequence[Any] | NDArray[Any]]

_BLOCK = 10_000  # rows between two chances to cancel
_EXAMPLES = 5


class _Verdict(NamedTuple):
    label: str = ""
    """The category that decided, or that nothing knows. Empty where the POI has none."""
    rule: Rule | None = None
    table: FunctionMapping | None = None


def classify_pois(
    columns: Columns, settings: PoiSettings | None = None, *, progress: Progress | None = None
) -> PoiFunctions:
    """Give each POI a function. ``columns`` holds the values of each field, None where missing.

    >>> pois = classify_pois({"amenity": ["cafe", "school", "bench", "spaceport", None]})
    >>> pois.function.tolist()
    ['commercial', 'education', None, None, None]
    >>> pois.unmatched
    Counter({'amenity=spaceport': 1})
    >>> classify_pois({"amenity": []}).counts
    Counter()
    """
    settings = settings or PoiSettings()
    sources = find_sources(list(columns), settings)
    tables = [settings.mapping] if settings.mapping else []
    if settings.preset != "custom":
        tables.append(preset_mapping(settings.preset))

    work = Work(progress=progress)
    distinct, kind = _distinct_rows(columns, sources, work.part(0, 0.6))
    verdicts: list[_Verdict] = []
    plain = len(sources.plain_fields)
    for block in blocks(len(distinct), _BLOCK):
        tags = (sources.tags_of(row[:plain], chain(*row[plain:])) for row in distinct[block])
        verdicts.extend(_decide(each, tables) for each in tags)
        work.part(0.6, 1).report(block.stop / max(len(distinct), 1))

    pois = _summarise(verdicts, kind, sources, settings.mapping)
    if len(kind) and not pois.counts and not pois.no_function:
        raise _nothing_matched(pois, settings)
    return pois


def _distinct_rows(
    columns: Columns, sources: Sources, work: Work
) -> tuple[list[tuple[Any, ...]], Ints]:
    """Return the distinct rows, and which of them each row is."""
    lengths = {len(columns[field]) for field in sources.fields}
    if len(lengths) > 1:
        raise InputError("The fields differ in length. Give each one value for each POI.")
    kind = np.empty(lengths.pop(), dtype=np.int64)
    seen: dict[tuple[Any, ...], int] = {}
    for block in blocks(len(kind), _BLOCK):
        # As text, since a list cannot be a key, and NaN differs from itself.
        plain = (
            [None if value is None else str(value) for value in columns[field][block]]
            for field in sources.plain_fields
        )
        listed = (map(sources.listed_pairs, columns[field][block]) for field in sources.tag_lists)
        kind[block] = [seen.setdefault(row, len(seen)) for row in zip(*plain, *listed, strict=True)]
        work.report(block.stop / max(len(kind), 1))
    return list(seen), kind


def _decide(tags: Sequence[Tag], tables: Sequence[FunctionMapping]) -> _Verdict:
    """Go by the POI's use, and only where that is unknown by its building or plot."""
    uses = [tag for tag in tags if tag.key not in OSM_FALLBACK_KEYS]
    if verdict := _first_match(uses, tables):
        return verdict
    verdict = _first_match([tag for tag in tags if tag.key in OSM_FALLBACK_KEYS], tables)
    # "building=yes" must not hide an unknown use from the report.
    if verdict and verdict.rule and (verdict.rule.function or not uses):
        return verdict
    return _Verdict((uses or tags)[0].label) if tags else _Verdict()


def _first_match(tags: Sequence[Tag], tables: Sequence[FunctionMapping]) -> _Verdict | None:
    """Ask each table in turn. Among OSM's tags, one with a function beats one that has none."""
    for table in tables:
        if found := [(tag, rule) for tag in tags if (rule := table.find(tag))]:
            decisive = ((tag, rule) for tag, rule in found if tag.is_category or rule.function)
            tag, rule = next(decisive, found[0])
            return _Verdict(tag.label, rule, table)
    return None


def _summarise(
    verdicts: Sequence[_Verdict], kind: Ints, sources: Sources, own: FunctionMapping | None
) -> PoiFunctions:
    counts: Counter[str] = Counter()
    no_function: Counter[str] = Counter()
    unmatched: Counter[str] = Counter()
    for (label, rule, _), count in zip(verdicts, np.bincount(kind).tolist(), strict=True):
        if rule and rule.function:
            counts[rule.function] += count
        else:
            (no_function if rule else unmatched)[label] += count
    without_category = unmatched.pop("", 0)
    functions = np.array([rule.function if rule else None for _, rule, _ in verdicts], dtype=object)
    used = {rule for _, rule, table in verdicts if table is own}
    used_rules = [rule for rule in own.rules if rule in used] if own else []
    return PoiFunctions(
        functions[kind],
        counts,
        no_function,
        unmatched,
        without_category,
        sources.fields,
        used_rules,
    )


def _nothing_matched(pois: PoiFunctions, settings: PoiSettings) -> InputError:
    fields = ", ".join(pois.fields)
    if not pois.unmatched:
        return InputError(
            "No POI has a category in these fields: {fields}. Choose the field that holds the "
            "categories, and the preset that fits the layer.",
            fields=fields,
        )
    values = ", ".join(value for value, _ in pois.unmatched.most_common(_EXAMPLES))
    if settings.preset == "custom" and settings.mapping:
        return InputError(
            "The mapping table matches no POI. The layer has values such as “{values}” in "
            "{fields}, and the table has categories such as “{categories}”. Choose the right "
            "category field, and put the categories in the table's first column.",
            values=values,
            fields=fields,
            categories=", ".join(rule.category for rule in settings.mapping.rules[:_EXAMPLES]),
        )
    return InputError(
        "The preset “{preset}” matches no POI. The layer has values such as “{values}” in "
        "{fields}. Choose the preset of the data's provider or the right category field, or give "
        "a mapping table.",
        preset=settings.preset,
        values=values,
        fields=fields,
    )
