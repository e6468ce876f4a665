"""The text of a column, held so that each distinct spelling is interpreted once."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True)
class Cells:
    """Row ``i`` of the column reads ``texts[codes[i]]``, and is on line ``lines[i]``."""

    name: str
    texts: list[str]
    codes: NDArray[np.int32]
    lines: NDArray[np.int32]

    @classmethod
    def of(cls, name: str, cells: Sequence[str], lines: NDArray[np.int32]) -> Cells:
        """Gather raw cells. Padding has no meaning in any of the formats."""
        distinct: dict[str, int] = {}
        code_of = {
            cell: distinct.setdefault(cell.strip(), len(distinct)) for cell in dict.fromkeys(cells)
        }
        codes = np.fromiter(map(code_of.__getitem__, cells), np.int32, len(cells))
        return cls(name, list(distinct), codes, lines)

    def blank(self) -> NDArray[np.bool_]:
        """Tell which rows are empty."""
        return np.array([not text for text in self.texts])[self.codes]

    def place(self, text: str) -> dict[str, object]:
        """Return the values for a message about the first cell with a text."""
        row = np.argmax(self.codes == self.texts.index(text))
        return {"line": int(self.lines[row]), "column": self.name, "value": text[:80]}
