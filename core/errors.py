"""The error that bad input raises."""

from __future__ import annotations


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
