"""What a user can choose, and the defaults."""

from __future__ import annotations

from dataclasses import dataclass

from ...errors import InputError

MOST_WAYS = 2_000_000
MOST_KILOMETRES = 200_000
WIDEST_ANGLE = 120
FARTHEST = 200
MAJOR_CLASSES = ("motorway", "trunk", "primary", "secondary")
STREET_CLASSES = (
    *MAJOR_CLASSES,
    "tertiary",
    "unclassified",
    "residential",
    "living_street",
    "pedestrian",
    "road",
)


@dataclass(frozen=True, kw_only=True)
class StreetSettings:
    """Settings of `build_streets`, in degrees and metres."""

    classes: tuple[str, ...] = STREET_CLASSES
    """The road classes to keep, or none to keep all. The default spares classes not of OSM."""
    name_angle: float = 45.0
    """The sharpest turn from a way to another of its name."""
    angle: float = 30.0
    """The sharpest turn between ways with different names, or without."""
    gap: float = 25.0
    """The longest gap that a street bridges."""
    carriageway_distance: float = 40.0
    """How far apart the carriageways of one street can be. 0 keeps both."""

    def __post_init__(self) -> None:
        for angle in (self.name_angle, self.angle):
            if not 0 <= angle <= WIDEST_ANGLE:
                raise InputError(
                    "An angle is {angle}°. Choose one from 0 to {most}.",
                    angle=angle,
                    most=WIDEST_ANGLE,
                )
        for distance in (self.gap, self.carriageway_distance):
            if not 0 <= distance <= FARTHEST:
                raise InputError(
                    "A distance is {distance} m. Choose one from 0 to {most}.",
                    distance=distance,
                    most=FARTHEST,
                )
