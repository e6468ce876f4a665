"""The label and the split of each group."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ...arrays import Ints, run_positions
from ...errors import InputError
from ...wording import listed
from ..members import Members, is_blank
from ..model import irregular_class
from ..settings import MOST_CLASSES

SPLITS = ("train", "valid", "test")
TRAIN, VALID, TEST = range(3)
FEWEST_GROUPS = 5
_SPLIT_NAMES = {
    **dict.fromkeys(["train", "training", "训练", "训练集"], TRAIN),
    **dict.fromkeys(["valid", "val", "validation", "dev", "验证", "验证集"], VALID),
    **dict.fromkeys(["test", "testing", "测试", "测试集"], TEST),
}
_SIX_TWO_TWO = np.array([TRAIN, VALID, TRAIN, TEST, TRAIN])
_MOST_NAMED = 5


@dataclass(frozen=True)
class Examples:
    """One label and split for each group; -1 for a group that takes no part."""

    classes: tuple[str, ...]
    label: Ints
    split: Ints

    def of(self, split: int) -> Ints:
        """Return the groups in a split."""
        return np.flatnonzero(self.split == split)


def examples_of(
    members: Members,
    labels: Sequence[object],
    splits: Sequence[object] | None,
    *,
    two_classes: bool,
    seed: int,
) -> Examples:
    """Check the labels, and split the groups 6:2:2 within each class unless splits are given."""
    names, spelling = _one_for_each_group(members, labels)
    classes = tuple(spelling[name] for name in sorted(spelling))
    place = {name: index for index, name in enumerate(sorted(spelling))}
    label = np.array([place.get(name, -1) for name in names], dtype=np.int64)
    if two_classes and len(classes) > 2:
        classes, label = _regular_or_not(classes, label)
    _check_classes(classes, label)

    if splits is None:
        order = np.lexsort((np.random.default_rng(seed).random(len(label)), label))
        split = np.empty_like(label)
        split[order] = _SIX_TWO_TWO[run_positions(label[order]) % len(_SIX_TWO_TWO)]
    else:
        split = _given_splits(members, splits)
    split[label < 0] = -1
    untrained = set(classes) - {classes[index] for index in label[split == TRAIN]}
    if untrained:
        raise InputError(
            "The train split has no group of: {classes}.",
            classes=listed(sorted(untrained), _MOST_NAMED),
        )
    if not (split == VALID).any():
        raise InputError(
            "No group is in the valid split. Mark some, or leave the split field empty."
        )
    return Examples(classes, label, split)


def _one_for_each_group(
    members: Members, values: Sequence[object]
) -> tuple[list[str], dict[str, str]]:
    """Return each group's value in lower case or '', and one spelling of each value."""
    found: list[set[str]] = [set() for _ in members.keys]
    spelling: dict[str, str] = {}
    for group, value in set(
        zip(members.group.tolist(), (values[row] for row in members.rows), strict=True)
    ):
        if not is_blank(value):
            text = str(
                int(value) if isinstance(value, float) and value.is_integer() else value
            ).strip()
            found[group].add(text.casefold())
            spelling[text.casefold()] = max(text, spelling.get(text.casefold(), text))
    mixed = [
        f"{key} ({', '.join(sorted(names))})"
        for key, names in zip(members.keys, found, strict=True)
        if len(names) > 1
    ]
    if mixed:
        raise InputError(
            "Each group needs one label and one split, but these have several: {groups}.",
            groups=listed(mixed, _MOST_NAMED),
        )
    return [min(names, default="") for names in found], spelling


def _regular_or_not(classes: tuple[str, ...], label: Ints) -> tuple[tuple[str, ...], Ints]:
    irregular = irregular_class(classes)
    if irregular is None:
        raise InputError(
            "The published preset needs two classes, or one named “irregular”, not: {classes}.",
            classes=listed(classes, _MOST_NAMED),
        )
    return ("irregular", "regular"), np.where(label < 0, -1, label != irregular)


def _check_classes(classes: tuple[str, ...], label: Ints) -> None:
    if not 2 <= len(classes) <= MOST_CLASSES:
        raise InputError(
            "Training needs 2 to {most} classes among groups of three or more buildings, and finds "
            "{count}: {classes}. Check the group and label fields.",
            most=MOST_CLASSES,
            count=len(classes),
            classes=listed(classes, _MOST_NAMED) or "–",
        )
    counts = np.bincount(label[label >= 0], minlength=len(classes))
    if rare := [
        f"{name} ({n})" for name, n in zip(classes, counts, strict=True) if n < FEWEST_GROUPS
    ]:
        raise InputError(
            "Each class needs {fewest} groups of three or more buildings. "
            "Label more of: {classes}.",
            fewest=FEWEST_GROUPS,
            classes=listed(rare, _MOST_NAMED),
        )


def _given_splits(members: Members, splits: Sequence[object]) -> Ints:
    names, spelling = _one_for_each_group(members, splits)
    if unknown := sorted(spelling.keys() - _SPLIT_NAMES.keys()):
        raise InputError(
            "A split is train, valid or test, not: {splits}.", splits=listed(unknown, _MOST_NAMED)
        )
    return np.array([_SPLIT_NAMES.get(name, -1) for name in names], dtype=np.int64)
