"""The report of a training run."""

from __future__ import annotations

from matplotlib.figure import Figure

from ...core.patterns import Training
from .. import support
from ..outputs.patterns import split_label
from ..support import renderers, tr


def training_report(training: Training) -> support.Report:
    """Build the report."""
    model, report = training.model, support.Report(tr("Pattern model"))
    summary = tr(
        "Networks: {networks}. Layers: {depth}. Features: {features}. Trained on: {device}. "
        "Probabilities are calibrated on the validation split, at a temperature of {temperature}."
    )
    report.paragraph(
        summary.format(
            networks=len(model.networks),
            depth=model.architecture.depth,
            features=len(model.building_scaling.names) + len(model.group_scaling.names),
            device=training.device,
            temperature=model.temperature,
        )
    )
    report.table(
        [tr("Split"), tr("Groups"), tr("Accuracy"), tr("Balanced accuracy")],
        (
            (
                split_label(split),
                score.confusion.sum(),
                f"{score.accuracy:.1%}",
                f"{score.balanced_accuracy:.1%}",
            )
            for split, score in training.scores.items()
        ),
    )
    report.heading(tr("Learning curves"))
    report.figure(
        _curves(training), tr("A network keeps the epoch with the least validation loss.")
    )
    for split, score in reversed(training.scores.items()):
        report.heading(tr("Confusion matrix: {split}").format(split=split_label(split)))
        rows = zip(model.classes, score.confusion.tolist(), strict=True)
        report.table(
            [tr("True ↓ predicted →"), *model.classes], ([name, *row] for name, row in rows)
        )
    return report


def _curves(training: Training) -> Figure:
    figure = Figure(figsize=(8, 3.5), layout="constrained")
    measures = {"loss": tr("Loss"), "accuracy": tr("Accuracy")}
    for axes, (measure, title) in zip(figure.subplots(1, 2), measures.items(), strict=True):
        for curve in training.curves:
            for split, colour in zip(("train", "valid"), renderers.PALETTE, strict=False):
                values = [getattr(epoch, f"{split}_{measure}") for epoch in curve]
                label = split_label(split)
                axes.plot(range(1, len(curve) + 1), values, ".-", color=colour, label=label)
        axes.set(title=title, xlabel=tr("Epoch"))
        axes.legend(handles=axes.lines[:2])
    return figure
