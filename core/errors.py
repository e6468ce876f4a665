"""The error that bad input raises, and the checks that settings share."""

from __future__ import annotations

from collections.abc import Sequence


class InputError(ValueError):
    """Input that cannot be used. The message gives the cause and the remedy.

    The template and its values stay apart, so that a front end can translate the one, and can
    replace the value ``row``, a position in the input, by its own name for that feature.
    """

    def __init__(self, template: str, /, **values: object) -> None:
        super().__init__(template)
        self.template = template
        self.values = values

    def __str__(self) -> str:
        return self.template.format(**self.values)


def check_range(name: str, value: float, least: float, most: float) -> None:
    """Refuse a setting that lies outside its range, or is NaN."""
    if not least <= value <= most:
        raise InputError(
            "{name} is {value}. Choose a value from {least} to {most}.",
            name=name,
            value=value,
            least=least,
            most=most,
        )


def check_choice(name: str, value: str, options: Sequence[str]) -> None:
    """Refuse a setting that is none of its options."""
    if value not in options:
        raise InputError(
            "{name} is “{value}”. Choose one of: {options}.",
            name=name,
            value=value,
            options=", ".join(options),
        )
