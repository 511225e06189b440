"""Plays many games side by side. The engine makes every move but one player's choices."""

from __future__ import annotations

import itertools
from collections.abc import Callable
from dataclasses import dataclass
from multiprocessing.pool import ThreadPool
from typing import NamedTuple, TypeAlias

import numpy as np

from ruleshift.asp.game import NO_MOVE, Flags, Game, Integers, Policy
from ruleshift.asp.language.vocabulary import PREFER
from ruleshift.planners.imitation.capture import Decisions, lone_moves
from ruleshift.planners.imitation.examples import Examples
from ruleshift.planners.neural.networks import Networks
from ruleshift.planners.neural.wiring import Harness

# Sets each of a game's choices apart in its stream of random numbers.
_STRIDE = 0x2545F4914F6CDD1D
_WORDS_A_BATCH = 500_000
# A player who is back in one state so often is going round in circles.
_MOST_RETURNS = 50
# Sets these games apart from all others with the same seed.
_SCRIPTED = (0, 3)


class Choices(NamedTuple):
    """The games that await a choice: their numbers, and a state, seat and seed for each.

    options  rows of an index into these and a legal action, sorted
    """

    games: Integers
    states: Integers
    seats: Integers
    seeds: Integers
    options: Integers

    def moves(self, game: Game, actions: Integers) -> Integers:
        return lone_moves(game, self.seats, actions)


Chooser: TypeAlias = Callable[[Choices], Integers]


@dataclass(frozen=True)
class Fixtures:
    """Games to play: the seed of each, and the seat of the player who chooses."""

    seeds: Integers
    seats: Integers

    @classmethod
    def drawn(cls, game: Game, count: int, random: np.random.Generator) -> Fixtures:
        """Seats rotate."""
        players = len(game.players)
        seats = (np.arange(count) + random.integers(players)) % players
        return cls(random.integers(2**62, size=count), seats)

    def __len__(self) -> int:
        return len(self.seeds)

    def first(self, count: int) -> Fixtures:
        return Fixtures(self.seeds[:count], self.seats[:count])

    def repeated(self, times: int) -> Fixtures:
        return Fixtures(np.tile(self.seeds, times), np.tile(self.seats, times))


@dataclass(frozen=True)
class Outcomes:
    """For each game. A game that was cut off pays 0."""

    last: Integers
    seats: Integers
    steps: Integers
    finished: Flags
    payoffs: Integers


def own_policy(game: Game) -> Policy:
    return "prefer" if game.rules.derives(PREFER) else "random"


def play(
    game: Game, fixtures: Fixtures, choose: Chooser, max_steps: int = 0, workers: int = 1
) -> Outcomes:
    """Rivals play by the game's prefer/3 rules, or else at random. `workers` changes no result."""
    count, start = len(fixtures), game.start()
    steps, payoffs = np.zeros((2, count), np.int64)
    outcomes = Outcomes(np.tile(start, (count, 1)), fixtures.seats, steps, steps > 0, payoffs)
    batches = min(count, max(workers, outcomes.last.size // _WORDS_A_BATCH))

    def run(numbers: Integers) -> None:
        _play(game, fixtures, choose, max_steps or game.rules.most_steps, numbers, outcomes)

    if workers == 1:
        for numbers in np.array_split(np.arange(count), batches):
            run(numbers)
    else:
        with ThreadPool(workers) as pool:
            pool.map(run, np.array_split(np.arange(count), batches))
    return outcomes


def _play(
    game: Game, fixtures: Fixtures, choose: Chooser, limit: int, games: Integers, into: Outcomes
) -> None:
    policy = own_policy(game) if len(game.players) > 1 else "random"
    states, seats, seeds = into.last[games], fixtures.seats[games], fixtures.seeds[games]
    actions = np.full(len(games), NO_MOVE)
    landmarks, returns = states, np.zeros(len(games), np.int64)
    for made in itertools.count(1):
        played = game.advance(states, seats, actions, seeds, max_steps=limit, policy=policy)
        into.steps[games] += played.steps
        states, options, seeds = played.last, played.options, seeds + _STRIDE
        waiting = np.bincount(options[:, 0], minlength=len(games)) > 0
        returns += (states == landmarks).all(axis=1)
        waiting &= (into.steps[games] < limit) & (returns < _MOST_RETURNS)
        if made.bit_count() == 1:  # Moving them ever more seldom finds a circle of any length.
            landmarks, returns = states, np.zeros_like(returns)
        if not waiting.all():
            ended = np.flatnonzero(played.finished & (into.steps[games] <= limit))
            into.last[games[~waiting]] = states[~waiting]
            into.finished[games[ended]] = True
            into.payoffs[games[ended]] = played.goals[ended, seats[ended]]
            games, states, seats, seeds = (each[waiting] for each in (games, states, seats, seeds))
            landmarks, returns = landmarks[waiting], returns[waiting]
            if not len(games):
                return
            options = options[waiting[options[:, 0]]]
            options[:, 0] = (waiting.cumsum() - 1)[options[:, 0]]
        actions = choose(Choices(games, states, seats, ~seeds, options))


def by_networks(harness: Harness, networks: Networks, games_each: int) -> Chooser:
    """The first network plays the first so many games, the second the next, and so on."""

    def choose(choices: Choices) -> Integers:
        own = networks if len(networks) == 1 else networks[choices.games // games_each]
        return harness.actions(own, choices.states, choices.seats, choices.options)

    return choose


def by_policy(game: Game, policy: Policy) -> Chooser:
    def choose(choices: Choices) -> Integers:
        states, seeds = choices.states, choices.seeds
        moves = game.playout(states, seeds, max_steps=1, policy=policy, record=True).all_moves
        assert moves is not None
        return moves[np.arange(len(states)), choices.seats]

    return choose


def scripted_examples(game: Game, games: int, seed: int = 0) -> Examples:
    """The choices that the game's prefer/3 rules make, from one seat in each of some games."""
    fixtures = Fixtures.drawn(game, games, np.random.default_rng([seed, *_SCRIPTED]))
    return examples_of(game, fixtures, "prefer")[0]


def examples_of(game: Game, fixtures: Fixtures, policy: Policy) -> tuple[Examples, Outcomes]:
    """The choices that a policy makes in some games."""
    scripted, made = by_policy(game, policy), []

    def choose(choices: Choices) -> Integers:
        actions = scripted(choices)
        made.append((choices.games, choices.states, choices.moves(game, actions)))
        return actions

    outcomes = play(game, fixtures, choose)
    if not made:
        return Examples([]), outcomes
    games, states, moves = map(np.concatenate, zip(*made, strict=True))
    each_game = (games == number for number in np.unique(games))
    return Examples([Decisions.among(game, states[x], moves[x]) for x in each_game]), outcomes
