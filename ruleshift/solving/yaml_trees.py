"""Reads the `tree` of a YAML file."""

from __future__ import annotations

from collections.abc import Sequence

from ruleshift.asp.problems import InputError, Problem
from ruleshift.documents.fields import blaming
from ruleshift.documents.yaml_reader import Data, Items, Pairs, Scalar
from ruleshift.planners.trees.brackets import Draft
from ruleshift.planners.trees.payoffs import weights_of
from ruleshift.planners.trees.tree import CHANCE, Node
from ruleshift.solving.schema import read_odds

_NAME = "name"
_ODDS = "odds"
_FORM = "Write a choice as `A: {left: ..., right: ...}`, and a leaf as `[7, 4]`."


def add_node(draft: Draft, data: Data) -> int:
    """Add a subtree, and give the number of its root."""
    at = len(draft.nodes)
    with blaming(data.location):
        if isinstance(data, Pairs):
            _add_choice(draft, data)
        elif isinstance(data, Items):
            draft.add_leaf(_texts(data, "a leaf"))
        elif data.strip():
            draft.add_written(data)
        else:
            raise InputError(Problem("a node is empty", remedy=_FORM))
    return at


def _add_choice(draft: Draft, data: Pairs) -> None:
    notes = {str(key): data[key] for key in data if key in (_NAME, _ODDS)}
    movers = [key for key in data if key not in notes]
    if len(movers) != 1:
        found = ", ".join(f"`{key:.40}`" for key in movers[:4]) or "none"
        raise InputError(Problem(f"a node needs one mover, and this has {found}", remedy=_FORM))
    with blaming(movers[0].location):
        mover, moves = draft.mover(movers[0]), data[movers[0]]
    if isinstance(moves, Scalar) or not moves:
        cause = f"`{movers[0]}` needs a list or a mapping of moves"
        raise InputError(Problem(cause, moves.location, _FORM))
    if _ODDS in notes and mover != CHANCE:
        raise InputError(Problem("only `chance` has odds", notes[_ODDS].location, "Remove them."))
    actions = list(map(str, moves)) if isinstance(moves, Pairs) else []
    if mover == CHANCE and _ODDS not in notes and any(map(_is_a_share, actions)):
        cause = "these outcomes are named like odds, but would all be equally likely"
        remedy = "Give the odds beside `chance`, as in `odds: [1/3, 2/3]`."
        raise InputError(Problem(cause, moves.location, remedy))
    weights = _weights(notes.get(_ODDS), actions, len(moves)) if mover == CHANCE else []
    (name,) = _texts([notes[_NAME]], "a name") if _NAME in notes else [""]
    children: list[int] = []
    draft.nodes.append(Node(mover, children, actions, weights, (), name))
    below = moves.values() if isinstance(moves, Pairs) else moves
    children += [add_node(draft, each) for each in below]


def _is_a_share(name: str) -> bool:
    try:
        return 0 < read_odds(name) < 1
    except ValueError:
        return False


def _weights(odds: Data | None, actions: Sequence[str], count: int) -> list[int]:
    if odds is None:
        return [1] * count
    listed: Sequence[Data] = odds if isinstance(odds, Items) else []
    if isinstance(odds, Pairs) and set(odds) == set(actions):
        listed = [odds[Scalar(action)] for action in actions]
    remedy = "Give one for each outcome, as in `odds: [1/3, 2/3]`."
    with blaming(odds.location):
        if len(listed) != count:
            raise InputError(Problem("the odds do not match the outcomes", remedy=remedy))
        try:
            return weights_of(list(map(read_odds, _texts(listed, "the odds"))))
        except ValueError as error:
            raise InputError(Problem(str(error), remedy=remedy)) from None


def _texts(items: Sequence[Data], subject: str) -> list[str]:
    for each in items:
        if not isinstance(each, Scalar):
            cause = f"{subject} cannot hold a list or a mapping"
            raise InputError(Problem(cause, each.location, _FORM))
    return list(map(str, items))
