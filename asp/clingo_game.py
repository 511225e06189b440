"""The reference engine: clingo grounds the rules afresh for every question."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress

import numpy as np

from ruleshift.asp.checks.faults import fault_problems
from ruleshift.asp.game import Game, Integers, Pairing, Playouts, Policy, Steps
from ruleshift.asp.language import vocabulary
from ruleshift.asp.language.model import Model
from ruleshift.asp.problems import InputError, refuse
from ruleshift.asp.rules import Move, Rules, State
from ruleshift.asp.terms import Signature, Term

_STATE_FAULTS = (vocabulary.STATE_FAULT, vocabulary.FAULT)
_STEP_FAULTS = (vocabulary.STEP_FAULT, vocabulary.FAULT)
_CHOICES = (vocabulary.LEGAL, vocabulary.OUTCOME)


class ClingoGame(Game):
    def legal(self, states: Integers) -> Integers:
        rows = [
            (index, self.movers.index(mover), self.encode(action), weight)
            for index, row in enumerate(states)
            for mover, action, weight in _choices(
                _ask(self.rules, self.decode_state(row), {}, _CHOICES, _STATE_FAULTS)
            )
        ]
        return _table(rows, 4)

    def step(
        self,
        states: Integers,
        moves: Integers,
        *,
        strict: bool = True,
        varied: Mapping[Term, Integers] | None = None,
    ) -> Steps:
        count = len(states)
        allowed = np.zeros(moves.shape, dtype=np.bool_)
        steps = Steps(states.copy(), allowed, np.zeros(count, np.bool_), np.zeros(count, np.bool_))
        asked = (*_CHOICES, vocabulary.TERMINAL, vocabulary.CHANGED)
        for index in range(count):
            move = self.decode_move(moves[index])
            values = {name: int(column[index]) for name, column in (varied or {}).items()}
            rules = self.rules.with_parameters(values)
            try:
                model = _ask(rules, self.decode_state(states[index]), move, asked, _STEP_FAULTS)
            except InputError:
                if strict:
                    raise
                steps.faulty[index] = True
                continue
            for fluent, value in model.rows(vocabulary.CHANGED):
                steps.after[index, self.slots[fluent]] = self.encode(value)
            choices = {(mover, action) for mover, action, _ in _choices(model)}
            able = {mover for mover, _ in choices}
            steps.allowed[index] = [
                (mover, move[mover]) in choices if mover in move else mover not in able
                for mover in self.movers
            ]
            steps.terminal[index] = "terminal" in model
        return steps

    def query(
        self,
        predicate: Signature,
        states: Integers,
        moves: Integers | None = None,
        *,
        varied: Mapping[Term, Integers] | None = None,
    ) -> Integers:
        rows = []
        for index, row in enumerate(states):
            move = {} if moves is None else self.decode_move(moves[index])
            values = {name: int(column[index]) for name, column in (varied or {}).items()}
            with suppress(*[InputError] if values else []):
                rules = self.rules.with_parameters(values)
                model = _ask(rules, self.decode_state(row), move, [predicate])
                rows += [(index, *map(self.encode, args)) for args in model.rows(predicate)]
        return _table(rows, 1 + predicate[1])

    def playout(
        self,
        states: Integers,
        seeds: Integers,
        *,
        max_steps: int,
        policy: Policy = "random",
        record: bool = False,
        pairing: Pairing | None = None,
    ) -> Playouts:
        games = [
            self._play(self.decode_state(row), _Luck(seed, pairing, index), max_steps, policy)
            for index, (row, seed) in enumerate(zip(states, seeds.astype(np.uint64), strict=True))
        ]
        unfinished = [0] * len(self.players)
        made = [self.encode_move(move) for _, moves, _ in games for move in moves]
        return Playouts(
            last=_table([self.encode_state(last) for last, _, _ in games], len(self.fluents)),
            steps=np.array([len(moves) for _, moves, _ in games], dtype=np.int64),
            finished=np.array([goals is not None for _, _, goals in games], dtype=np.bool_),
            goals=_table([goals or unfinished for _, _, goals in games], len(self.players)),
            all_moves=_table(made, len(self.movers)) if record else None,
        )

    def _play(
        self, state: State, luck: _Luck, max_steps: int, policy: Policy
    ) -> tuple[State, list[Move], list[Term] | None]:
        asked = (*_CHOICES, *([vocabulary.PREFER] if policy == "prefer" else []))
        moves: list[Move] = []
        while move := luck.draw(_ask(self.rules, state, {}, asked, _STATE_FAULTS)):
            if len(moves) == max_steps or luck.past_horizon:
                return state, moves, None
            changes = _ask(self.rules, state, move, [vocabulary.CHANGED], _STEP_FAULTS)
            state = {**state, **changes.pairs(vocabulary.CHANGED)}
            moves.append(move)
        goals = _ask(self.rules, state, {}, [vocabulary.GOAL]).pairs(vocabulary.GOAL)
        return state, moves, [goals[player] for player in self.players]


class _Luck:
    """The random moves of one playout, which is row `index` of any pairing."""

    def __init__(self, seed: int, pairing: Pairing | None, index: int) -> None:
        self._seed = seed
        self._pairing = pairing
        self._draws = int(pairing.draws[index]) if pairing else 0
        self._random = np.random.default_rng(seed)
        self.past_horizon = False

    def draw(self, model: Model) -> Move:
        if self._pairing and model.rows(vocabulary.OUTCOME):
            self._draws += 1
            self._random = np.random.default_rng([self._seed, self._draws])
            self.past_horizon = self._draws > self._pairing.horizon
        return _draw(model, self._random)


def _ask(
    rules: Rules,
    state: State,
    move: Move,
    predicates: Iterable[Signature],
    faults: Sequence[Signature] = (),
) -> Model:
    model = Model(rules.atoms(state, move, [*predicates, *faults]))
    if any(map(model.rows, faults)):
        whole = rules.model(state, move, needed_for=faults)
        refuse(fault_problems(rules.program, whole, faults))
    return model


def _choices(model: Model) -> Iterator[tuple[Term, Term, int]]:
    """Who may do what, with its weight, in the order of `Game.movers`."""
    yield from ((player, action, 1) for player, action in model.rows(vocabulary.LEGAL))
    for outcome, weight in model.rows(vocabulary.OUTCOME):
        if isinstance(weight, int):
            yield vocabulary.CHANCE_PLAYER, outcome, weight


def _draw(model: Model, random: np.random.Generator) -> Move:
    """A random joint move, which is empty at the end of the game."""
    weights: dict[Term, dict[Term, int]] = {}
    for mover, action, weight in _choices(model):
        weights.setdefault(mover, {})[action] = weight
    preferred: dict[Term, dict[Term, int]] = {}
    for player, action, liking in model.rows(vocabulary.PREFER):
        if action in weights.get(player, ()) and isinstance(liking, int) and liking > 0:
            liked = preferred.setdefault(player, {})
            liked[action] = liked.get(action, 0) + liking
    move = {}
    for mover, actions in (weights | preferred).items():
        ends = np.cumsum(list(actions.values()))
        move[mover] = list(actions)[np.searchsorted(ends, random.integers(ends[-1]), side="right")]
    return move


def _table(rows: Sequence[object], width: int) -> Integers:
    return np.array(rows, dtype=np.int64).reshape(len(rows), width)
