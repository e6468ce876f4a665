"""Water masses and mixing zones by the spectral mixture model of Song J. and others (2016)."""

from typing import TYPE_CHECKING

from ..lazy import lazy_exports
from .settings import MassSettings

if TYPE_CHECKING:
    from .fit import fit_blocks, fit_water_masses
    from .model import MassModel, Prediction
    from .optimizing import MixingChoice, mixing_areas, optimize_mixing
else:
    __getattr__ = lazy_exports(
        __name__,
        {
            "MassModel": "model",
            "MixingChoice": "optimizing",
            "Prediction": "model",
            "fit_blocks": "fit",
            "fit_water_masses": "fit",
            "mixing_areas": "optimizing",
            "optimize_mixing": "optimizing",
        },
    )

__all__ = [
    "MassModel",
    "MassSettings",
    "MixingChoice",
    "Prediction",
    "fit_blocks",
    "fit_water_masses",
    "mixing_areas",
    "optimize_mixing",
]
