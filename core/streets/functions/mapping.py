"""A table from categories to functions, and the lookup in it."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from ...errors import InputError
from .spelling import alternatives, folded, folded_names, narrow_to_broad, split_key

FUNCTIONS = (
    "residential",
    "commercial",
    "administrative",
    "public_service",
    "medical",
    "education",
)
_NO_FUNCTION = ("", *folded_names("none no_function null - — 无 无功能"))
_ANY_VALUE = "*"


class Rule(NamedTuple):
    """A row of a table. The function None says that the category is known to have none."""

    category: str
    function: str | None
    number: int = 0


class Tag(NamedTuple):
    """One thing that a POI says about itself."""

    key: str
    """The folded name of the OSM key, or of the field."""
    value: str
    """Folded."""
    label: str
    """What a user would type in a table to match it."""
    is_category: bool = False
    """Whether it comes from a field of categories, whose name says nothing of their kind."""


class FunctionMapping:
    """Rules of (category, function). ``heading`` is the title of the categories' column.

    >>> FunctionMapping([("cafe", "Food"), ("bar", "food"), ("bench", "none")]).functions
    ['Food']
    """

    def __init__(
        self, rules: Iterable[Rule | tuple[str, str | None]], *, heading: str = ""
    ) -> None:
        self.heading = heading
        self.rules: list[Rule] = []
        self._by_name: dict[tuple[str, str], Rule] = {}
        spellings: dict[str, str | None] = dict.fromkeys(_NO_FUNCTION)
        spellings |= {folded(name): name for name in FUNCTIONS}
        for position, given in enumerate(rules, 1):
            typed = " ".join((given[1] or "").split())
            number = given.number if isinstance(given, Rule) else position
            self._add(Rule(given[0], spellings.setdefault(folded(typed), typed), number))
        self._by_last_level = self._unambiguous_last_levels()

    @property
    def functions(self) -> list[str]:
        """The functions that the rules give, sorted."""
        return sorted({rule.function for rule in self.rules if rule.function})

    @property
    def keys(self) -> list[str]:
        """The folded keys of the ``key=value`` rules, in the table's order."""
        return list(dict.fromkeys(key for key, _ in self._by_name if key))

    def find(self, tag: Tag) -> Rule | None:
        """Return the most specific rule for a tag, if there is one."""
        categories = alternatives(tag.value)
        if tag.is_category:
            names = [name for category in categories for name in narrow_to_broad(category)]
        else:  # In an OSM tag, a semicolon parts values of equal rank.
            names = [*categories, *alternatives(tag.value.replace(";", "|"))]
        entries = [(key, name) for name in names for key in (tag.key, "")]
        for entry in [*entries, (tag.key, _ANY_VALUE)] if tag.key else entries:
            if rule := self._by_name.get(entry):
                return rule
        return self._by_last_level.get(tag.value) if tag.is_category else None

    def _add(self, rule: Rule) -> None:
        key, value = split_key(rule.category)
        is_new = False
        for category in alternatives(value):
            earlier = self._by_name.setdefault((key, category), rule)
            is_new |= earlier is rule
            if earlier.function != rule.function:
                raise InputError(
                    "Rows {first} and {second} of the mapping table contradict each other: "
                    "“{category}” is both “{one}” and “{other}”. Keep one of them, and see "
                    "that the categories are in the first column.",
                    first=earlier.number,
                    second=rule.number,
                    category=rule.category,
                    one=earlier.function or "none",
                    other=rule.function or "none",
                )
        if is_new:
            self.rules.append(rule)

    def _unambiguous_last_levels(self) -> dict[str, Rule]:
        """Index the rules for layers that hold only ``cafe`` of ``amenity=cafe``, or level 2."""
        sharing: dict[str, list[Rule]] = {}
        for (_, category), rule in self._by_name.items():
            sharing.setdefault(category.rpartition(";")[2], []).append(rule)
        return {
            name: rules[0]
            for name, rules in sharing.items()
            if len({rule.function for rule in rules}) == 1
        }
