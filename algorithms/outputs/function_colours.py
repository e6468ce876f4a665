"""The colour and the legend label of each urban function, the same on every map and chart."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import cycle

from ..support import renderers, tr

# The customary hues of land-use plans, dark enough for a thin line on white. The green leans to
# blue, so that colour-blind readers can tell it from the red.
_FIXED = {
    "residential": "#f2c318",
    "commercial": "#e03131",
    "administrative": "#8e44c9",
    "public_service": "#12b5a0",
    "medical": "#f78cc6",
    "education": "#2b6fd6",
}


def function_colours(functions: Iterable[str]) -> dict[str, str]:
    """Return a colour for each function. A user's own classes take those that are left."""
    names = sorted(functions)
    fixed = {name: _FIXED[name] for name in names if name in _FIXED}
    spare = cycle(renderers.PALETTE[6:7] + renderers.PALETTE[8:] if fixed else renderers.PALETTE)
    return {name: fixed.get(name) or next(spare) for name in names}


def function_label(function: str) -> str:
    """Return a preset function's name in the user's language, and any other as it is."""
    labels = {
        "residential": tr("Residential"),
        "commercial": tr("Commercial"),
        "administrative": tr("Administrative"),
        "public_service": tr("Public service"),
        "medical": tr("Medical"),
        "education": tr("Education"),
    }
    return labels.get(function, function)
