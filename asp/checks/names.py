"""The names that a rule reads and produces, and which names look like slips for others."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from ruleshift.asp.language.overlays import recalled_pattern, retracted_pattern
from ruleshift.asp.language.syntax import (
    Atom,
    Comparison,
    Element,
    Node,
    Rule,
    body_atoms,
    symbols,
    walk,
)
from ruleshift.asp.terms import Signature


def atoms_read(rule: Rule) -> Iterator[Atom]:
    """Those of the body, and the patterns in `retract` and `was`."""
    if pattern := retracted_pattern(rule):
        yield pattern
    for atom, _ in body_atoms(*rule.body):
        yield atom
        if pattern := recalled_pattern(atom):
            yield pattern


def names(*nodes: Node) -> set[str]:
    """The constants and function names inside the nodes, without `#inf` and `#sup`."""
    found = (each[0] if isinstance(each, tuple) else each for each in symbols(*nodes))
    return {name for name in found if isinstance(name, str) and name and not name.startswith("#")}


def assigning(rule: Rule) -> Iterator[Node]:
    """The parts of a body that can bring a name into play."""
    for node in walk(*rule.body):
        if isinstance(node, Comparison) and node.operator == "=":
            yield node
        elif isinstance(node, Element):
            yield from node.terms


def slips_for(name: str, known: Iterable[str]) -> list[str]:
    """The known names that one slip of the fingers would turn into this one.

    Numbered names, lettered names and short words that differ in one letter are taken as meant.

    >>> slips_for("termnal", ["terminal"]), slips_for("bbo", ["bob"])
    (['terminal'], ['bob'])
    >>> slips_for("row1", ["row2", "row"]), slips_for("x_wins", ["o_wins"])
    ([], [])
    """
    return sorted(other for other in known if _one_slip_apart(name, other))


def _one_slip_apart(one: str, other: str) -> bool:
    if abs(len(one) - len(other)) > 1 or one == other:
        return False
    short, long = sorted((one, other), key=len)
    at = next(index for index, letter in enumerate(long) if short[index : index + 1] != letter)
    word = long[:at].rpartition("_")[2] + long[at:].partition("_")[0]
    if not long[at].isalpha() and long[at] != "_":
        return False
    if len(short) < len(long):
        return len(long) >= 4 and len(word) > 1 and short[at:] == long[at + 1 :]
    if short[at + 1 :] == long[at + 1 :]:
        inflected = at == len(long) - 1 and {short[at], long[at]} <= set("drs")
        return len(long) >= 6 and len(word) > 1 and not inflected
    swapped = long[:at] + long[at : at + 2][::-1] + long[at + 2 :]
    return len(word) > 2 and short == swapped


def written(predicate: Signature) -> str:
    return "{}/{}".format(*predicate)
