"""Groups actions that a user lists one by one into the moves that they make up."""

from __future__ import annotations

from collections.abc import Iterable

from ruleshift.asp.language import vocabulary
from ruleshift.asp.language.syntax import expression_of
from ruleshift.asp.position import Position
from ruleshift.asp.rules import Move, Overlay
from ruleshift.asp.terms import Term
from ruleshift.reasoner.explanation.course import Course
from ruleshift.reasoner.explanation.queries import Names, move_in_terms


def typed_moves(
    position: Position, actions: Iterable[tuple[Term, Term]], overlay: Overlay | None = None
) -> list[Move]:
    """An action joins the move before it if its player is to move there too and has not yet.

    Raises InputError for a player or action that neither the rules nor the overlay know.

    >>> from ruleshift.asp.engines import load_game
    >>> typed_moves(Position.start(load_game("pig")), [("ann", "bank"), ("bob", "roll")])
    [{'ann': 'bank'}, {'bob': 'roll'}]
    """
    rules = position.game.rules
    names = Names([rules, *([rules.with_overlays(overlay)] if overlay else [])], position.state)
    moves: list[Move] = []
    for typed in actions:
        [(mover, action)] = move_in_terms(dict([typed])).items()
        names.check("player", expression_of(mover))
        names.check("action", expression_of(action))
        if moves and mover not in moves[-1] and mover in _to_move(position, moves):
            moves[-1] = {**moves[-1], mover: action}
        else:
            moves.append({mover: action})
    return moves


def _to_move(position: Position, moves: list[Move]) -> set[Term]:
    """The players who have a part in the last move."""
    rules, earlier = position.game.rules, moves[:-1]
    state = Course(rules, position.state, earlier).states[-1] if earlier else position.state
    return {row[0] for row in rules.model(state, {}, [vocabulary.LEGAL]).rows(vocabulary.LEGAL)}
