"""Columns of a table, as oceanographers keep them, turned into samples."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence

import numpy as np

from ..arrays import Floats
from ..errors import InputError

_MISSING_CODES = (-999, -999.9, -999.99, -999.999, -9999, -99999)
_DECIMAL_COMMA = re.compile(r"\s*[-+]?\d*,\d+([eE][-+]?\d+)?\s*")
_THOUSANDS = re.compile(r"\s*[-+]?[1-9]\d{0,2},\d{3}\s*")


def samples_of(columns: Mapping[str, Sequence[object]]) -> Floats:
    """Return a (rows, variables) array. NULL, −999 and words, such as a row of units, give NaN.

    >>> samples_of({"t": ["DEG C", " 16.5", "14,25", None, "-999.0"]}).ravel().tolist()
    [nan, 16.5, 14.25, nan, nan]
    """
    if not columns:
        raise InputError("Choose at least one variable.")
    samples = np.array([_numbers(name, values) for name, values in columns.items()]).T
    samples[np.isclose(samples[..., None], _MISSING_CODES, rtol=1e-7).any(axis=-1)] = np.nan
    return samples


def _numbers(name: str, values: Sequence[object]) -> Floats:
    numbers = np.array([_number(value) for value in values], dtype=float)
    unread = {row: values[row] for row in np.flatnonzero(np.isnan(numbers)).tolist()}
    commas = {
        row: text
        for row, text in unread.items()
        if isinstance(text, str) and _DECIMAL_COMMA.fullmatch(text)
    }
    if commas and all(_THOUSANDS.fullmatch(text) for text in commas.values()):
        raise InputError(
            "In “{name}”, “{text}” could have a decimal comma or a thousands separator. Save the "
            "table with decimal points and no separators.",
            name=name,
            text=next(iter(commas.values())).strip(),
        )
    for row, text in commas.items():
        numbers[row] = float(text.replace(",", "."))
    if len(numbers) and np.isnan(numbers).all():
        raise InputError("“{name}” holds no numbers. Choose another field.", name=name)
    return numbers


def _number(value: object) -> float:
    try:
        return float(value.replace("−", "-") if isinstance(value, str) else value)  # type: ignore[arg-type]
    except (TypeError, ValueError):
        return np.nan
