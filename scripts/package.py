"""Builds the zip that QGIS installs, as ``dist/clusterscape-<version>.zip``."""

from __future__ import annotations

import argparse
import io
from collections.abc import Iterator, Mapping
from configparser import ConfigParser
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from .checkout import ROOT

_FILES = ("__init__.py", "plugin.py", "LICENSE")
_FOLDERS = ("algorithms", "core", "resources")
# The QGIS plugin repository asks for these, and only the publisher knows them.
_CONTACTS = ("email", "homepage", "repository", "tracker")


def build_zip(folder: Path, contacts: Mapping[str, str]) -> Path:
    """Write the zip into a folder, with ``contacts`` added to its metadata, and return its path."""
    metadata = ConfigParser(interpolation=None)
    metadata.optionxform = str  # type: ignore[assignment,method-assign]  # keeps the keys' case
    metadata.read(ROOT / "metadata.txt", encoding="utf-8")
    # QGIS reads the file with interpolation on, where a lone % is an error.
    metadata["general"].update({key: value.replace("%", "%%") for key, value in contacts.items()})
    text = io.StringIO()
    metadata.write(text, space_around_delimiters=False)

    contents = {path.relative_to(ROOT).as_posix(): path.read_bytes() for path in shipped_files()}
    contents["metadata.txt"] = text.getvalue().encode()
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / f"clusterscape-{metadata['general']['version']}.zip"
    with ZipFile(path, "w") as archive:
        for name, content in sorted(contents.items()):
            entry = ZipInfo(f"clusterscape/{name}")  # undated, so the same files give the same zip
            entry.external_attr = 0o100644 << 16  # a plain file that everyone may read
            archive.writestr(entry, content, ZIP_DEFLATED)
    return path


def shipped_files() -> Iterator[Path]:
    """Yield the files of the checkout that go into the zip as they are."""
    yield from (ROOT / name for name in _FILES)
    for folder in _FOLDERS:
        for path in (ROOT / folder).rglob("*"):
            litter = path.name.startswith(".") or path.name.endswith((".pyc", "-shm", "-wal"))
            if path.is_file() and not litter:
                yield path


def main() -> None:
    """Build the zip from the command line."""
    parser = argparse.ArgumentParser(description=__doc__)
    for contact in _CONTACTS:
        parser.add_argument(f"--{contact}")
    contacts = {key: value for key, value in vars(parser.parse_args()).items() if value}
    print(build_zip(ROOT / "dist", contacts))


if __name__ == "__main__":
    main()
