"""The Toolbox entry for training a pattern model."""

from __future__ import annotations

from pathlib import Path

from ..core import patterns
from ..core.limits import MOST_POLYGONS
from ..core.patterns.settings import PRESETS, RECIPES
from . import support
from .support import form, tr
from .support.drafts import draft_of
from .support.names import read_names

_DEFAULTS = patterns.TrainingSettings()


class TrainPatterns(support.Algorithm):
    """Trains a graph residual network on labelled groups of buildings."""

    def describe(self) -> support.Description:
        return support.Description(
            name="trainpatterns",
            title=tr("Train pattern model"),
            group_id="polygons",
            group=tr("Polygons and buildings"),
            help=tr(
                "Trains a model for “Classify building patterns” on your own labelled groups, with "
                "any class names. With a few dozen groups in each class, fine-tune the bundled "
                "model; with hundreds, start afresh.\n\n"
                "Training needs PyTorch. The model that it writes does not."
            ),
            tags=tr("building,pattern,train,fine-tune,neural network,GResNet"),
        )

    def form(self) -> list[form.Entry]:
        model_files = tr("Pattern models") + " (*.npz)"
        return [
            form.source("INPUT", tr("Buildings"), form.POLYGONS, help=tr("The footprints.")),
            _field("GROUP_FIELD", tr("Group field"), tr("Which group each building is in.")),
            _field("LABEL_FIELD", tr("Label field"), tr("The group's class. NULL leaves it out.")),
            form.field(
                "SPLIT_FIELD",
                tr("Split field"),
                of="INPUT",
                help=tr("train, valid or test. Left empty, groups are split 6:2:2."),
            ),
            form.boolean(
                "FINE_TUNE",
                tr("Fine-tune the bundled model"),
                default=False,
                help=tr("Starts from what it has learned, and keeps its depth and features."),
            ),
            *form.advanced(
                form.file(
                    "START_MODEL",
                    tr("Fine-tune this model instead"),
                    model_files,
                    optional=True,
                    help=tr("One that you trained earlier."),
                ),
                *_recipe(),
            ),
            form.file_destination(
                "OUTPUT", tr("Model"), model_files, help=tr("The trained model.")
            ),
            form.report(
                "REPORT",
                tr("Report"),
                by_default=True,
                help=tr("Learning curves and confusion matrices."),
            ),
            form.number_output("VALID_ACCURACY", tr("Accuracy on the validation split")),
            form.number_output("TEST_ACCURACY", tr("Accuracy on the test split")),
        ]

    def execute(self, job: support.Job) -> dict[str, object]:
        from ..core.patterns.training.train import load_descent
        from .outputs.patterns import split_label

        settings = patterns.TrainingSettings(
            preset=job.choice("PRESET"),
            depth=job.optional_integer("DEPTH"),
            learning_rate=job.optional_number("LEARNING_RATE"),
            decay=job.optional_number("DECAY"),
            l2=job.optional_number("L2"),
            dropout=job.optional_number("DROPOUT"),
            batch_size=job.optional_integer("BATCH_SIZE"),
            epochs=job.optional_integer("EPOCHS"),
            residual=job.boolean("RESIDUAL"),
            networks=job.integer("NETWORKS"),
            seed=job.integer("SEED"),
        )
        fine_tune = job.boolean("FINE_TUNE") or job.file("START_MODEL")
        start = patterns.load_model(job.file("START_MODEL")) if fine_tune else None
        reshaped = settings.depth or not settings.residual or settings.networks > 1
        if start is not None and reshaped:
            job.warn(
                tr("Fine-tuning keeps the model's own layers, residual connections and networks.")
            )
        path = job.file_destination("OUTPUT")
        load_descent()  # says at once if torch is missing

        job.step(tr("Reading"), until=0.05)
        rows = support.read_rows(job, "INPUT", most=MOST_POLYGONS)
        split_field = job.text("SPLIT_FIELD")

        job.step(tr("Training"), until=0.98)
        training = patterns.train_patterns(
            rows.shapes,
            read_names(rows, job.text("GROUP_FIELD")),
            read_names(rows, job.text("LABEL_FIELD")),
            settings,
            splits=read_names(rows, split_field) if split_field else None,
            start=start,
            progress=job.progress,
        )
        accuracy = {split: score.accuracy for split, score in training.scores.items()}
        for split, share in accuracy.items():
            message = tr("Accuracy on {split}: {share:.1%}")
            job.info(message.format(split=split_label(split), share=share))

        job.step(tr("Writing"), until=1.0)
        with draft_of(Path(path), job.label("OUTPUT")) as draft:
            patterns.save_model(training.model, draft)
        job.written["OUTPUT"] = path
        if job.wants("REPORT"):
            from .reports.patterns import training_report

            training_report(training).write(job, "REPORT")
        return {"VALID_ACCURACY": accuracy["valid"], "TEST_ACCURACY": accuracy.get("test")}


def _field(name: str, label: str, meaning: str) -> form.Entry:
    return form.field(name, label, of="INPUT", required=True, help=meaning)


def _recipe() -> list[form.Entry]:
    def value(name: str, label: str, meaning: str) -> form.Entry:
        defaults = {preset: getattr(recipe, name.lower()) for preset, recipe in RECIPES.items()}
        text = tr("Left empty, robust takes {robust} and published {published}.").format(**defaults)
        whole = isinstance(defaults["robust"], int)
        decimals = 6 if name in {"LEARNING_RATE", "L2"} else 3
        return form.number(
            name, label, None, minimum=0, whole=whole, decimals=decimals, help=f"{meaning} {text}"
        )

    return [
        form.choice(
            "PRESET",
            tr("Preset"),
            PRESETS,
            _DEFAULTS.preset,
            help=tr("published is the paper's: ten indices only, and regular against irregular."),
        ),
        value("DEPTH", tr("Layers"), tr("The number of graph convolutions.")),
        form.boolean(
            "RESIDUAL",
            tr("Residual connections"),
            default=_DEFAULTS.residual,
            help=tr("Adds each layer's input to its output."),
        ),
        value("EPOCHS", tr("Epochs"), tr("Passes over the training split.")),
        value("BATCH_SIZE", tr("Batch size"), tr("Groups in each step.")),
        value("LEARNING_RATE", tr("Learning rate"), tr("Fine-tuning takes 0.3 of the default.")),
        value("DECAY", tr("Decay"), tr("Multiplies the learning rate after each epoch.")),
        value("L2", tr("L2 penalty"), tr("Keeps the weights small.")),
        value("DROPOUT", tr("Dropout"), tr("The share of the hidden layer dropped in each step.")),
        form.number(
            "NETWORKS",
            tr("Networks"),
            _DEFAULTS.networks,
            minimum=1,
            whole=True,
            help=tr("Several networks, averaged, are steadier and take as many times as long."),
        ),
        form.number(
            "SEED",
            tr("Seed"),
            _DEFAULTS.seed,
            minimum=0,
            whole=True,
            help=tr("Fixes the split and the start."),
        ),
    ]
