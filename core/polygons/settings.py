"""What a user can choose, and the defaults."""

from __future__ import annotations

import math
from dataclasses import dataclass

from ..errors import InputError, check_choice

METHODS = ("robust", "published")
PUBLISHED_PHI = 0.15

# The robust method's φ is the weight of a link that just earns each of these marks. It so keeps
# its meaning when the user changes the weights.
_PASS_MARKS = {
    "distance": 0.42,
    "connectivity": 0.14,
    "size": 0.9,
    "shape": 0.9,
    "orientation": 0.9,
    "attributes": 0.9,
}
# In a tessellation all neighbours touch, so the other similarities have to decide.
_TESSELLATION_MARKS = _PASS_MARKS | {"distance": 1.0, "size": 0.55, "shape": 0.8}


@dataclass(frozen=True, kw_only=True)
class PolygonSettings:
    """Settings of `cluster_polygons`. Only the ratios between the weights matter."""

    method: str = "robust"
    phi: float | None = None
    """The least weight of a link that joins two clusters. None takes the method's own."""
    weight_distance: float = 0.65
    weight_connectivity: float = 0.05
    weight_size: float = 0.25
    weight_shape: float = 0.05
    weight_orientation: float = 0.0
    weight_attributes: float = 0.5
    """Shared by the attributes, and ignored where there are none."""
    min_size: int = 1
    max_size: int | None = None

    def __post_init__(self) -> None:
        check_choice("METHOD", self.method, METHODS)
        if self.phi is not None and not 0 <= self.phi <= 1:
            raise InputError("The threshold φ is {phi}. Choose one from 0 to 1.", phi=self.phi)
        for name, weight in self._weights().items():
            if not 0 <= weight < math.inf:
                raise InputError(
                    "The weight of {name} is {weight}. Use 0 or more.", name=name, weight=weight
                )
        if self.min_size < 1 or (self.max_size is not None and self.max_size < self.min_size):
            raise InputError(
                "The minimum cluster size, {size}, must be at least 1 and at most the maximum.",
                size=self.min_size,
            )

    def shares(self, *, attributes: bool = False) -> dict[str, float]:
        """Return each similarity's share of a link's weight."""
        weights = self._weights()
        if not attributes:
            weights["attributes"] = 0.0
        total = sum(weights.values())
        if total == 0:
            raise InputError("All weights are zero. Give at least one similarity a weight above 0.")
        return {name: weight / total for name, weight in weights.items()}

    def threshold(self, *, attributes: bool = False, tessellation: bool = False) -> float:
        """Return φ as given, or else the method's own for these weights and this kind of layer."""
        if self.phi is not None:
            return self.phi
        if self.method == "published":
            return PUBLISHED_PHI
        marks = _TESSELLATION_MARKS if tessellation else _PASS_MARKS
        shares = self.shares(attributes=attributes)
        return round(sum(share * marks[name] for name, share in shares.items()), 3)

    def _weights(self) -> dict[str, float]:
        return {name: getattr(self, f"weight_{name}") for name in _PASS_MARKS}
