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
    functions, total = masses.shape[1], masses.sum(axis=1)
    diverse = (gammaln(masses + PRIOR) - gammaln(PRIOR)).sum(axis=1)
    diverse += gammaln(PRIOR * functions) - gammaln(total + PRIOR * functions)
    if functions < 2:
        return diverse
    ranked, stray = np.sort(masses, axis=1), _STRAYS / functions
    leader, two = ranked[:, -1], ranked[:, -1] + ranked[:, -2]
    single = leader * np.log1p((1 - _STRAYS) / stray) - np.log(functions)
    mixed = two * np.log1p((1 - _STRAYS) / 2 / stray) - np.log(functions * (functions - 1) / 2)
    return np.logaddexp(np.logaddexp(single, mixed) + total * np.log(stray), diverse) - np.log(3)
