"""Writes rules with the spaces and brackets that a person would use.

>>> from ruleshift.asp.language.reading import parse_layer
>>> (rule,) = parse_layer("add(pot,((N*(-50))/100)+(-2),fee) :- pips(N).", "example").rules
>>> print(rule_text(rule.head, rule.body))
add(pot, N * -50 / 100 - 2, fee) :- pips(N).
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from ruleshift.asp.language.rewriting import map_atoms, map_terms
from ruleshift.asp.language.syntax import (
    Atom,
    Condition,
    Expression,
    Function,
    Operation,
    expression_of,
)
from ruleshift.asp.terms import MIN_INTEGER, Term, call_text

_LINE_WIDTH = 96
_POOL = ";"
# Any other operator is always bracketed, as few readers know its precedence.
_SUM, _PRODUCT = 1, 2
_PRECEDENCE = {"+": _SUM, "-": _SUM, "*": _PRODUCT, "/": _PRODUCT, "\\": _PRODUCT}


def rule_text(head: Atom, body: Sequence[Condition]) -> str:
    """On one line if it fits, or else with a line for each condition. None may be conditional."""
    return laid_out(readable(head), list(map(readable, body)))


def laid_out(head: str, body: Sequence[str]) -> str:
    if not body:
        return f"{head}."
    if len(one_line := f"{head} :- {', '.join(body)}.") <= _LINE_WIDTH:
        return one_line
    return f"{head} :-\n    " + ",\n    ".join(body) + "."


def readable(node: Expression | Atom | Condition) -> str:
    if isinstance(node, Function | Atom):
        args = (" " * (place > 0) + readable(arg) for place, arg in enumerate(node.args))
        return call_text(node.name, tuple(args))
    if isinstance(node, Operation):
        return _arithmetic(node)
    if isinstance(node, Condition):
        # A condition prints well as it is, once its terms and atoms are replaced by their text.
        return str(map_atoms(map_terms(node, readable), lambda atom: Atom(readable(atom))))
    return str(node)


def pool(values: Iterable[Term]) -> Expression:
    """`(a; b)`, for writing only. A rule that has been read has no pools."""
    return Operation(_POOL, tuple(map(expression_of, values)))


def is_pool(term: Expression) -> bool:
    return isinstance(term, Operation) and term.operator == _POOL


def _arithmetic(operation: Operation) -> str:
    symbol, args = operation.operator, operation.args
    if symbol == _POOL:
        return f"({'; '.join(map(readable, args))})"
    if len(args) == 1:
        return f"|{readable(args[0])}|" if symbol == "|" else symbol + _operand(args[0])
    match symbol, args:
        case "+", (left, int(number)) if MIN_INTEGER < number < 0:
            return _arithmetic(Operation("-", (left, -number)))
        case "+", (left, Operation("-", (subtracted,))):
            return _arithmetic(Operation("-", (left, subtracted)))
        case "/", (Operation("*", (left, 1)), right):
            return _arithmetic(Operation("/", (left, right)))
    if (own := _PRECEDENCE.get(symbol)) is None:
        return (symbol if symbol == ".." else f" {symbol} ").join(map(_operand, args))
    return f"{_operand(args[0], own)} {symbol} {_operand(args[1], own + 1)}"


def _operand(node: Expression, loosest: int = _PRODUCT + 1) -> str:
    """In brackets if its operator binds less tightly than `loosest`."""
    match node:
        case Operation(symbol, (_, _)) if _PRECEDENCE.get(symbol, 0) < loosest:
            return f"({readable(node)})"
    return readable(node)
