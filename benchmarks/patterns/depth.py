"""The paper's depth experiment."""

from __future__ import annotations

from clusterscape.core.patterns import TrainingSettings
from scripts.model.data import labelled_groups

from ..markdown import table

_DEPTHS = (2, 4, 8, 12, 16, 19, 20)


def depth_experiment() -> str:
    """Train the published preset at each depth, with and without residual connections."""
    groups, rows = labelled_groups(), []
    for depth in _DEPTHS:
        row = [str(depth)]
        for residual in (True, False):
            settings = TrainingSettings(preset="published", depth=depth, residual=residual)
            scores = groups.train(settings).scores.values()
            row.append(" / ".join(f"{100 * score.accuracy:.1f}" for score in scores))
        rows.append(row)
    return (
        "## GResNet's depth\n\n"
        f"{table(['Layers', 'Residual', 'Plain'], rows)}\n\n"
        "Two-class accuracy in percent on train / valid / test, with the published preset."
    )
