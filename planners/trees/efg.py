"""Reads Gambit's extensive game format, version 2, for games of perfect information.

>>> tree = parse_efg('EFG 2 R "" { "A" } p "" 1 1 "" { "l" "r" } 0 t "" 1 "" { 1/2 } t "" 0', "")
>>> [node.utilities for node in tree.nodes]
[(), (Fraction(1, 2),), (0,)]
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import islice
from operator import add
from pathlib import Path

from ruleshift.asp.files import read_text
from ruleshift.asp.problems import InputError, Location, Problem
from ruleshift.planners.trees.payoffs import Payoffs, read_number, weights_of
from ruleshift.planners.trees.tree import (
    CHANCE,
    MAX_NODES,
    NOBODY,
    Node,
    Tree,
    in_bulk,
    player_names,
    printable,
)
from ruleshift.reasoner.phrases import counted

MAX_BYTES = 50_000_000

_TEXT = r'"[^"\\]*+(?:\\.[^"\\]*+)*+"'
_LIST = rf'\{{(?:[^{{}}"]++|{_TEXT})*+\}}'
_WHOLE = r"[0-9]{1,18}(?![0-9./])"
_HEADER = re.compile(
    rf"\s*EFG\s+2\s+[RD]\s*{_TEXT}\s*\{{((?:[\s,]*+{_TEXT})*+)[\s,]*\}}\s*(?:{_TEXT}\s*)?",
    re.DOTALL,
)
_NODE = re.compile(
    rf"""(?: t \s* (?P<leaf>{_TEXT})
           | (?: c \s* (?P<draw>{_TEXT}) | p \s* (?P<choice>{_TEXT}) \s* (?P<player>{_WHOLE}) )
             \s* (?P<set>{_WHOLE}) \s* (?P<set_name>{_TEXT})? \s* (?P<actions>{_LIST})? )
         \s* (?P<outcome>{_WHOLE}) \s* (?:{_TEXT} \s*)? (?: \{{ (?P<payoffs>[^{{}}"]*) \}} \s* )?
         (?= [pct] | \Z )""",
    re.DOTALL | re.VERBOSE,
)
_ACTION = re.compile(rf'({_TEXT})([^"}}]*)', re.DOTALL)
_FORMS = (
    'The nodes are p "name" PLAYER SET "name" { "action" ... } OUTCOME,\n'
    'c "name" SET "name" { "action" ODDS ... } OUTCOME, and t "name" OUTCOME.\n'
    'An OUTCOME is 0, or NUMBER "name" { PAYOFF, ... }.'
)


def read_efg(path: Path) -> Tree:
    return parse_efg(read_text(path, MAX_BYTES), str(path))


@in_bulk()
def parse_efg(text: str, file: str) -> Tree:
    """Raises InputError, with the line, for a fault or for imperfect information."""
    reader = _Reader(text)
    try:
        return reader.tree()
    except ValueError as error:
        cause, remedy = (*error.args, "")[:2]
        line = reader.line(reader.position)
        excerpt = printable(text[reader.position :][:200].partition("\n")[0])
        if re.search("[“”]", excerpt):
            remedy = f"Only straight quotes enclose a name, and this has curly ones. {remedy}"
        raise InputError(Problem(cause, Location(file, line), remedy, excerpt)) from None


class _Reader:
    """A fault is a ValueError with a cause and a remedy, about the node at `position`."""

    def __init__(self, text: str) -> None:
        self._text = text
        self.position = len(text) - len(text.lstrip())
        self._players: tuple[str, ...] = ()
        self._outcomes: dict[int, Payoffs] = {}
        self._draws: dict[int, tuple[list[str], list[int]]] = {}
        self._sets: dict[tuple[int, int], tuple[int, str | None]] = {}

    def line(self, position: int) -> int:
        return self._text.count("\n", 0, position) + 1

    def tree(self) -> Tree:
        if not (header := _HEADER.match(self._text)):
            remedy = 'It starts as in EFG 2 R "title" { "Player 1" "Player 2" }.'
            raise ValueError("this is not an extensive game in Gambit's format", remedy)
        self._players = player_names(_unquoted(name) for name, _ in _named(header[1]))
        nothing = (0,) * len(self._players)
        nodes: list[Node] = []
        # For each node that is still to come: its parent's children, and the payoffs on the way.
        awaited: list[tuple[list[int], Payoffs]] = [([], nothing)]
        self.position = header.end()
        while awaited:
            found = self._next_node(len(nodes), len(awaited))
            siblings, earned = awaited.pop()
            siblings.append(len(nodes))
            leaf, outcome, written = found.group("leaf", "outcome", "payoffs")
            if (written or outcome != "0") and (payoffs := self._outcome(int(outcome), written)):
                earned = payoffs if earned is nothing else tuple(map(add, earned, payoffs))
            if leaf:
                nodes.append(Node(NOBODY, (), (), (), earned, _unquoted(leaf)))
            else:
                children: list[int] = []
                nodes.append((self._draw if found["draw"] else self._choice)(found, children))
                awaited += [(children, earned)] * len(nodes[-1].actions)
            self.position = found.end()
        if self.position < len(self._text):
            raise ValueError("the tree is complete before this", "Check the lists of actions.")
        return Tree(self._players, nodes)

    def _next_node(self, done: int, awaited: int) -> re.Match[str]:
        if done + awaited > MAX_NODES:
            raise ValueError(f"the tree passes the limit of {MAX_NODES:,} nodes")
        if found := _NODE.match(self._text, self.position):
            return found
        if self.position < len(self._text):
            raise ValueError("cannot read this node, or what comes just after it", _FORMS)
        self.position = len(self._text.rstrip())
        cause = f"the file ends with {counted(awaited, 'node')} still to come"
        raise ValueError(cause, "Every action needs a node. Check that the file is whole.")

    def _choice(self, found: re.Match[str], children: list[int]) -> Node:
        seat, number = int(found["player"]) - 1, int(found["set"])
        if not 0 <= seat < len(self._players):
            raise ValueError(f"there is no player {seat + 1}", "They are numbered from 1.")
        if (seat, number) in self._sets:
            position, name = self._sets[seat, number]
            label = f' "{printable(_unquoted(name))}"' if name and name != '""' else ""
            raise ValueError(
                f"imperfect information: information set {number}{label} of player "
                f'"{self._players[seat]}" has this node and the one on line {self.line(position)}',
                "The searches need every player to see every move.",
            )
        self._sets[seat, number] = self.position, found["set_name"]
        return Node(seat, children, _moves(found["actions"]), (), (), _unquoted(found["choice"]))

    def _draw(self, found: re.Match[str], children: list[int]) -> Node:
        number = int(found["set"])
        if found["actions"] or number not in self._draws:
            lottery = _lottery(found["actions"])
            if self._draws.setdefault(number, lottery) != lottery:
                cause = f"information set {number} of chance had other actions or odds before"
                raise ValueError(cause, "Give this one a number of its own.")
        return Node(CHANCE, children, *self._draws[number], (), _unquoted(found["draw"]))

    def _outcome(self, number: int, written: str | None) -> Payoffs:
        if written is None:
            if number and number not in self._outcomes:
                raise ValueError(f"outcome {number} has no payoffs", "Give them where it is first.")
            return self._outcomes.get(number, ())
        if not number:
            raise ValueError("outcome 0 stands for no payoffs", "Give these a number from 1 up.")
        payoffs = tuple(map(read_number, written.replace(",", " ").split()))
        if len(payoffs) != len(self._players):
            cause = f"there are {len(payoffs)} payoffs for {len(self._players)} players"
            raise ValueError(cause, "Give one for each, with a point in a decimal.")
        if self._outcomes.setdefault(number, payoffs) != payoffs:
            cause = f"outcome {number} had other payoffs before"
            raise ValueError(cause, "Give this one a number of its own.")
        return payoffs


@lru_cache(maxsize=1024)
def _moves(written: str | None) -> list[str]:
    actions, between = _actions(written)
    if stray := "".join(between).replace(",", " ").split():
        raise ValueError(f"`{printable(stray[0]):.40}` is among the actions", "Put each in quotes.")
    return actions


@lru_cache(maxsize=1024)
def _lottery(written: str | None) -> tuple[list[str], list[int]]:
    actions, odds = _actions(written)
    return actions, weights_of([read_number(each.strip().strip(",").strip()) for each in odds])


def _actions(written: str | None) -> tuple[list[str], Sequence[str]]:
    """The names in a list of actions, and what follows each."""
    pairs = _named(written) if written and written[1:].lstrip()[0] == '"' else []
    if not pairs:
        raise ValueError("this node has no list of actions in quotes", _FORMS)
    return [_unquoted(name) for name, _ in pairs], [after for _, after in pairs]


def _named(written: str) -> list[tuple[str, ...]]:
    pairs = [found.groups() for found in islice(_ACTION.finditer(written), MAX_NODES + 1)]
    if len(pairs) > MAX_NODES:
        raise ValueError(f"this list passes the limit of {MAX_NODES:,} names")
    return pairs


def _unquoted(text: str) -> str:
    return re.sub(r'\\(["\\])', r"\1", text[1:-1]) if "\\" in text else text[1:-1]
