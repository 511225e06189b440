"""Writes games in ruleshift's own log format."""

from __future__ import annotations

import json
from collections.abc import Iterator, Mapping

import numpy as np

from ruleshift.asp.game import Game, Integers
from ruleshift.asp.language.vocabulary import PUBLIC_PARAMETER
from ruleshift.asp.logs.reading import FORMAT
from ruleshift.asp.position import Position
from ruleshift.asp.rules import Rules
from ruleshift.asp.terms import Term, term_to_data


def log_text(game: Game, moves: Integers) -> str:
    """The log of the game that these moves make from the start, with every fluent observed."""
    return "".join(json.dumps(line, ensure_ascii=False) + "\n" for line in _lines(game, moves))


def _lines(game: Game, moves: Integers) -> Iterator[dict[str, object]]:
    public = public_parameters(game.rules)
    header = {"format": FORMAT, "state": _data(game.rules.start)}
    yield header | ({"public": _data(public)} if public else {})
    row = game.encode_state(game.rules.start)
    for move in moves:
        before, row = row, game.step(row[None], move[None]).after[0]
        changed = np.flatnonzero(row != before).tolist()
        changes = {game.fluents[slot]: game.decode(int(row[slot])) for slot in changed}
        yield {"does": _data(game.decode_move(move)), "changes": _data(changes)}
    if (last := Position(game, row)).terminal:
        yield {"end": True, "goals": _data(last.goals())}


def public_parameters(rules: Rules) -> dict[Term, Term]:
    """The values of the parameters that anyone at the table can see."""
    names = (name for (name,) in rules.setup.rows(PUBLIC_PARAMETER))
    return {name: rules.parameters[name] for name in names if name in rules.parameters}


def _data(terms: Mapping[Term, Term]) -> dict[str, int | str]:
    return {str(name): term_to_data(value) for name, value in terms.items()}
