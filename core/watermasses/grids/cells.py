"""The edges, corners and true areas of cells, from their centres. Areas are km² on WGS 84."""

from __future__ import annotations

import numpy as np

from ...arrays import Floats

_RADIUS, _ECCENTRICITY = 6378.137, 0.0818191908426


def edges(centres: Floats) -> Floats:
    """Return the limits of an axis's cells: halfway between centres, and as far again at the ends.

    >>> edges(np.array([0.0, 2, 6])).tolist()
    [-1.0, 1.0, 4.0, 8.0]
    """
    padded = np.pad(centres, 1, mode="reflect", reflect_type="odd")
    return (padded[1:] + padded[:-1]) / 2


def band_areas(latitude_edges: Floats) -> Floats:
    """Return the area between successive parallels, for each degree of longitude."""
    sine = _ECCENTRICITY * np.sin(np.radians(np.clip(latitude_edges, -90, 90)))
    from_equator = (sine / (1 - sine**2) + np.arctanh(sine)) / _ECCENTRICITY
    return np.abs(np.diff(from_equator)) * _RADIUS**2 * (1 - _ECCENTRICITY**2) * np.pi / 360


def directions(longitude: Floats, latitude: Floats) -> Floats:
    """Return unit vectors, on a new first axis. Unlike degrees, they have no seam and no pole."""
    east, north = np.radians(longitude), np.radians(latitude)
    return np.array([np.cos(north) * np.cos(east), np.cos(north) * np.sin(east), np.sin(north)])


def degrees(vectors: Floats) -> tuple[Floats, Floats]:
    """Return the longitudes and latitudes of `directions`."""
    x, y, z = vectors
    return np.degrees(np.arctan2(y, x)), np.degrees(np.arctan2(z, np.sqrt(x * x + y * y)))


def corners(centres: Floats) -> Floats:
    """Return the (3, rows + 1, columns + 1) corners around `directions`, of which some are NaN."""
    padded = np.pad(centres, ((0, 0), (1, 1), (1, 1)), constant_values=np.nan)
    _extend(padded)
    _extend(padded.swapaxes(1, 2))
    summed = padded[:, 1:] + padded[:, :-1]
    summed = summed[:, :, 1:] + summed[:, :, :-1]
    return summed / np.maximum(np.sqrt(np.einsum("i...,i...", summed, summed)), 1e-300)


def _extend(centres: Floats) -> None:
    """Continue each column by one cell into its gaps, so that a cell at an edge has neighbours."""
    known = ~np.isnan(centres[0])
    for points, is_known in ((centres, known), (centres[:, ::-1], known[::-1])):
        row, column = np.nonzero(~is_known[2:] & is_known[1:-1] & is_known[:-2])
        points[:, row + 2, column] = 2 * points[:, row + 1, column] - points[:, row, column]


def quad_areas(corner: Floats) -> Floats:
    """Return the areas within `corners`, which may have further axes; 0 where one is unknown."""
    normal = np.cross(
        corner[:, 1:, 1:] - corner[:, :-1, :-1], corner[:, 1:, :-1] - corner[:, :-1, 1:], axis=0
    )
    sine = _ECCENTRICITY * (corner[2, 1:, 1:] + corner[2, :-1, :-1]) / 2
    curvature = _RADIUS**2 * (1 - _ECCENTRICITY**2) / (1 - sine**2) ** 2
    return np.nan_to_num(np.sqrt(np.einsum("i...,i...", normal, normal)) / 2 * curvature)


def blend(knots: Floats, positions: Floats) -> Floats:
    """Return the (positions, knots) weights of linear interpolation between rising knots."""
    return np.column_stack([np.interp(positions, knots, unit) for unit in np.eye(len(knots))])
