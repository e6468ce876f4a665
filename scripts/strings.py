"""Tidies the Chinese catalogue, and lists the strings that it lacks, as JSON to fill in.

Run ``python -m scripts.strings``, add the entries anywhere in the catalogue, and run it again.
"""

from __future__ import annotations

import ast
import json
import sys
from collections.abc import Iterator
from pathlib import Path

from .checkout import ROOT

CATALOGUE = ROOT / "resources" / "translations" / "zh_CN.json"
_TAKERS = ("tr", "InputError")


def first_arguments() -> Iterator[tuple[str, ast.expr]]:
    """Yield the file and the text argument of each call that shows a string to the user."""
    for folder in ("algorithms", "core"):
        for path in sorted((ROOT / folder).rglob("*.py")):
            texts = [
                node.args[0]
                for node in ast.walk(ast.parse(path.read_bytes()))
                if isinstance(node, ast.Call) and getattr(node.func, "id", "") in _TAKERS
            ]
            # The walk goes level by level, which would part a label from its help.
            for text in sorted(texts, key=lambda text: (text.lineno, text.col_offset)):
                yield path.relative_to(ROOT).as_posix(), text


def source_strings() -> list[str]:
    """Return each translatable string once, in the order of the source."""
    texts = (text.value for _, text in first_arguments() if isinstance(text, ast.Constant))
    return list(dict.fromkeys(map(str, texts)))


def tidy(catalogue: Path) -> list[str]:
    """Put a catalogue in source order, drop its unused entries, and return what it lacks."""
    known, texts = json.loads(catalogue.read_bytes()), source_strings()
    catalogue.write_bytes(_as_json({text: known[text] for text in texts if text in known}))
    return [text for text in texts if text not in known]


def _as_json(entries: dict[str, str]) -> bytes:
    return f"{json.dumps(entries, ensure_ascii=False, indent=1)}\n".encode()


if __name__ == "__main__":
    # As bytes, because a console's own encoding may lack φ or the quotation marks.
    sys.stdout.buffer.write(_as_json(dict.fromkeys(tidy(CATALOGUE), "")))
