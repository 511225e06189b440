"""Tells a log of another game from a log of this one under changed rules."""

from __future__ import annotations

from ruleshift.asp.language import vocabulary
from ruleshift.asp.logs.events import Log
from ruleshift.asp.problems import InputError, Location, Problem
from ruleshift.asp.rules import Rules
from ruleshift.asp.terms import order


def check_belongs(log: Log, rules: Rules) -> None:
    """Raise InputError if the game has none of the log's players, and lacks most of its fluents.

    Anything less could be a novelty.
    """
    movers = {mover for event in log.events for move in event.moves for mover in move}
    players = sorted(movers - {vocabulary.CHANCE_PLAYER}, key=order)
    unknown = [fluent for fluent in log.state if fluent not in rules.start]
    if players and movers.isdisjoint(rules.players) and 2 * len(unknown) > len(log.state):
        cause = (
            f"this is not a log of `{rules.name}`, which has no player `{players[0]}`, and lacks "
            f"{len(unknown)} of the log's {len(log.state)} fluents, such as `{unknown[0]}`"
        )
        remedy = "Name the game that was played."
        raise InputError(Problem(cause, Location(log.file, log.first_line), remedy))
