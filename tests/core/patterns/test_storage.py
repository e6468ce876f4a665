from pathlib import Path
from zipfile import ZipFile

import numpy as np
import pytest

from clusterscape.core.errors import InputError
from clusterscape.core.patterns import classify_patterns, load_model, save_model
from clusterscape.core.patterns.storage import BUNDLED
from tests.core.patterns.scenes import SCENES

HERE = Path(__file__).parent


def test_a_saved_model_is_the_same_file(tmp_path):
    save_model(load_model(), tmp_path / "模型")
    with np.load(tmp_path / "模型") as copy, np.load(BUNDLED) as original:
        np.testing.assert_equal(dict(copy), dict(original))


def test_a_model_of_format_1_gives_what_it_always_gave():
    """The fixture uses every feature with random weights, so it also pins their definitions."""
    groups = [polygons for _, polygons in SCENES.values()]
    names = [number for number, group in enumerate(groups) for _ in group]
    model = load_model(HERE / "format_1.npz")
    found = classify_patterns(
        [polygon for group in groups for polygon in group], names, model=model
    )
    assert found.probabilities == pytest.approx(np.loadtxt(HERE / "format_1.txt"), abs=3e-4)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"version": 2}, "newer Clusterscape"),
        ({"format": "other"}, "not a pattern model"),
        ({"weights/dense": np.zeros((3, 2, 2))}, "damaged"),
        ({"building_mean": np.array([np.nan])}, "damaged"),
        ({"classes": np.array([None, None])}, "damaged"),
        ({"depth": 10**9}, "damaged"),
    ],
)
def test_a_wrong_model_is_explained(changes, message, tmp_path):
    with np.load(BUNDLED) as arrays:
        np.savez(tmp_path / "model.npz", **dict(arrays) | changes)
    with pytest.raises(InputError, match=message):
        load_model(tmp_path / "model.npz")


@pytest.mark.parametrize(
    "damage", [lambda b: b[:0], lambda b: b[:5000], lambda b: b[:9000] + bytes(99) + b[9099:]]
)
def test_a_damaged_file_is_explained(damage, tmp_path):
    (tmp_path / "model.npz").write_bytes(damage(BUNDLED.read_bytes()))
    with pytest.raises(InputError, match="damaged"):
        load_model(tmp_path / "model.npz")


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(InputError, match=r"Could not read .*gone\.npz"):
        load_model(tmp_path / "gone.npz")


def test_an_array_with_a_broken_header(tmp_path):
    with ZipFile(BUNDLED) as whole, ZipFile(tmp_path / "broken.npz", "w") as broken:
        for name in whole.namelist():
            broken.writestr(name, whole.read(name).replace(b"}", b"(", 1))
    with pytest.raises(InputError, match="is damaged"):
        load_model(tmp_path / "broken.npz")
