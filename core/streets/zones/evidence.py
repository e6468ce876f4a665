"""How well one zone explains the functions of a stretch of POIs."""

from __future__ import annotations

import numpy as np
from scipy.special import gammaln

from ...arrays import Floats

PRIOR = 0.5
"""Jeffreys' count, added to each function when shares are estimated."""
# The share of POIs in a single or mixed zone that may be of any function.
_STRAYS = 0.18


def evidence(masses: Floats) -> Floats:
    """Return the log multinomial likelihood of each row, averaged over what a zone can be.

    A zone is as likely to be of one function, an even mix of two, or of any shares at all. Fitting
    the shares freely would find patterns in a dozen POIs; averaging charges for that freedom.
    """
    # Numpy is many times quicker along columns than along rows of six.
    columns = np.ascontiguousarray(masses.T)
    functions, total = len(columns), columns.sum(axis=0)
    diverse = _log_rising(PRIOR, columns).sum(axis=0) - _log_rising(PRIOR * functions, total)
    if functions < 2:
        return diverse
    leader, second = np.zeros((2, len(total)))
    for column in columns:
        leader, second = np.maximum(leader, column), np.maximum(second, np.minimum(leader, column))
    two, stray = leader + second, _STRAYS / functions
    single = leader * np.log1p((1 - _STRAYS) / stray) - np.log(functions)
    mixed = two * np.log1p((1 - _STRAYS) / 2 / stray) - np.log(functions * (functions - 1) / 2)
    return np.logaddexp(np.logaddexp(single, mixed) + total * np.log(stray), diverse) - np.log(3)


def _log_rising(base: float, counts: Floats) -> Floats:
    """Return ln Γ(base + count) − ln Γ(base), from a table where the counts are small and whole."""
    whole = counts.astype(np.intp)
    if (most := whole.max(initial=0)) < whole.size and (whole == counts).all():
        return (gammaln(base + np.arange(most + 1)) - gammaln(base))[whole]
    return gammaln(base + counts) - gammaln(base)
