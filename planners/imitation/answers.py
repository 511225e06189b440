"""What players answered to the choices that a game's rival_choice/6 singles out."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple, TypeAlias

from ruleshift.asp.game import NO_MOVE, Game, Integers
from ruleshift.asp.language.vocabulary import RIVAL_CHOICE
from ruleshift.asp.problems import InputError, Problem
from ruleshift.asp.terms import Term
from ruleshift.planners.imitation.examples import kind_of


class Answer(NamedTuple):
    """`amount` is what the habit's measure came to."""

    amount: int
    yes: bool


# One player's answers in one game, by the name of the habit.
Answers: TypeAlias = dict[str, list[Answer]]


class _Choice(NamedTuple):
    player: Term
    habit: Term
    about: Term
    yes: Term
    no: Term
    amount: int


def answers_in(game: Game, states: Integers, moves: Integers) -> dict[Term, Answers]:
    """By player, for the moves of one game, each made in the state beside it.

    The same answer about the same thing counts once, as a refusal invites the question again.
    """
    found: dict[Term, Answers] = defaultdict(lambda: defaultdict(list))
    rows = game.query(RIVAL_CHOICE, states).tolist() if len(states) else []
    heard = set()
    for state, own in groupby(rows, key=lambda row: row[0]):
        made = dict(zip(game.movers, moves[state].tolist(), strict=True))
        for (player, habit), choices in _by_habit(game, own).items():
            if made.get(player, NO_MOVE) == NO_MOVE:
                continue
            for choice, yes in _answered(choices, game.decode(made[player])):
                if (key := (player, habit, choice.about, choice.amount, yes)) not in heard:
                    heard.add(key)
                    found[player][str(habit)].append(Answer(choice.amount, yes))
    return {player: dict(answers) for player, answers in found.items()}


def _by_habit(game: Game, rows: Iterable[list[int]]) -> dict[tuple[Term, Term], list[_Choice]]:
    choices = defaultdict(list)
    for row in rows:
        player, habit, about, yes, no, amount = map(game.decode, row[1:])
        if not isinstance(amount, int):
            place = game.rules.dependencies.rules_for[RIVAL_CHOICE][0].source.location
            cause = f"the habit `{habit}` is measured by `{amount}`, which is not a number"
            raise InputError(Problem(cause, place))
        choices[player, habit].append(_Choice(player, habit, about, yes, no, amount))
    return choices


def _answered(choices: list[_Choice], action: Term) -> Iterator[tuple[_Choice, bool]]:
    """Any action of the same name as a yes is one, such as a higher bid. Others answer nothing."""
    refused = [each for each in choices if each.no == action]
    taken = [each for each in choices if each.yes == action]
    alike = [each for each in choices if kind_of(each.yes) == kind_of(action)]
    if meant := refused or taken or alike:
        yield max(meant, key=lambda each: (each.amount, str(each.about))), not refused
