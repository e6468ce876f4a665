"""Trains the bundled model, writes it, and prints its scores."""

from __future__ import annotations

from scripts.checkout import import_checkout

import_checkout()

from clusterscape.core.patterns import TrainingSettings, save_model  # noqa: E402
from clusterscape.core.patterns.storage import BUNDLED  # noqa: E402

from .augmentation import augmented  # noqa: E402
from .data import labelled_groups  # noqa: E402

SETTINGS = TrainingSettings(networks=5)


def main() -> None:
    """Train on the training split and the groups made from it."""
    data = labelled_groups()
    training = (data + augmented(data, SETTINGS.seed)).train(SETTINGS)
    save_model(training.model, BUNDLED)
    print(
        f"{BUNDLED}\nclasses: {training.model.classes}\ntemperature: {training.model.temperature}"
    )
    for split, score in training.scores.items():
        two_classes = score.one_against_rest(training.model.classes.index("irregular"))
        print(f"{split}: accuracy {score.accuracy:.2%}")
        print(f"regular or not, balanced: {two_classes.balanced_accuracy:.2%}")
        print(score.confusion)


if __name__ == "__main__":
    main()
