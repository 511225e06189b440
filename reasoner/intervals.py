"""The 95% intervals that the whole project gives."""

from __future__ import annotations

from math import sqrt
from statistics import NormalDist

# How many standard errors an interval reaches to either side, in a large sample.
Z_95 = NormalDist().inv_cdf(0.975)


def wilson(share: float, size: int) -> tuple[float, float]:
    """Wilson's interval for a share of a sample, which holds up near 0 and near 1.

    >>> [round(end, 3) for end in wilson(0.9, 10)]
    [0.596, 0.982]
    """
    pull = Z_95**2 / size
    middle = (share + pull / 2) / (1 + pull)
    margin = sqrt(pull * share * (1 - share) + pull**2 / 4) / (1 + pull)
    return max(0.0, middle - margin), min(1.0, middle + margin)


def student(mean: float, variance: float, size: int) -> tuple[float, float]:
    """Student's interval for the mean of a sample, within 0.3% from a size of five.

    The percentile of t comes from Fisher's series. SciPy has it exactly, but importing that would
    add most of a second to every command that gives an interval.

    >>> [round(end, 2) for end in student(0, 10, 10)]
    [-2.26, 2.26]
    """
    z = Z_95
    terms = (
        z,
        (z**3 + z) / 4,
        (5 * z**5 + 16 * z**3 + 3 * z) / 96,
        (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
    )
    errors = sum(term / (size - 1) ** power for power, term in enumerate(terms))
    margin = errors * sqrt(variance / size)
    return mean - margin, mean + margin
