"""Ground terms as frozen Python values.

A number is an `int`, a constant is a `str`, and `str(term)` is the term as clingo writes it.

>>> term = parse_term("bid(ann, -5)")
>>> term.name, term.args
('bid', ('ann', -5))
>>> print(compound("score", "ann"))
score(ann)
"""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple, TypeAlias

MIN_INTEGER = -(2**31)
MAX_INTEGER = 2**31 - 1
MAX_DEPTH = 100
# A term that holds its own last value twice is shallow, but soon too large to print or hash.
MAX_PARTS = 100_000
INFIMUM = "#inf"
SUPREMUM = "#sup"


@dataclass(frozen=True, slots=True)
class Text:
    """A quoted string, as distinct from a constant."""

    value: str

    def __str__(self) -> str:
        escaped = self.value.replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n")
        return f'"{escaped}"'


class Compound(NamedTuple):
    """A term with arguments. A tuple is a compound whose name is empty."""

    name: str
    args: tuple[Term, ...]

    def __str__(self) -> str:
        return call_text(self.name, self.args)


Term: TypeAlias = int | str | Text | Compound
Signature: TypeAlias = tuple[str, int]


def call_text(name: str, args: tuple[object, ...]) -> str:
    """`name(args)` in clingo's syntax, which marks a tuple of one with a comma."""
    if name not in ("", "-") and not args:
        return name
    comma = "," if len(args) == 1 and name in ("", "-") else ""
    return f"{name}({','.join(map(str, args))}{comma})"


def compound(name: str, *args: Term) -> Term:
    """The term `name(args)`, which is a constant if there are no arguments."""
    return Compound(name, args) if args or name in ("", "-") else name


def arguments(term: Term) -> tuple[Term, ...]:
    return term.args if isinstance(term, Compound) else ()


def functor(term: Term) -> str:
    """The outermost name: `bid` for `bid(5)`. A number or a string is its own."""
    return term.name if isinstance(term, Compound) else str(term)


def signature(term: Term) -> Signature:
    return functor(term), len(arguments(term))


def substituted(term: Term, renamed: Mapping[Any, Term]) -> Term:
    """The term with some terms put in the place of others, at any depth."""
    if term in renamed:
        return renamed[term]
    if isinstance(term, Compound):
        return Compound(term.name, tuple(substituted(each, renamed) for each in term.args))
    return term


def order(term: Term) -> tuple[Any, ...]:
    """A sort key that compares terms as clingo's `<` does."""
    if isinstance(term, int):
        return (1, term)
    if isinstance(term, Text):
        return (3, term.value)
    if term in (INFIMUM, SUPREMUM):
        return (0,) if term == INFIMUM else (5,)
    name, args = functor(term), arguments(term)
    return (4 if args else 2, name.startswith("-"), len(args), name, *map(order, args))


_MOST_DIGITS = 40
_NOT_WHOLE = "is not a whole number, and rules compute with whole numbers"
_TOKEN = re.compile(
    r"""\s*(?:(?P<number>-?[0-9]+)(?:\.(?P<fraction>[0-9]+))?
            |(?P<name>-?_*[a-z][A-Za-z0-9_']*|\#inf|\#sup)
            |"(?P<text>(?:[^"\\\n\0\ud800-\udfff]|\\["\\n])*)"
            |(?P<mark>\S))""",
    re.VERBOSE,
)


@lru_cache(maxsize=1 << 14)
def parse_term(text: str) -> Term:
    """Read one ground term, or raise ValueError saying what is wrong.

    clingo's own reader evaluates arithmetic, which can wrap or kill the process, so text from
    logs and scenarios is read here.
    """
    tokens = list(_TOKEN.finditer(text.strip()))[::-1]
    for mark in (token["mark"] for token in reversed(tokens)):
        if mark and not mark.isascii():
            raise ValueError(f"unexpected {mark!r}: use plain ASCII letters and straight quotes")
    term = _read_term(tokens, 0)
    if tokens:
        raise ValueError(f"unexpected `{tokens[-1].group().strip():.60}` after `{term!s:.60}`")
    return term


def checked_integer(number: int) -> int:
    if not MIN_INTEGER <= number <= MAX_INTEGER:
        raise ValueError(f"{number} does not fit in the 32 bits that rules compute with")
    return number


def term_from_data(value: object) -> Term:
    """The term that a JSON or YAML scalar stands for. `5.0` is 5, and booleans are constants."""
    match value:
        case bool():
            return "true" if value else "false"
        case int():
            return checked_integer(value)
        case float() if value.is_integer():
            return checked_integer(int(value))
        case float():
            raise ValueError(f"{value} {_NOT_WHOLE}")
        case str():
            return parse_term(value)
    raise ValueError("expected a whole number or a term such as `score(ann)`")


def term_to_data(term: Term) -> int | str:
    """The JSON scalar for a term."""
    return term if isinstance(term, int) else str(term)


def _read_term(tokens: list[re.Match[str]], depth: int) -> Term:
    if depth > MAX_DEPTH:
        raise ValueError(f"the term is nested more than {MAX_DEPTH} deep")
    if not tokens:
        raise ValueError("the text ends where a term should begin")
    token = tokens.pop()
    if token["number"]:
        return _read_number(token)
    if token["text"] is not None:
        return Text(re.sub(r"\\(.)", lambda m: "\n" if m[1] == "n" else m[1], token["text"]))
    if token["name"] == "not":
        raise ValueError("`not` is a reserved word")
    if token["name"]:
        applied = token["name"][0] != "#" and _take(tokens, "(")
        return compound(token["name"], *(_read_arguments(tokens, depth)[0] if applied else ()))
    if token["mark"] == "(":
        args, is_tuple = _read_arguments(tokens, depth)
        return Compound("", tuple(args)) if is_tuple else args[0]
    if token["mark"] == "-" and _take(tokens, "("):
        args, is_tuple = _read_arguments(tokens, depth)
        if is_tuple:
            return Compound("-", tuple(args))
    hint = ": names start with a lower-case letter" if token["mark"].isupper() else ""
    raise ValueError(f"unexpected `{token['mark']}`{hint}")


def _read_number(token: re.Match[str]) -> int:
    if (token["fraction"] or "").strip("0"):
        raise ValueError(f"{token.group().strip():.60} {_NOT_WHOLE}")
    if len(token["number"]) > _MOST_DIGITS:
        raise ValueError(f"{token['number'][:_MOST_DIGITS]}... has too many digits for 32 bits")
    return checked_integer(int(token["number"]))


def _read_arguments(tokens: list[re.Match[str]], depth: int) -> tuple[list[Term], bool]:
    """The terms up to the closing bracket, and whether bare brackets would make them a tuple."""
    args: list[Term] = []
    while not _take(tokens, ")"):
        args.append(_read_term(tokens, depth + 1))
        if _take(tokens, ")"):
            return args, len(args) > 1
        if not _take(tokens, ","):
            raise ValueError(f"expected `,` or `)` after `{args[-1]!s:.60}`")
    return args, True


def _take(tokens: list[re.Match[str]], mark: str) -> bool:
    found = bool(tokens) and tokens[-1]["mark"] == mark
    if found:
        tokens.pop()
    return found
