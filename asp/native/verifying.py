"""Compares an engine with the reference, in terms rather than codes."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, islice, zip_longest
from random import Random
from typing import NamedTuple

import numpy as np

from ruleshift.asp.clingo_game import ClingoGame
from ruleshift.asp.game import Game, Integers, Policy
from ruleshift.asp.native.overflow import OverflowInRuleError
from ruleshift.asp.problems import InputError
from ruleshift.asp.rules import Move, State
from ruleshift.asp.terms import Signature, Term, functor


class Mismatch(NamedTuple):
    question: str
    state: State
    move: Move
    answer: object
    expected: object


class Played(NamedTuple):
    """The move is empty, and `after` is None, in the state where play stopped."""

    state: State
    move: Move
    after: State | None


def play(game: Game, seed: int, max_steps: int, policy: Policy) -> list[Played]:
    """One playout, retraced with `step`, except that its last state is the playout's own."""
    row = game.starts(1)
    played = game.playout(row, np.array([seed]), max_steps=max_steps, policy=policy, record=True)
    (moves,) = played.moves or []
    rows = [row]
    for move in moves[:-1]:
        rows.append(game.step(rows[-1], move[None]).after)
    states = [game.decode_state(row[0]) for row in [*rows[: len(moves)], played.last]]
    made = zip(states, map(game.decode_move, moves), states[1:], strict=False)
    return [*(Played(*each) for each in made), Played(states[-1], {}, None)]


def varied_sample(game: Sequence[Played], size: int, chooser: Random) -> list[Played]:
    """One step of each kind in turn, by action and fluents changed, so rare rules get a say.

    The last move is always among them, as it shows whether the playout strayed at any point.
    """
    kinds: dict[object, list[Played]] = defaultdict(list)
    others = [*game[:-2], game[-1]]
    for step in chooser.sample(others, len(others)):
        after = step.after or step.state
        changed = frozenset(functor(name) for name in after if after[name] != step.state[name])
        kinds[tuple(map(functor, step.move.values())), changed].append(step)
    rounds = zip_longest(*chooser.sample(list(kinds.values()), len(kinds)))
    return list(islice(filter(None, chain(game[-2:-1], *rounds)), size))


class Verifier:
    """Each method yields what the game and clingo disagree on. An error counts as an answer.

    Overflow is left out, as clingo wraps round where compiled code reports it.
    """

    def __init__(self, game: Game) -> None:
        self._game = game
        self._reference = ClingoGame(game.rules)

    def played(self, played: Played) -> Iterator[Mismatch]:
        """The legal moves, the step, and that the playout made a legal move with that effect."""
        state, move, after = played
        yield from self.legal(state)
        yield from self.step(state, move)
        if after is not None:
            stepped = _step(self._game, state, move)
            if stepped.after != after or not all(stepped.allowed):
                yield Mismatch("playout", state, move, after, stepped)

    def legal(self, state: State) -> Iterator[Mismatch]:
        def ask(game: Game) -> object:
            return _decoded(game, game.legal(game.encode_state(state)[None]))

        return self._compare("legal", state, {}, ask)

    def step(self, state: State, move: Move) -> Iterator[Mismatch]:
        return self._compare("step", state, move, lambda game: _step(game, state, move))

    def query(self, predicate: Signature, state: State, move: Move) -> Iterator[Mismatch]:
        def ask(game: Game) -> object:
            states, moves = game.encode_state(state)[None], game.encode_move(move)[None]
            return _decoded(game, game.query(predicate, states, moves))

        return self._compare(f"query {predicate[0]}/{predicate[1]}", state, move, ask)

    def _compare(
        self, question: str, state: State, move: Move, ask: Callable[[Game], object]
    ) -> Iterator[Mismatch]:
        answers = []
        for game in (self._game, self._reference):
            try:
                answers.append(ask(game))
            except OverflowInRuleError:
                return
            except InputError as error:
                answers.append(str(error))
        if answers[0] != answers[1]:
            yield Mismatch(question, state, move, *answers)


def _decoded(game: Game, rows: Integers) -> list[tuple[Term, ...]]:
    return sorted((tuple(map(game.decode, row)) for row in rows.tolist()), key=str)


class _Stepped(NamedTuple):
    after: State
    allowed: list[bool]
    terminal: bool


def _step(game: Game, state: State, move: Move) -> _Stepped:
    steps = game.step(game.encode_state(state)[None], game.encode_move(move)[None])
    after = game.decode_state(steps.after[0])
    return _Stepped(after, steps.allowed[0].tolist(), bool(steps.terminal[0]))
