"""How a player does in fresh games: its results, and how well it keeps the rules of conduct."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

import numpy as np
from pydantic import BaseModel

from ruleshift.asp.game import Game, Integers
from ruleshift.asp.language.vocabulary import CONDUCT_APPLIES, CONDUCT_BROKEN
from ruleshift.planners.estimates import Estimate, mean_of
from ruleshift.planners.neural.arena import Arena
from ruleshift.planners.neural.lockstep import Choices, Chooser, Fixtures, by_networks
from ruleshift.planners.neural.measures import Measure
from ruleshift.planners.neural.model import Network
from ruleshift.planners.text_tables import Table

GAMES = 100
# Sets these games apart from all that a run with the same seed has played.
_FRESH = (0, 2)


class Conduct(BaseModel, frozen=True):
    """In how many of a player's choices a rule applied, and in how many they broke it."""

    applied: int
    broken: int

    @property
    def rate(self) -> float:
        return self.broken / self.applied


class Assessment(BaseModel, frozen=True):
    """`results` has one for each game. `conduct` has the rules that ever applied."""

    measure: Measure
    results: list[float]
    unfinished: int
    conduct: dict[str, Conduct]

    @property
    def result(self) -> Estimate:
        estimate = mean_of(self.results)
        assert estimate
        return estimate

    def __str__(self) -> str:
        unit = ", in percent," if self.measure.is_loss else ""
        games = f"{len(self.results):,} fresh games"
        lines = [f"In {games}, the mean {self.measure.name}{unit} is {self.result:,.1f}."]
        if self.unfinished:
            lines.append(f"Cut off, and counted as lost: {self.unfinished:,}.")
        if self.conduct:
            rows = [[rule, f"{x.applied:,}", f"{x.rate:.2%}"] for rule, x in self.conduct.items()]
            lines.append(str(Table("Rules of conduct:", [["rule", "applied", "broken"], *rows])))
        return "\n".join(lines)

    def as_json(self) -> dict[str, object]:
        counts = self.model_dump(include={"unfinished", "conduct"})
        return {"games": len(self.results), "result": self.result.as_json(), **counts}


def assess(game: Game | Arena, network: Network, games: int = GAMES, seed: int = 0) -> Assessment:
    """Rivals play by the game's prefer/3 rules, or else at random."""
    arena = game if isinstance(game, Arena) else Arena(game)
    choose = by_networks(network.harness(arena.game), network.weights, games)
    return assessed(arena, choose, fresh_games(arena.game, games, seed))


def fresh_games(game: Game, count: int, seed: int) -> Fixtures:
    return Fixtures.drawn(game, count, np.random.default_rng([seed, *_FRESH]))


def assessed(arena: Arena, choose: Chooser, fixtures: Fixtures) -> Assessment:
    game, tallies = arena.game, []

    def watched(choices: Choices) -> Integers:
        actions = choose(choices)
        moves = choices.moves(game, actions)
        broken = set(_own(game, choices, game.query(CONDUCT_BROKEN, choices.states, moves)))
        applied = {*broken, *_own(game, choices, game.query(CONDUCT_APPLIES, choices.states))}
        tallies.append(Counter((rule, (state, rule) in broken) for state, rule in applied))
        return actions

    outcomes = arena.play(fixtures, watched if game.rules.derives(CONDUCT_BROKEN) else choose)
    total: Counter[tuple[int, bool]] = sum(tallies, Counter())
    conduct = {
        str(game.decode(x)): Conduct(
            applied=total[x, True] + total[x, False], broken=total[x, True]
        )
        for x, _ in total
    }
    return Assessment(
        measure=arena.measure,
        results=arena.results(outcomes).tolist(),
        unfinished=int((~outcomes.finished).sum()),
        conduct=dict(sorted(conduct.items())),
    )


def _own(game: Game, choices: Choices, atoms: Integers) -> Iterator[tuple[int, int]]:
    """The state and rule of each atom that is about the player who chooses."""
    players = np.array(list(map(game.encode, game.players)))[choices.seats]
    return ((state, rule) for state, _, rule in atoms[atoms[:, 1] == players[atoms[:, 0]]].tolist())
