"""Reads formulas of S5n as the terms of `kb/epistemic/formulas.lp`, where players are numbers.

>>> print(parse_formula("K_A not K_B E_A -> f(B, 2)", ["A", "B"]))
implies(k(0,neg(k(1,e(0)))),f(1,2))
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from string import ascii_uppercase

from ruleshift.asp.problems import InputError, Problem, did_you_mean
from ruleshift.asp.terms import Compound, Term, Text, arguments, compound, functor

MAX_LENGTH = 10_000
MAX_NESTING = 60
MAX_LEVEL = 10**9

_TOKEN = re.compile(
    r"""\s*(?:(?P<modal>[KES])_(?:\{(?P<braced>[^{}]*)\}|(?P<owner>\w+?)(?=[KES]_|\b))
            |f\s*\((?P<holder>[^(),]*),\s*(?P<level>[0-9]+)\s*\)
            |(?P<word>\w+)
            |(?P<mark><[-=]>|[-=]>|&&|\|\||\S))""",
    re.VERBOSE,
)
_SPELLINGS = {
    "iff": ("<->", "<=>", "↔", "⇔"),
    "implies": ("->", "=>", "→", "⇒"),
    "or": ("|", "||", "or", "\N{LOGICAL OR}"),
    "and": ("&", "&&", "and", "∧"),
    "neg": ("~", "!", "not", "¬"),
    "c": ("C",),
}
_OPERATORS = {spelling: name for name, each in _SPELLINGS.items() for spelling in each}
_LOOSEST_FIRST = ["iff", "implies", "or", "and"]
# These are more likely slips than the names of facts.
_NO_FACT = re.compile(r"[kes]_.*|f|true|false")
_SYNTAX = (
    "A formula is made of E_A, S_A, f(A, 2) and lower-case facts, "
    "with K_A, C, not, &, |, ->, <-> and brackets."
)


def parse_formula(text: str, players: Sequence[str]) -> Term:
    """Raises InputError, saying what is wrong."""
    try:
        if len(text) > MAX_LENGTH:
            raise ValueError(f"it is longer than the limit of {MAX_LENGTH:,} characters")
        parser = _Parser(text, players)
        formula = parser.formula(0, 0)
        if parser.tokens:
            raise ValueError(f"unexpected `{parser.tokens[-1][0].strip():.40}`")
        _check_nesting(_nesting(formula))
    except ValueError as error:
        cause = f"cannot read the formula `{text:.80}`: {error}"
        raise InputError(Problem(cause, remedy=_SYNTAX)) from None
    return formula


def seat_of(name: str, players: Sequence[str]) -> int:
    """A player by name or by place. A or 1 is the first, unless the first is called B or 2."""
    if (name := name.strip()) in players:
        return players.index(name)
    seats = range(len(players))
    for places in (list(ascii_uppercase[: len(seats)]), [str(seat + 1) for seat in seats]):
        if name in places and players[places.index(name)] not in places:
            return places.index(name)
    remedy = did_you_mean(name, players) or f"The players are {', '.join(players)}."
    raise InputError(Problem(f"unknown player `{name:.80}`", remedy=remedy))


def subscript(seat: int, players: Sequence[str]) -> str:
    """What follows `K_` or `E_` for a player: the name if it is one word, or else the place."""
    if re.fullmatch(r"(?!.*[KES]_)\w+", players[seat]):
        return players[seat]
    return f"{{{players[seat]}}}" if str(seat + 1) in players else str(seat + 1)


def atom_text(atom: Term, players: Sequence[str]) -> str:
    (inside,) = arguments(atom)
    if isinstance(inside, Text):
        return inside.value
    assert isinstance(inside, int)
    return f"{functor(atom).upper()}_{subscript(inside, players)}"


def conjuncts(formula: Term) -> list[Term]:
    if functor(formula) != "and":
        return [formula]
    return [each for part in arguments(formula) for each in conjuncts(part)]


def atoms_in(formula: Term) -> Iterator[Term]:
    if functor(formula) in ("e", "s", "p") and arguments(formula):
        yield formula
    else:
        for part in arguments(formula):
            yield from atoms_in(part)


class _Parser:
    def __init__(self, text: str, players: Sequence[str]) -> None:
        self.tokens = list(_TOKEN.finditer(text.strip()))[::-1]
        self._players = players

    def formula(self, binding: int, depth: int) -> Term:
        """Operators group to the right, which matters only for `->`."""
        left = self._operand(depth)
        while self.tokens and (name := _operator(self.tokens[-1])) in _LOOSEST_FIRST[binding:]:
            self.tokens.pop()
            left = compound(name, left, self.formula(_LOOSEST_FIRST.index(name), depth + 1))
        return left

    def _operand(self, depth: int) -> Term:
        _check_nesting(depth)
        if not self.tokens:
            raise ValueError("it ends too soon")
        token = self.tokens.pop()
        if token["modal"]:
            seat = seat_of(token["owner"] or token["braced"], self._players)
            known = [self._operand(depth + 1)] if token["modal"] == "K" else []
            return compound(token["modal"].lower(), seat, *known)
        if token["level"]:
            if float(token["level"]) > MAX_LEVEL:
                raise ValueError(f"a level is limited to {MAX_LEVEL:,}")
            return compound("f", seat_of(token["holder"], self._players), int(token["level"]))
        if (name := _operator(token)) in ("neg", "c"):
            return compound(name, self._operand(depth + 1))
        if token["mark"] == "(":
            inside = self.formula(0, depth + 1)
            if not self.tokens or self.tokens.pop()["mark"] != ")":
                raise ValueError("a bracket is not closed where it should be")
            return inside
        if (word := token["word"]) and word[0].islower() and not (name or _NO_FACT.fullmatch(word)):
            return compound("p", Text(word))
        raise ValueError(f"unexpected `{token[0].strip():.40}`")


def _operator(token: re.Match[str]) -> str:
    return _OPERATORS.get(token[0].strip(), "")


def _nesting(formula: Term) -> int:
    inner = (part for part in arguments(formula) if isinstance(part, Compound))
    return max((1 + _nesting(part) for part in inner), default=0)


def _check_nesting(depth: int) -> None:
    if depth > MAX_NESTING:
        raise ValueError(f"it is nested deeper than the limit of {MAX_NESTING}")
