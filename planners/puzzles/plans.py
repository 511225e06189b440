"""Finds a plan for a puzzle: a game of one player and no chance."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Literal, TypeAlias

from ruleshift.asp.engines import engine_of
from ruleshift.asp.game import Game
from ruleshift.asp.language import vocabulary
from ruleshift.asp.position import Position
from ruleshift.asp.problems import InputError, Problem
from ruleshift.asp.progress import Progress, silent
from ruleshift.asp.terms import Term
from ruleshift.planners.allowance import Allowance
from ruleshift.planners.insight import Insight, study
from ruleshift.planners.mcts.choices import idles, without_idle
from ruleshift.planners.mcts.leaves import payoff_bounds
from ruleshift.planners.mcts.settings import Budget, Settings
from ruleshift.planners.puzzles.beam import Find, Quest, search
from ruleshift.planners.puzzles.factored import openings
from ruleshift.planners.puzzles.guides import Guides
from ruleshift.reasoner.odds.effort import STEPS_ON_CLINGO
from ruleshift.reasoner.phrases import counted, wrapped

Status: TypeAlias = Literal["solved", "best", "impossible", "out_of_budget"]

MOVES = 1_000_000

# How much of the budget may be used by the end of each attempt that a factoring allows.
_FACTORS_ALONE, _FACTORS_THAT_MATTER = 0.4, 0.7
_VERDICTS: dict[Status, str] = {
    "solved": "the most that the rules give",
    "best": "and no plan does better",
    "out_of_budget": "the best that was found before the budget ran out",
}


@dataclass(frozen=True)
class PuzzlePlan:
    """Actions that were checked on the game, and the payoff at their end.

    solved         the payoff is the highest in the rules
    best           every state was seen, and no plan of listed actions pays more
    impossible     every state was seen, and the game cannot be ended
    out_of_budget  a better plan may exist

    `payoff` is None if no ending was found. `states` counts those that the search looked at, and
    `course` has the position before each action.
    """

    status: Status
    actions: tuple[Term, ...]
    payoff: int | None
    states: int
    course: tuple[Position, ...] = field(default=(), repr=False, compare=False)

    @property
    def proved(self) -> bool:
        return self.status != "out_of_budget"

    @property
    def action(self) -> Term | None:
        """What to play now. None if there is nothing to lose by leaving it to the tree search."""
        if not self.actions:
            return None
        worst, _ = payoff_bounds(self.course[0])
        return self.actions[0] if self.proved or self.payoff != worst else None

    def rest_from(self, position: Position) -> PuzzlePlan | None:
        """What is left of the plan, if it passes through the position."""
        for done, expected in enumerate(self.course):
            if expected.game is position.game and (expected.row == position.row).all():
                return replace(self, actions=self.actions[done:], course=self.course[done:])
        return None

    def __str__(self) -> str:
        if self.status == "impossible":
            return "No plan ends the game."
        if self.payoff is None:
            return "No plan that ends the game was found before the budget ran out."
        length = counted(len(self.actions), "move")
        heading = f"A plan of {length} gets {self.payoff}, {_VERDICTS[self.status]}:"
        return f"{heading}\n{wrapped(', '.join(map(str, self.actions)), '  ', '  ')}".rstrip()

    def as_json(self) -> dict[str, object]:
        actions = list(map(str, self.actions))
        return {
            "status": self.status,
            "actions": actions,
            "payoff": self.payoff,
            "states": self.states,
        }


def is_puzzle(game: Game) -> bool:
    return len(game.players) == 1 and not game.rules.derives(vocabulary.CHANCE)


def usual_budget(game: Game, share: float = 1) -> Budget:
    """The whole of it takes a few seconds."""
    return Budget(moves=int(share * (STEPS_ON_CLINGO if engine_of(game) == "clingo" else MOVES)))


def find_plan(
    position: Position,
    budget: Budget | None = None,
    seed: int = 0,
    progress: Progress = silent,
    *,
    insight: Insight | None = None,
    known: PuzzlePlan | None = None,
    memory: int = Settings.memory,
) -> PuzzlePlan:
    """Without an `insight` the game is studied first. What is left of a `known` plan stands, unless
    a better is found. Raises InputError if the game is no puzzle, or at a fault in the rules.
    """
    game = position.game
    if not is_puzzle(game):
        raise InputError(Problem("only a game of one player and no chance has a plan"))
    known = known and known.rest_from(position)
    if known and known.proved:
        return known
    insight = insight or study(game, seed=seed, progress=progress)
    allowance = Allowance(game, budget or usual_budget(game), progress, "Looking for a plan")
    _, top = payoff_bounds(position)
    best = Find(list(map(game.encode, known.actions)), known.payoff or 0) if known else Find()
    for found in _attempts(position, top, insight, Guides(game, insight, allowance, seed), memory):
        best = found if found.payoff > best.payoff or found.exhaustive else best
        if best.payoff >= top:
            break
    if best.payoff == -math.inf:
        status: Status = "impossible" if best.exhaustive else "out_of_budget"
        return PuzzlePlan(status, (), None, allowance.states)
    actions = tuple(map(game.decode, best.actions))
    *course, end = _course(position, actions)
    payoff = end.goals()[game.players[0]]
    assert end.terminal
    assert isinstance(payoff, int)
    status = "solved" if payoff >= top else "best" if best.exhaustive else "out_of_budget"
    return PuzzlePlan(status, actions, payoff, allowance.states, tuple(course))


def _attempts(
    position: Position, top: int, insight: Insight, guides: Guides, memory: int
) -> Iterator[Find]:
    """Only the last, which leaves nothing out, can prove that there is no better plan."""
    game, start = position.game, position.row
    if factoring := insight.factoring:
        allowed = partial(without_idle, game, factoring=factoring)
        for opening in openings(factoring, start, guides, memory, _FACTORS_ALONE):
            *_, reached = _course(position, list(map(game.decode, opening)))
            until = (guides.allowance.used + _FACTORS_THAT_MATTER) / 2
            rest = search(Quest(reached.row, top, allowed), guides, memory, until)
            yield Find(opening + rest.actions, rest.payoff)
        if idles(factoring):
            found = search(Quest(start, top, allowed), guides, memory, _FACTORS_THAT_MATTER)
            yield replace(found, exhaustive=False)
    yield search(Quest(start, top), guides, memory)


def _course(position: Position, actions: Sequence[Term]) -> Iterator[Position]:
    """Each position on the way, from the first to the last. The game checks every move."""
    yield position
    for action in actions:
        yield (position := position.after({position.game.players[0]: action}))
