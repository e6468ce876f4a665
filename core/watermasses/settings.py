"""What a user can choose, and the defaults."""

from __future__ import annotations

import math
from dataclasses import dataclass

from ..errors import InputError, check_choice, check_range

INFLUENCES = ("radius", "count", "volume")
MOST_MASSES = 20
MOST_AUTOMATIC_MASSES = 10
MOST_VARIABLES = 16


@dataclass(frozen=True, kw_only=True)
class MassSettings:
    """Settings of `fit_water_masses`."""

    k: int | None = None
    """The number of masses. None leaves it to the eigenvalues."""
    sigma: float = 1.0
    """The width of the affinity, in standard deviations."""
    alpha: float = 0.15
    """The greatest difference between two memberships in a mixing zone."""
    beta: float = 0.25
    """How much longer than the straight way between two centres the way through a sample may be."""
    influence: str = "radius"
    mixing_masses: tuple[int, ...] = ()
    """The ids of the masses whose common mixing zone is wanted. Empty tests the two strongest."""

    def __post_init__(self) -> None:
        if self.k is not None:
            check_range("K", self.k, 2, MOST_MASSES)
        check_range("SIGMA", self.sigma, 0.01, 10)
        check_range("ALPHA", self.alpha, 0, 1)
        check_range("BETA", self.beta, 0, math.inf)
        check_choice("INFLUENCE", self.influence, INFLUENCES)
        self.check_mixing_masses(self.k or MOST_AUTOMATIC_MASSES)

    def check_mixing_masses(self, count: int) -> None:
        """Refuse named masses that are too few, or not among ``count``."""
        named = set(self.mixing_masses)
        if named and (len(named) < 2 or not named <= set(range(1, count + 1))):
            raise InputError(
                "MIXING_MASSES needs two or more different ids from 1 to {count}, not {masses}.",
                count=count,
                masses=", ".join(map(str, self.mixing_masses)),
            )
