"""One state of a game, in terms rather than codes.

>>> start = Position.start("pig")
>>> start.game, start
(<Game pig>, <Position phase=choosing pot=0 turn=ann score(ann)=0 score(bob)=0>)
>>> start.legal()
{'ann': ['roll']}
>>> start.after({"ann": "roll"}).after({"chance": "face(4)"})["pot"]
4
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np

from ruleshift.asp.engines import load_game
from ruleshift.asp.game import Game, Integers
from ruleshift.asp.language import vocabulary
from ruleshift.asp.problems import InputError, Problem, did_you_mean
from ruleshift.asp.rules import Move, State
from ruleshift.asp.terms import Compound, Signature, Term, Text, order, term_from_data


@dataclass(frozen=True, eq=False)
class Position:
    """Never changed in place. Wherever a term is expected, its text will do: `"score(ann)"`."""

    game: Game
    row: Integers

    @classmethod
    def start(cls, game: Game | str | Path) -> Position:
        loaded = game if isinstance(game, Game) else load_game(game)
        return cls(loaded, loaded.start())

    @classmethod
    def of(cls, game: Game, state: State) -> Position:
        """Another position's `state` in this game, as `Game.encode_state` fits it.

        That holds terms, and not their text. To set values by hand, use `changed`.
        """
        return cls(game, game.encode_state(state))

    @cached_property
    def state(self) -> State:
        return self.game.decode_state(self.row)

    def __repr__(self) -> str:
        return f"<Position {' '.join(f'{fluent}={value}' for fluent, value in self.state.items())}>"

    def __getitem__(self, fluent: Term) -> Term:
        return self.state[self._fluent(fluent)]

    def changed(self, values: Mapping[Term, Term]) -> Position:
        """This position with other values for some fluents."""
        changes = {self._fluent(fluent): as_term(value) for fluent, value in values.items()}
        return Position.of(self.game, {**self.state, **changes})

    def legal(self) -> dict[Term, list[Term]]:
        """The listed legal actions of each player who is to move."""
        players = (mover for mover in self._choices if mover != vocabulary.CHANCE_PLAYER)
        return {player: list(self._choices[player]) for player in players}

    def outcomes(self) -> dict[Term, int]:
        """The weight of each outcome, if chance is to move."""
        return dict(self._choices.get(vocabulary.CHANCE_PLAYER, {}))

    @property
    def terminal(self) -> bool:
        return not self._choices

    def goals(self) -> dict[Term, Term]:
        rows = self.query(vocabulary.GOAL)
        return {row[0]: row[1] for row in rows if row[0] in self.game.players}

    def allows(self, mover: Term, action: Term) -> bool:
        """Whether the action is legal. Unlike `legal`, this also judges open actions."""
        mover = as_term(mover)
        if mover not in self.game.movers:
            return False
        if mover == vocabulary.CHANCE_PLAYER:
            return as_term(action) in self.outcomes()
        return (mover, as_term(action)) in self.query(vocabulary.LEGAL, {mover: action})

    def after(self, move: Move) -> Position:
        """The next position. Raises InputError unless everyone who is to move moves legally."""
        made = self._move(move)
        try:
            steps = self.game.step(self.row[None], self.game.encode_move(made)[None])
        except InputError:
            # The rules need not make sense of an illegal move, so that is no fault of theirs.
            for mover, action in made.items():
                if not self.allows(mover, action):
                    raise _cannot(mover, action) from None
            raise
        if steps.terminal[0]:
            raise InputError(Problem("the game is over, so nobody can move"))
        verdicts = sorted(
            zip(self.game.movers, steps.allowed[0], strict=True),
            key=lambda pair: pair[0] not in made,
        )
        for mover, allowed in verdicts:
            if not allowed and mover in made:
                raise _cannot(mover, made[mover])
            if not allowed:
                raise InputError(Problem(f"`{mover}` must move too"))
        return Position(self.game, steps.after[0])

    def query(self, predicate: Signature, move: Move | None = None) -> list[tuple[Term, ...]]:
        """The arguments of a predicate's true atoms, here or as `move` is made."""
        moves = self.game.encode_move(self._move(move))[None] if move else None
        rows = self.game.query(predicate, self.row[None], moves)[:, 1:].tolist()
        found = (tuple(map(self.game.decode, row)) for row in rows)
        return sorted(found, key=lambda args: tuple(map(order, args)))

    @cached_property
    def _choices(self) -> dict[Term, dict[Term, int]]:
        rows = self.game.legal(self.row[None]).tolist()
        choices: dict[Term, dict[Term, int]] = {}
        for _, mover, code, weight in sorted(
            rows, key=lambda row: (row[1], order(self.game.decode(row[2])))
        ):
            choices.setdefault(self.game.movers[mover], {})[self.game.decode(code)] = weight
        return choices

    def _fluent(self, fluent: Term) -> Term:
        if (term := as_term(fluent)) not in self.game.slots:
            remedy = did_you_mean(term, self.game.fluents)
            raise InputError(Problem(f"unknown fluent `{term}`", remedy=remedy))
        return term

    def _move(self, move: Move) -> Move:
        made = {as_term(mover): as_term(action) for mover, action in move.items()}
        for mover in made.keys() - set(self.game.movers):
            remedy = did_you_mean(mover, self.game.movers)
            raise InputError(Problem(f"unknown player `{mover}`", remedy=remedy))
        return made


def _cannot(mover: Term, action: Term) -> InputError:
    return InputError(Problem(f"`{mover}` cannot `{action}` here"))


def as_term(value: object) -> Term:
    """The term itself, or the one that a text spells or a number equals."""
    if isinstance(value, Compound | Text):
        return value
    try:
        return term_from_data(value.item() if isinstance(value, np.generic) else value)
    except ValueError as error:
        raise InputError(Problem(f"`{value}` is not a term: {error}")) from None
