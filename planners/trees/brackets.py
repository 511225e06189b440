"""Reads a tree that is written on a line, as in `A[B[(7,4) (2,6)] (5,5)]`."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence

from ruleshift.asp.problems import InputError, Problem
from ruleshift.planners.trees.payoffs import read_number
from ruleshift.planners.trees.tree import CHANCE, MAX_NODES, NOBODY, Node, Tree, signed
from ruleshift.reasoner.epistemic.formulas import seat_of

CHANCE_NAME = "chance"

_TOKEN = re.compile(r"[\s,]*+(?:\((?P<leaf>[^()]*)\)|(?P<mover>[^\][(),]++)\[|(?P<end>\]))")
_FORM = "Write a leaf as (7, 4), and a choice as A[...] or chance[...] around its children."


def parse_tree(text: str, players: Sequence[str] = ("A", "B"), minimises: str = "") -> Tree:
    minimisers = frozenset([seat_of(minimises, players)] if minimises else [])
    draft = Draft(tuple(players), minimisers)
    draft.add_written(text)
    return draft.tree()


class Draft:
    """A tree whose nodes are being added, each before its children. Faults raise InputError."""

    def __init__(self, players: tuple[str, ...], minimisers: frozenset[int]) -> None:
        self.players, self._minimisers = players, minimisers
        self.nodes: list[Node] = []

    def tree(self) -> Tree:
        return Tree(self.players, self.nodes, self._minimisers)

    def mover(self, name: str) -> int:
        return CHANCE if name.strip() == CHANCE_NAME else seat_of(name, self.players)

    def add_leaf(self, written: Iterable[str]) -> None:
        try:
            payoffs = tuple(read_number(each.strip()) for each in written)
        except ValueError as error:
            raise InputError(Problem(str(error), remedy="A leaf is a list of payoffs.")) from None
        if len(payoffs) != len(self.players):
            cause = f"a leaf has {len(payoffs)} payoffs for {len(self.players)} players"
            remedy = "Give one for each of `players`, with a point in a decimal."
            raise InputError(Problem(cause, remedy=remedy))
        self.nodes.append(Node(NOBODY, utilities=signed(payoffs, self._minimisers)))

    def add_written(self, text: str) -> None:
        """Add a whole subtree. The outcomes of chance are equally likely."""
        unclosed: list[tuple[int, list[int]]] = []
        position, text = 0, text.strip()
        while unclosed or not position:
            token = _TOKEN.match(text, position)
            if not token or (token["end"] and not (unclosed and unclosed[-1][1])):
                raise InputError(_unreadable(text[position:]))
            position = token.end()
            if token["end"]:
                at, children = unclosed.pop()
                weights = [1] * len(children) if self.nodes[at].mover == CHANCE else []
                self.nodes[at] = self.nodes[at]._replace(children=children, weights=weights)
                continue
            if len(self.nodes) >= MAX_NODES:
                raise InputError(Problem(f"the tree passes the limit of {MAX_NODES:,} nodes"))
            if unclosed:
                unclosed[-1][1].append(len(self.nodes))
            if token["mover"]:
                unclosed.append((len(self.nodes), []))
                self.nodes.append(Node(self.mover(token["mover"])))
            else:
                self.add_leaf(token["leaf"].replace(",", " ").split())
        if position < len(text):
            raise InputError(_unreadable(text[position:]))


def _unreadable(rest: str) -> Problem:
    cause = f"cannot read the tree from `{rest.strip():.40}`" if rest else "the tree ends too soon"
    return Problem(cause, remedy=_FORM)
