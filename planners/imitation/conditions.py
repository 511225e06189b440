"""The language of learned rules: a kind of action, and conditions on it and on what is seen.

Terms here are patterns. A variable is a string that starts with a capital, so it prints as one.
A *quantity* is a variable of the action, or the name of a feature or fluent. In GDL a number is
the last argument of the one fluent of its kind that is true, and its name has ANY in that place.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias, TypeGuard

from ruleshift.asp.terms import Term, arguments

PLAYER, ANY = "Player", "_"


class Bound(NamedTuple):
    """The quantities `added`, less those `taken_off`, come to at least `limit`, or else to less."""

    added: tuple[Term, ...]
    taken_off: tuple[Term, ...]
    at_least: bool
    limit: int


@dataclass(frozen=True)
class Fact:
    """A quantity has this value or, with ANY, has some."""

    quantity: Term
    value: Term
    holds: bool = True


@dataclass(frozen=True)
class Able:
    """Some action that fits this pattern is legal."""

    action: Term
    holds: bool = True


@dataclass(frozen=True)
class Extreme:
    """No legal action of the same kind has more of a quantity, or else less."""

    quantity: Term
    highest: bool


@dataclass(frozen=True)
class Formula:
    """The action's number is a sum of multiples of quantities and an offset, over a divisor."""

    variable: Term
    terms: tuple[tuple[int, Term], ...]
    offset: int
    divisor: int

    def written(self, name: Callable[[Term], object] = str) -> str:
        """The right-hand side, in clingo's arithmetic.

        >>> Formula("N", ((2, "cash"), (-1, "price")), 1, 3).written()
        '(2 * cash + 1 - price) / 3'
        """
        parts = [(n, f"{abs(n)} * " * (abs(n) > 1) + str(name(each))) for n, each in self.terms]
        parts += [(self.offset, str(abs(self.offset)))] if self.offset else []
        parts.sort(key=lambda part: part[0] < 0)
        total = " ".join(f"{'-' if n < 0 else '+'} {text}" for n, text in parts).removeprefix("+ ")
        if self.divisor == 1:
            return total
        return f"({total}) / {self.divisor}" if len(parts) > 1 else f"{total} / {self.divisor}"


Flag: TypeAlias = Fact | Able | Extreme | Formula
Condition: TypeAlias = Bound | Flag


def is_variable(term: Term) -> bool:
    return isinstance(term, str) and term[:1].isupper()


def is_fixing(condition: Condition) -> TypeGuard[Fact]:
    """Whether it gives an argument of the action its value, which can then stand in its place."""
    return isinstance(condition, Fact) and condition.holds and is_variable(condition.quantity)


def variables(term: Term) -> list[Term]:
    """In order, with any repeats."""
    return [term] if is_variable(term) else [x for each in arguments(term) for x in variables(each)]


def seat_variables(players: int) -> list[str]:
    """What a rule calls each player, going round from the one who follows it.

    >>> seat_variables(2), seat_variables(3)
    (['Player', 'Rival'], ['Player', 'Rival1', 'Rival2'])
    """
    return [PLAYER, *(f"Rival{gap if players > 2 else ''}" for gap in range(1, players))]
