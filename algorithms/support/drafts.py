"""Files are written beside their destination, and take its place only when they are whole."""

from __future__ import annotations

import shutil
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from qgis.core import QgsVectorFileWriter

from ...core.errors import InputError


@contextmanager
def draft_of(path: Path, label: str) -> Iterator[Path]:
    """Yield a path to write instead. If the block raises, an earlier file stays as it was."""
    with draft_folder(path, label) as folder:
        yield folder / path.name
        # An earlier file's index, journal, overviews or statistics would be applied to the new one.
        if path.suffix.lower() == ".shp":
            QgsVectorFileWriter.deleteShapeFile(str(path))
        for ending in ("-wal", "-shm", ".ovr", ".aux.xml"):
            Path(f"{path}{ending}").unlink(missing_ok=True)
        for part in sorted(folder.iterdir()):
            part.replace(path.with_name(part.name))


@contextmanager
def draft_folder(path: Path, label: str) -> Iterator[Path]:
    """Yield a hidden folder beside a destination, and explain any failure to write there."""
    # Not tempfile: on Windows it tries names without end in a folder that it may not write to.
    folder = path.with_name(f".{uuid.uuid4().hex[:12]}")
    try:
        if path.exists():
            path.open("r+b").close()  # fails for a folder, and a read-only or locked file
        folder.mkdir()
        yield folder
    except OSError as error:
        raise InputError(
            "Could not write “{output}” to {path}: {cause}. Choose another destination, or close "
            "the program that has it open.",
            output=label,
            path=path,
            cause=error.strerror,
        ) from error
    finally:
        shutil.rmtree(folder, ignore_errors=True)
