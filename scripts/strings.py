"""Lists the strings that lack a Chinese translation, as JSON to fill in."""

from __future__ import annotations

import ast
import json
from collections.abc import Iterator

from .checkout import ROOT

CATALOGUE = ROOT / "resources" / "translations" / "zh_CN.json"
_TAKERS = ("tr", "InputError")


def first_arguments() -> Iterator[tuple[str, ast.expr]]:
    """Yield the file and the text argument of each call that shows a string to the user."""
    for folder in ("algorithms", "core"):
        for path in sorted((ROOT / folder).rglob("*.py")):
            for node in ast.walk(ast.parse(path.read_bytes())):
                if isinstance(node, ast.Call) and getattr(node.func, "id", "") in _TAKERS:
                    yield path.relative_to(ROOT).as_posix(), node.args[0]


def source_strings() -> list[str]:
    """Return each translatable string once, in the order of the source."""
    texts = (text.value for _, text in first_arguments() if isinstance(text, ast.Constant))
    return list(dict.fromkeys(map(str, texts)))


if __name__ == "__main__":
    known = json.loads(CATALOGUE.read_bytes())
    missing = {text: "" for text in source_strings() if text not in known}
    print(json.dumps(missing, ensure_ascii=False, indent=1))
