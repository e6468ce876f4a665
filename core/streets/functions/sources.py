"""Which fields hold the categories, and the tags that a row of them gives."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

from ...errors import InputError
from . import names
from .mapping import Tag
from .settings import PoiSettings
from .spelling import folded, split_key

Pairs = tuple[tuple[str, str], ...]

_OSM_KEYS = names.OSM_USE_KEYS + names.OSM_FALLBACK_KEYS
# GDAL writes "key"=>"value", or JSON.
_PAIR = re.compile(r'"((?:[^"\\]|\\.)*)"\s*(?:=>|:)\s*"((?:[^"\\]|\\.)*)"')
# Amap writes [] for a missing value, and pandas nan.
_EMPTY = ("", "[]", "nan", "null")
_folded_key = lru_cache(maxsize=4096)(folded)


@dataclass(frozen=True)
class Sources:
    """The fields to read, by their names in the layer."""

    categories: list[str]
    levels: list[str]
    """Together these hold one category."""
    tags: list[str]
    """Each is named after its key."""
    tag_lists: list[str]
    keys: list[str]
    """The folded keys that count, the strongest first."""

    @property
    def plain_fields(self) -> list[str]:
        """The fields that hold one value each."""
        return list(dict.fromkeys(self.categories + self.levels + self.tags))

    @property
    def fields(self) -> list[str]:
        """All fields to read."""
        return self.plain_fields + self.tag_lists

    def listed_pairs(self, tag_list: object) -> Pairs:
        """Return the tags that count in a list such as ``other_tags``."""
        pairs = tag_list.items() if isinstance(tag_list, Mapping) else _PAIR.findall(str(tag_list))
        return tuple((key, str(value)) for key, value in pairs if _folded_key(key) in self.keys)

    def tags_of(self, values: Sequence[object], listed: Iterable[tuple[str, str]]) -> list[Tag]:
        """Return a row's tags, the strongest first, from its `plain_fields` and listed pairs."""
        texts = dict(zip(self.plain_fields, map(_text, values), strict=True))
        path = ";".join(filter(None, (texts[field] for field in self.levels)))
        categories = [("", path), *((field, texts[field]) for field in self.categories)]
        categories.sort(key=lambda pair: -folded(pair[1]).count(";"))  # the most detailed first
        pairs = [*((field, texts[field]) for field in self.tags), *listed]
        keyed = [
            Tag(_folded_key(key), folded(text), f"{key}={text}")
            for key, text in pairs
            if text and folded(text) not in {"", "no"}
        ]
        keyed.sort(key=lambda tag: self.keys.index(tag.key))
        return [*(_category_tag(field, text) for field, text in categories if text), *keyed]


def fields_to_read(fields: Iterable[str], settings: PoiSettings) -> list[str]:
    """Return those of a layer's fields that `classify_pois` would use."""
    return find_sources(list(fields), settings).fields


def find_sources(fields: Sequence[str], settings: PoiSettings) -> Sources:
    """Choose the fields: the user's or the usual ones, and any that the user's table names."""
    spelled = [folded(field) for field in fields]

    def among(wanted: Sequence[str]) -> list[str]:
        return [fields[at] for at in names.positions(spelled, wanted)]

    keys = settings.mapping.keys if settings.mapping else []
    levels: list[str] = []
    if settings.category_field:
        categories = [_chosen(settings.category_field, fields)]
        if folded(categories[0]) in _OSM_KEYS:
            keys, categories = [folded(categories[0]), *keys], []
        elif folded(categories[0]) in names.TAG_LISTS and settings.preset == "osm":
            return Sources([], [], [], categories, [*keys, *_OSM_KEYS])
    else:
        if settings.preset == "osm":
            has_tags = among(_OSM_KEYS + names.TAG_LISTS)
            # Beside OSM's own tags, a field such as "type" tells nodes from ways.
            categories = among(["fclass"]) or ([] if has_tags else among(names.CATEGORIES))
        else:
            heading = folded(settings.mapping.heading) if settings.mapping else ""
            categories = among([heading, *names.CATEGORIES])
            levels = [fields[at] for at in names.level_positions(spelled)]
        if settings.preset == "osm" or (settings.preset == "custom" and not categories + levels):
            keys = [*(key for key in keys if key not in _OSM_KEYS), *_OSM_KEYS]

    tag_lists = [field for field in among(names.TAG_LISTS) if keys and field not in categories]
    tags = [field for field in among(keys) if field not in categories + tag_lists]
    sources = Sources(categories, levels, tags, tag_lists, keys)
    if not sources.fields:
        raise InputError(
            "No field has a name that the preset “{preset}” looks for. Choose the category field, "
            "or the preset that fits the layer. Its fields are: {fields}.",
            preset=settings.preset,
            fields=", ".join(fields),
        )
    return sources


def _chosen(name: str, fields: Sequence[str]) -> str:
    alike = [field for field in fields if folded(field) == folded(name)]
    if not alike:
        raise InputError(
            "The layer has no field “{field}”. Its fields are: {fields}.",
            field=name,
            fields=", ".join(fields),
        )
    return name if name in alike else alike[0]


def _category_tag(field: str, text: str) -> Tag:
    key, value = split_key(text)
    return Tag(key or _folded_key(field), value, text, is_category=not key)


def _text(value: object) -> str:
    text = "" if value is None else str(value).strip()
    return "" if text.casefold() in _EMPTY else text
