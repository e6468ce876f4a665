"""What the ways' names, classes and one-way flags say, and which ways are streets."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ...arrays import Bools, Ints
from ...errors import InputError
from .settings import MAJOR_CLASSES, STREET_CLASSES

_OTHER_OSM_CLASSES = (
    *(f"{road}_link" for road in (*MAJOR_CLASSES, "tertiary")),
    *(f"track_grade{grade}" for grade in range(1, 6)),
    *("bridleway", "bus_guideway", "bus_stop", "busway", "construction", "corridor", "cycleway"),
    *("elevator", "escape", "footway", "path", "platform", "proposed", "raceway", "rest_area"),
    *("service", "services", "steps", "track", "trail", "via_ferrata"),
)
_LEAST_OSM_SHARE = 0.8
_ONE_WAY = ("yes", "true", "1", "-1", "f", "t", "ft", "tf")  # Geofabrik's F and T are directions
_CLASSES_LISTED = 8


@dataclass(frozen=True)
class Tag:
    """A text column as codes, which ignore letter case and stray spaces. Code 0 is no value."""

    code: Ints
    texts: NDArray[np.object_]
    """A spelling of each code, in alphabetical order."""

    @classmethod
    def read(cls, values: ArrayLike | None, count: int) -> Tag:
        """Encode a value for each of ``count`` rows; None is a column without values."""
        if values is None:
            return cls(np.zeros(count, dtype=np.int64), np.array([None]))
        column = np.asarray(values, dtype=object)
        if column.shape != (count,):
            raise InputError(
                "Each attribute needs one value for each of {count} rows.", count=count
            )
        raw = column.tolist()
        tidy = {value: _tidy(value) for value in set(raw)}
        spelling = {text.casefold(): text for text in sorted(tidy.values(), reverse=True) if text}
        keys = sorted(spelling)
        number = {key: code for code, key in enumerate(["", *keys])}
        code_of = {value: number[text.casefold()] for value, text in tidy.items()}
        code = np.fromiter(map(code_of.__getitem__, raw), dtype=np.int64, count=count)
        return cls(code, np.array([None, *map(spelling.get, keys)], dtype=object))

    def among(self, texts: Collection[str]) -> Bools:
        """Tell for each row whether its value is one of ``texts``."""
        wanted = {_tidy(text).casefold() for text in texts}
        return np.array([False, *(text.casefold() in wanted for text in self.texts[1:])])[self.code]


@dataclass(frozen=True)
class Tags:
    """The attributes of the input's rows."""

    name: Tag
    road_class: Tag
    direction: Tag

    @property
    def one_way(self) -> Bools:
        """Tell for each row whether it is marked as one-way."""
        return self.direction.among(_ONE_WAY)

    @property
    def is_major(self) -> Bools:
        """Tell for each row whether it is a main road."""
        return self.road_class.among(MAJOR_CLASSES)

    def select(self, classes: Collection[str]) -> Bools:
        """Tell which rows have one of the classes, where the layer has classes to go by."""
        has_class = self.road_class.code > 0
        if not classes or not has_class.any():
            return np.ones(len(has_class), dtype=bool)
        listed, other = self.road_class.among(classes), self.road_class.among(_OTHER_OSM_CLASSES)
        is_osm = (listed | other)[has_class].mean() >= _LEAST_OSM_SHARE
        selected = listed if is_osm or set(classes) != set(STREET_CLASSES) else ~other
        if not selected.any():
            raise InputError(
                "No road has one of the classes to keep. The layer's classes are: {found}. "
                "Add some of them to the list, or empty it to keep every road.",
                found=", ".join(list(self.class_counts(has_class))[:_CLASSES_LISTED]),
            )
        return selected

    def class_counts(self, rows: Bools) -> dict[str, int]:
        """Count some rows by class, commonest first; an empty text stands for no class."""
        found = self.road_class.texts[np.sort(self.road_class.code[rows])]
        return {text or "": count for text, count in Counter(found.tolist()).most_common()}


def _tidy(value: object) -> str:
    if isinstance(value, float):
        value = None if np.isnan(value) else f"{value:.15g}"
    return "" if value is None else " ".join(str(value).split())
