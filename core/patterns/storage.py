"""The model file: a versioned .npz of plain arrays, with no pickle."""

from __future__ import annotations

import io
import zlib
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from tokenize import TokenError
from typing import Any
from zipfile import BadZipFile, ZipFile

import numpy as np
import shapely

from ..errors import InputError
from .features.graphs import describe
from .inputs import Scaling
from .model import PatternModel
from .network import Architecture
from .settings import MOST_LAYERS

FORMAT, VERSION = "clusterscape-patterns", 1
BUNDLED = Path(__file__).resolve().parents[2] / "resources" / "weights" / "patterns.npz"
_MOST_BYTES = 200_000_000
_DAMAGE = (
    BadZipFile,
    EOFError,
    IndexError,
    KeyError,
    NotImplementedError,
    RuntimeError,
    SyntaxError,
    TokenError,  # numpy parses an array's header as Python
    TypeError,
    ValueError,
    MemoryError,
    zlib.error,
)


def save_model(model: PatternModel, path: str | Path) -> None:
    """Write a model. The same model gives the same bytes."""
    arrays: dict[str, Any] = {
        "format": FORMAT,
        "version": VERSION,
        "classes": np.array(model.classes, dtype=str),
        "temperature": model.temperature,
        **vars(model.architecture),
    }
    for level, scaling in (("building", model.building_scaling), ("group", model.group_scaling)):
        arrays[f"{level}_features"] = np.array(scaling.names, dtype=str)
        arrays[f"{level}_mean"], arrays[f"{level}_deviation"] = scaling.mean, scaling.deviation
    for name in model.networks[0]:
        arrays[f"weights/{name}"] = np.stack([network[name] for network in model.networks])
    content = io.BytesIO()  # numpy would add .npz to a path that lacks it
    np.savez_compressed(content, **arrays)
    try:
        Path(path).write_bytes(content.getvalue())
    except OSError as error:
        raise InputError("Could not write “{output}”: {cause}", output=path, cause=error) from error


def load_model(path: str | Path | None = None) -> PatternModel:
    """Read a model file, or the bundled model."""
    path = Path(path or BUNDLED)
    try:
        with ZipFile(path) as archive:
            if sum(entry.file_size for entry in archive.infolist()) > _MOST_BYTES:
                raise ValueError("too large")
        with np.load(path, allow_pickle=False) as arrays:
            return _model(arrays, path)
    except InputError:
        raise
    except OSError as error:
        raise InputError("Could not read “{path}”: {cause}", path=path, cause=error) from error
    except _DAMAGE as error:
        raise InputError(
            "“{path}” is not a pattern model, or is damaged. Choose a .npz file written by “Train "
            "pattern model”, or leave the model empty for the bundled one.",
            path=path,
        ) from error


def _model(arrays: Mapping[str, Any], path: Path) -> PatternModel:
    if str(arrays["format"]) != FORMAT:
        raise ValueError("another format")
    newer = InputError(
        "“{path}” comes from a newer Clusterscape. Update the plugin to use it.", path=path
    )
    if int(arrays["version"]) > VERSION:
        raise newer
    buildings, groups = _scaling(arrays, "building"), _scaling(arrays, "group")
    if (
        not {*buildings.names} <= _known_features()[0]
        or not {*groups.names} <= _known_features()[1]
    ):
        raise newer

    classes, temperature = tuple(map(str, arrays["classes"])), float(arrays["temperature"])
    architecture = Architecture(
        int(arrays["depth"]), int(arrays["width"]), bool(arrays["residual"])
    )
    if not (0 < architecture.depth <= MOST_LAYERS and temperature > 0 and len(set(classes)) > 1):
        raise ValueError("impossible settings")
    shapes = architecture.shapes(len(buildings.names), len(groups.names), len(classes))
    count = len(arrays["weights/output"])
    stacks = {
        name: _checked(arrays[f"weights/{name}"], (count, *shape)) for name, shape in shapes.items()
    }
    if not count or any((stacks[f"variance_{n}"] < 0).any() for n in range(architecture.depth)):
        raise ValueError("impossible weights")
    networks = tuple(
        {name: stack[index] for name, stack in stacks.items()} for index in range(count)
    )
    return PatternModel(classes, architecture, buildings, groups, networks, temperature)


def _scaling(arrays: Mapping[str, Any], level: str) -> Scaling:
    names = tuple(map(str, arrays[f"{level}_features"]))
    mean, deviation = (
        _checked(arrays[f"{level}_{part}"], (len(names),)) for part in ("mean", "deviation")
    )
    if (deviation <= 0).any():
        raise ValueError("impossible scaling")
    return Scaling(names, mean, deviation)


def _checked(array: np.ndarray, shape: tuple[int, ...]) -> np.ndarray:
    if array.shape != shape or array.dtype.kind != "f" or not np.isfinite(array).all():
        raise ValueError("a wrong array")
    return array


@cache
def _known_features() -> tuple[set[str], set[str]]:
    row = describe(shapely.box([0, 2], 0, [1, 3], 1), np.zeros(2, dtype=int))
    return set(row.buildings), set(row.groups)
