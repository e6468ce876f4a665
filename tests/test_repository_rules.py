"""The zip against the rules of the QGIS plugin repository. `make lint` adds Bandit's."""

import re
from configparser import ConfigParser
from pathlib import PurePosixPath
from zipfile import ZipFile

import pytest

from scripts.package import build_zip

CONTACTS = {
    "email": "publisher@example.org",
    **{key: f"https://example.org/{key}" for key in ("homepage", "repository", "tracker")},
}
REQUIRED = ("name", "qgisMinimumVersion", "description", "about", "version", "author", *CONTACTS)
CODE_AND_DATA = {".py", ".txt", ".md", ".csv", ".json", ".svg", ".model3", ".ts", ".qm"}
SAMPLES_AND_WEIGHTS = {".gpkg", ".nc", ".npz"}


@pytest.fixture(scope="module")
def archive(tmp_path_factory):
    with ZipFile(build_zip(tmp_path_factory.mktemp("zip"), CONTACTS)) as opened:
        yield opened


def test_the_metadata_is_complete(archive):
    metadata = ConfigParser()
    metadata.read_string(archive.read("clusterscape/metadata.txt").decode())
    general = metadata["general"]
    assert [key for key in REQUIRED if not general.get(key)] == []
    assert re.fullmatch(r"\d+\.\d+\.\d+", general["version"])
    assert not re.search(r"<\w", general["description"] + general["about"]), "HTML is refused"


def test_the_licence_is_the_gpl(archive):
    assert b"GNU GENERAL PUBLIC LICENSE" in archive.read("clusterscape/LICENSE")


def test_no_file_is_compiled_hidden_executable_or_installs_packages(archive):
    paths = [PurePosixPath(name) for name in archive.namelist()]
    known = CODE_AND_DATA | SAMPLES_AND_WEIGHTS
    assert [path.name for path in paths if path.suffix not in known] == ["LICENSE"]
    assert [path for path in paths if any(part.startswith(".") for part in path.parts)] == []
    assert [path for path in paths if path.name == "requirements.txt"] == []
    assert [each.filename for each in archive.infolist() if each.external_attr >> 16 & 0o111] == []
