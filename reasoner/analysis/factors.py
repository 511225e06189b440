"""A game as independent subgames: behavioural factors, merged until the goals split over them."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, TypeAlias

import numpy as np

from ruleshift.asp.game import Flags, Game, Integers
from ruleshift.asp.terms import Term, order
from ruleshift.reasoner.analysis.behaviour import Division, behavioural_factors
from ruleshift.reasoner.analysis.dependence import Dependence, Members, bits, union
from ruleshift.reasoner.analysis.formulas import Formulas
from ruleshift.reasoner.analysis.goals import Join, goal_factors, join
from ruleshift.reasoner.analysis.inputs import Moves, evaluated
from ruleshift.reasoner.analysis.samples import Sample

Combination: TypeAlias = Literal["append", "interleave", "parallel"]

# In a larger circuit, behavioural factors that the goals would merge are not worth a proof.
_FEW_CONNECTIONS = 10_000


@dataclass(frozen=True)
class Factor:
    """Some fluents, and the moves that affect them, each a player and an action.

    It `matters` if the ending or a payoff reads it.
    """

    fluents: tuple[Term, ...]
    moves: tuple[tuple[Term, Term], ...]
    matters: bool = True


@dataclass(frozen=True)
class Factoring:
    """A game that does not divide has one factor, and then nothing is shared or joined.

    factors      whether a factor's move is legal, and what its fluents become, depend only on
                 its own fluents and moves and the shared fluents
    behavioural  the same, before they were merged for the sake of the goals
    shared       fluents that take the same course whatever is played, such as the turn
    combination  how plans for the factors make one plan
    ending       how the factors' endings make the game's
    payoffs      the same for each player and payoff; no player's best is lossy
    """

    game: Game
    factors: tuple[Factor, ...]
    behavioural: tuple[Factor, ...]
    formulas: Formulas | None = None
    shared: tuple[Term, ...] = ()
    combination: Combination | None = None
    ending: Join | None = None
    payoffs: Mapping[tuple[Term, Term], Join] = field(default_factory=dict)

    @cached_property
    def slots(self) -> tuple[Integers, ...]:
        """Each factor's columns in a state."""
        columns = ([self.game.slots[each] for each in factor.fluents] for factor in self.factors)
        return tuple(np.array(each, np.int64) for each in columns)

    def factor_of(self, movers: Integers, actions: Integers) -> Integers:
        """The factor of each mover's action, or -1 for one that affects none, such as a pass."""
        if len(self.factors) == 1:
            return np.zeros(np.broadcast(movers, actions).shape, np.int64)
        moves, owners = self._owners
        return owners[moves.places(movers, actions)]

    def best(self, player: Term) -> Join | None:
        """How a player's highest payoff splits."""
        own = [payoff for each, payoff in self.payoffs if each == player]
        return self.payoffs[player, max(own, key=order)] if own else None

    def satisfied(self, condition: Join, states: Integers) -> Flags:
        """(n, factors): whether each factor meets its share of a condition, unless lossy."""
        if not self.formulas or condition.kind == "lossy":
            raise ValueError("this condition does not split over the factors")
        wanted = {each for piece in condition.pieces for case in piece for each in case}
        truth = evaluated(self.game, self.formulas, wanted, states)
        met = np.zeros((len(states), len(self.factors)), bool)
        for column, piece in zip(met.T, condition.pieces, strict=True):
            for case in piece:
                column |= np.all([truth[each] for each in case], axis=0)
        return met

    @cached_property
    def _owners(self) -> tuple[Moves, Integers]:
        owners = {move: at for at, factor in enumerate(self.factors) for move in factor.moves}
        return Moves(self.game, list(owners)), np.array([*owners.values(), -1], np.int64)


def undivided(game: Game, formulas: Formulas | None = None) -> Factoring:
    """The whole game as one factor. Without a circuit its moves are not listed."""
    moves = map(formulas.move, formulas.legal) if formulas else ()
    whole = Factor(tuple(formulas.values) if formulas else game.fluents, tuple(moves))
    return Factoring(game, (whole,), (whole,))


def find_factors(
    game: Game, formulas: Formulas, sample: Sample, random: np.random.Generator
) -> Factoring:
    """Raises SolverStoppedError if the proof of independence takes too long."""
    dependence, whole = Dependence(formulas), undivided(game, formulas)
    goals = sorted(formulas.goals, key=lambda goal: tuple(map(order, goal)))
    best = {player: formulas.goals[player, payoff] for player, payoff in goals}
    conditions = [formulas.terminal, *best.values()]
    is_small = sum(len(gate.inputs) for gate in formulas.circuit.gates) < _FEW_CONNECTIONS

    def worth_proving(parts: list[Members]) -> bool:
        return is_small or len(goal_factors(dependence, parts, conditions)) > 1

    if (division := behavioural_factors(game, dependence, sample, random, worth_proving)) is None:
        return whole
    parts = goal_factors(dependence, division.parts, conditions)
    behavioural = tuple(_factor(dependence, part) for part in division.parts)
    if len(parts) == 1:
        return Factoring(game, whole.factors, behavioural)
    factors = tuple(_factor(dependence, part) for part in parts)
    return Factoring(
        game,
        factors,
        behavioural,
        formulas,
        shared=tuple(dependence.fluents[bit] for bit in bits(division.clock)),
        combination=_combination(Factoring(game, factors, factors), dependence, division, sample),
        ending=join(dependence, parts, formulas.terminal),
        payoffs={goal: join(dependence, parts, formulas.goals[goal]) for goal in goals},
    )


def _factor(dependence: Dependence, part: Members) -> Factor:
    formulas, first_move = dependence.formulas, len(dependence.fluents)
    return Factor(
        tuple(dependence.fluents[bit] for bit in bits(part & dependence.all_fluents)),
        tuple(formulas.move(dependence.moves[bit]) for bit in bits(part >> first_move)),
        bool(part & dependence.reads(formulas.terminal, *formulas.goals.values())),
    )


def _combination(
    factoring: Factoring, dependence: Dependence, division: Division, sample: Sample
) -> Combination:
    """Plans can be appended if one player has them all, and no factor minds when it is played."""
    owners = factoring.factor_of(np.arange(sample.moves.shape[1]), sample.moves)
    played = np.array([(owners == at).any(axis=1) for at in range(len(factoring.factors))])
    if (played.sum(axis=0) > 1).any():
        return "parallel"
    changed = sample.before != sample.after
    drifts = any(
        changed[~steps][:, slots].any()
        for steps, slots in zip(played, factoring.slots, strict=True)
    )
    timed = division.clock & union(dependence.needs[bit] for bit in bits(union(division.parts)))
    return "interleave" if drifts or timed or len(factoring.game.players) > 1 else "append"
