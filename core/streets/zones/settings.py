"""What a user can choose, and each method's defaults."""

from __future__ import annotations

import math
from dataclasses import dataclass

from ...errors import check_choice, check_range
from ...presets import overridden

PUBLISHED_METHODS = ("em", "er", "md", "mdr", "es", "esr")
METHODS = ("robust", *PUBLISHED_METHODS)

MOST_STREETS = 1_000_000
MOST_POIS = 5_000_000
MOST_FUNCTIONS = 40
MOST_UNITS = 10_000_000
MOST_STOPS = 30_000_000


@dataclass(frozen=True, kw_only=True)
class Thresholds:
    """The values in force. Lengths are metres."""

    theta: float
    """The share that makes a zone single, and that a mix's functions must reach together."""
    alpha: float
    """The greatest difference between the shares in a mix."""
    beta: float
    """The least evenness of a mix; for the published methods, its least hierarchical Gini."""
    k: int | None
    """The number of zones on a street. None finds it."""
    unit_length: float
    buffer: float


ROBUST = Thresholds(theta=0.7, alpha=0.5, beta=0.7, k=None, unit_length=50, buffer=50)
PUBLISHED = Thresholds(theta=0.5, alpha=0.1, beta=0.5, k=7, unit_length=300, buffer=300)


@dataclass(frozen=True, kw_only=True)
class ZoneSettings:
    """Settings of `zone_streets`. A threshold left at None takes the method's own default."""

    method: str = "robust"
    theta: float | None = None
    alpha: float | None = None
    beta: float | None = None
    k: int | None = None
    unit_length: float | None = None
    buffer: float | None = None
    balance: bool = False
    """Weigh each POI by 1 / √(its function's share of all POIs)."""
    nearest_only: bool = False
    """Count a POI on its nearest street alone, and not on each street within the buffer."""

    def __post_init__(self) -> None:
        check_choice("METHOD", self.method, METHODS)
        given = self.thresholds
        check_range("θ", given.theta, 0, 1)
        check_range("α", given.alpha, 0, 1)
        check_range("β", given.beta, 0, math.inf)
        if given.k is not None:
            check_range("K", given.k, 1, math.inf)
        check_range("UNIT_LENGTH", given.unit_length, 1, 100_000)
        check_range("BUFFER", given.buffer, 0.1, 5_000)

    @property
    def thresholds(self) -> Thresholds:
        """The thresholds as given, and else the method's own."""
        return overridden(ROBUST if self.method == "robust" else PUBLISHED, self)
