"""Exact payoffs and odds: how they are read, averaged and written."""

from __future__ import annotations

import math
import re
from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import lru_cache
from operator import mul
from typing import TypeAlias

Number: TypeAlias = int | Fraction
Payoffs: TypeAlias = tuple[Number, ...]

_NUMBER = re.compile(
    r"[-+]?(?:[0-9]{1,60}/0*[1-9][0-9]{0,60}"
    r"|(?:[0-9]{1,60}(?:\.[0-9]{0,60})?|\.[0-9]{1,60})(?:[eE][-+]?0?[0-9]{1,2})?)"
)
_ROUNDING = Fraction(1, 1000)
_LONGEST_FRACTION = 10**1000


@lru_cache(maxsize=1 << 16)
def read_number(text: str) -> Number:
    """An integer, decimal or fraction, exactly. Raises ValueError for anything else."""
    if not _NUMBER.fullmatch(text):
        raise ValueError(f"`{repr(text)[1:-1]:.40}` is not a number such as 3, 0.5 or 1/6")
    return int(text) if text.isdigit() else whole(Fraction(text))


def whole(number: Number) -> Number:
    """An `int` where that will do, since it computes far faster."""
    return number.numerator if number.denominator == 1 else number


def weights_of(odds: Sequence[Number]) -> list[int]:
    """Probabilities as whole weights. Raises ValueError unless they add up to 1, rounding aside."""
    scale = math.lcm(*(each.denominator for each in odds))
    weights = [each.numerator * (scale // each.denominator) for each in odds]
    if min(weights) < 0:
        raise ValueError("a probability is negative")
    if (total := sum(weights)) != scale and abs(Fraction(total, scale) - 1) > _ROUNDING:
        raise ValueError(f"the probabilities add up to {total / scale:g}, and not to 1")
    return weights


def average(values: Iterable[Payoffs], weights: Sequence[int]) -> Payoffs:
    return tuple([mean(column, weights) for column in zip(*values, strict=True)])


def mean(values: Iterable[Number], weights: Sequence[int]) -> Number:
    weighted, total = sum(map(mul, values, weights)), sum(weights)
    return Fraction(weighted, total) if weighted % total else weighted // total


def number_text(number: Number) -> str:
    """A short decimal if that is exact, or else a short fraction, or else six digits.

    >>> [number_text(Fraction(*each)) for each in [(4, 5), (1, 3), (1, 7**9)]]
    ['0.8', '1/3', '~2.47809e-08']
    """
    if number.denominator == 1:
        return str(number)
    if Fraction(decimal := f"{float(number):.10g}") == number:
        return decimal
    return str(number) if number.denominator < 1000 else f"~{float(number):.6g}"


def payoffs_text(payoffs: Payoffs) -> str:
    return f"({', '.join(map(number_text, payoffs))})"


def number_data(number: Number) -> int | float:
    return number.numerator if number.denominator == 1 else float(number)


def exact_data(number: Number) -> str | None:
    """A fraction as text, unless it is too long to be of use."""
    return str(number) if number.denominator < _LONGEST_FRACTION else None
