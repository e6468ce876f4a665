"""What a user can choose in classifying and in training, and the defaults."""

from __future__ import annotations

from dataclasses import dataclass

from ..errors import check_choice, check_range
from ..presets import overridden

PRESETS = ("robust", "published")
MOST_LAYERS = 64
MOST_CLASSES = 50


@dataclass(frozen=True, kw_only=True)
class PatternSettings:
    """Settings of `classify_patterns`."""

    min_probability: float = 0.8
    """A group that is neither regular nor irregular with this probability is uncertain."""

    def __post_init__(self) -> None:
        check_range("MIN_PROBABILITY", self.min_probability, 0, 1)


@dataclass(frozen=True, kw_only=True)
class Recipe:
    """The values in force in a training run."""

    depth: int
    learning_rate: float
    decay: float
    """What the learning rate is multiplied by after each epoch."""
    l2: float
    dropout: float
    batch_size: int
    epochs: int
    smoothing: float = 0.0
    """The share of each label that is spread over all classes, since some labels are debatable."""


RECIPES = {
    "robust": Recipe(
        depth=2,
        learning_rate=0.003,
        decay=0.9,
        l2=1e-3,
        dropout=0.4,
        batch_size=64,
        epochs=30,
        smoothing=0.03,
    ),
    "published": Recipe(
        depth=19, learning_rate=0.001, decay=0.91, l2=5e-4, dropout=0.2, batch_size=16, epochs=150
    ),
}


@dataclass(frozen=True, kw_only=True)
class TrainingSettings:
    """Settings of `train_patterns`. A value left at None takes the preset's own."""

    preset: str = "robust"
    """``published`` also keeps to the ten indices, and to regular against irregular."""
    depth: int | None = None
    learning_rate: float | None = None
    decay: float | None = None
    l2: float | None = None
    dropout: float | None = None
    batch_size: int | None = None
    epochs: int | None = None
    residual: bool = True
    width: int = 32
    networks: int = 1
    """How many networks to train from different seeds, and average."""
    seed: int = 0

    def __post_init__(self) -> None:
        check_choice("PRESET", self.preset, PRESETS)
        recipe = self.recipe
        check_range("DEPTH", recipe.depth, 1, MOST_LAYERS)
        check_range("LEARNING_RATE", recipe.learning_rate, 1e-6, 1)
        check_range("DECAY", recipe.decay, 0.01, 1)
        check_range("L2", recipe.l2, 0, 1)
        check_range("DROPOUT", recipe.dropout, 0, 0.95)
        check_range("BATCH_SIZE", recipe.batch_size, 1, 4096)
        check_range("EPOCHS", recipe.epochs, 1, 10_000)
        check_range("WIDTH", self.width, 1, 256)
        check_range("NETWORKS", self.networks, 1, 10)
        check_range("SEED", self.seed, 0, 2**31)

    @property
    def recipe(self) -> Recipe:
        """The values as given, and else the preset's own."""
        return overridden(RECIPES[self.preset], self)
