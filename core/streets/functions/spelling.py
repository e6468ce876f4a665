"""One spelling for each category, however it was typed or a spreadsheet changed it."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator

_UNSEEN = re.compile(r"[\s_\x00\u200b-\u200f\u2060\ufeff]")
_QUOTES = "'\"“”‘’"
_WHOLE_NUMBER = re.compile(r"([0-9]+)(?:[.,]0+)?")
_AMAP_CODE = re.compile(r"[0-9]{6}")


def folded(text: str) -> str:
    """Return text without case, spaces, underscores, outer quotes or full-width forms.

    >>> folded(" Fast_Food "), folded("金融；ＡＴＭ")
    ('fastfood', '金融;atm')
    """
    return _UNSEEN.sub("", unicodedata.normalize("NFKC", text)).casefold().strip(_QUOTES)


def folded_names(names: str) -> tuple[str, ...]:
    """Return the folded words of a list that is parted by spaces."""
    return tuple(map(folded, names.split()))


def split_key(text: str) -> tuple[str, str]:
    """Return the folded key and value of ``key=value``. Any other text has an empty key."""
    key, _, value = folded(text).rpartition("=")
    return key.strip(_QUOTES), value.strip(_QUOTES)


def alternatives(value: str) -> list[str]:
    """Return the categories that ``|`` parts in a folded value.

    Codes are pairs of digits, so one of odd length has lost its leading zero.

    >>> alternatives("50100.0|美食;中餐厅;")
    ['050100', '美食;中餐厅']
    """
    found = []
    for part in value.split("|"):
        if number := _WHOLE_NUMBER.fullmatch(part):
            found.append("0" * (len(number[1]) % 2) + number[1])
        elif path := ";".join(filter(None, part.split(";"))):
            found.append(path)
    return found


def narrow_to_broad(category: str) -> Iterator[str]:
    """Yield the names under which a table can list a category, the most specific first.

    >>> list(narrow_to_broad("a;b;c"))
    ['a;b;c', 'b;c', 'c', 'a;b', 'b', 'a']
    >>> list(narrow_to_broad("050102"))
    ['050102', '050100', '0501', '050000', '05']
    """
    if _AMAP_CODE.fullmatch(category):
        yield category
        for digits in (4, 2):
            yield from (category[:digits].ljust(6, "0"), category[:digits])
        return
    levels = category.split(";")
    for end in range(len(levels), 0, -1):
        yield from (";".join(levels[start:end]) for start in range(end))
