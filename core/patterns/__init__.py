"""Building-group patterns by a graph residual network, after Zhang Z. and others (2022)."""

from typing import TYPE_CHECKING

from ..lazy import lazy_exports
from .grouping import GroupSettings
from .settings import PatternSettings, TrainingSettings

if TYPE_CHECKING:
    from .classify import classify_patterns
    from .grouping import BuildingGroups, group_buildings
    from .model import PatternModel
    from .result import Patterns
    from .storage import load_model, save_model
    from .training.train import Training, train_patterns
else:
    __getattr__ = lazy_exports(
        __name__,
        {
            "BuildingGroups": "grouping",
            "PatternModel": "model",
            "Patterns": "result",
            "Training": "training.train",
            "classify_patterns": "classify",
            "group_buildings": "grouping",
            "load_model": "storage",
            "save_model": "storage",
            "train_patterns": "training.train",
        },
    )

__all__ = [
    "BuildingGroups",
    "GroupSettings",
    "PatternModel",
    "PatternSettings",
    "Patterns",
    "Training",
    "TrainingSettings",
    "classify_patterns",
    "group_buildings",
    "load_model",
    "save_model",
    "train_patterns",
]
