"""What to play now, and why: the planner's search, with worth/4 to settle what it cannot.

>>> from ruleshift.asp.engines import load_game
>>> start = Position.start(load_game("pig"))
>>> advise(start.changed({"pot": 19})).action, advise(start.changed({"pot": 21})).action
('roll', 'bank')
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ruleshift.asp.engines import engine_of
from ruleshift.asp.game import Game
from ruleshift.asp.language import vocabulary
from ruleshift.asp.native.game import NativeGame
from ruleshift.asp.position import Position
from ruleshift.asp.problems import InputError, Problem
from ruleshift.asp.progress import Progress, silent
from ruleshift.asp.terms import Term
from ruleshift.planners.allowance import COSTLY, cost_of_a_move
from ruleshift.planners.alternatives import Advice, Alternative, Worth
from ruleshift.planners.insight import STUDY, study
from ruleshift.planners.lookahead import Lookahead
from ruleshift.planners.mcts.layout import VALUE_UNIT
from ruleshift.planners.mcts.leaves import Evaluator
from ruleshift.planners.mcts.planner import Candidate, Decision, Planner
from ruleshift.planners.mcts.settings import MAX_PLAYOUT_MOVES, Budget, Settings
from ruleshift.planners.puzzles.plans import PuzzlePlan, find_plan, is_puzzle
from ruleshift.planners.valuation import valuation
from ruleshift.planners.worth import known_player, with_worth
from ruleshift.reasoner.odds.effort import STEPS_COMPILED, STEPS_ON_CLINGO

MAX_SIMULATIONS = 20_000
# A gap of fewer standard errors than this may be luck.
CLEAR_GAP = 3

# Values that differ only by the order of their sums must tie.
_DIGITS = 6
# Where worth/4 can judge a playout that is cut off, many short ones say more than one long one.
_FEWEST_PLAYOUTS_AN_ACTION = 16
_STEPS_ON_CLINGO_WITH_WORTH = 300
_PLAYOUTS_FOR_A_TIE = 512
_SEARCHED = (vocabulary.PREFER, vocabulary.UNWISE, vocabulary.WORTH, vocabulary.WORTH_SCALE)


class _Outlook(NamedTuple):
    """Where an action leads at once. `result` is its odds of a win there, less a loss's."""

    worth: Worth
    result: float


def advise(
    position: Position,
    player: Term | None = None,
    progress: Progress = silent,
    *,
    seed: int = 0,
    budget: Budget | None = None,
) -> Advice:
    """Rank a player's listed legal actions. By default the player is the first who has a choice.

    Every action gets one simulation at least, unless moves are costly. In a puzzle, half of a
    budget's seconds go to the search for a plan. Raises InputError if the player has no move here.
    """
    player = _mover(position, player)
    actions = position.legal()[player]
    valued = with_worth(position, progress)
    progress("Looking ahead", 0, 1)
    ahead = Lookahead(valued, player, actions, seed)
    outlooks = dict(zip(actions, _outlooks(valued, player, ahead), strict=True))
    budget, settings = _effort(valued.game, len(actions), budget)
    insight, plan = study(valued.game, replace(STUDY, seconds=budget.seconds), seed, progress), None
    if is_puzzle(valued.game):
        budget = replace(budget, seconds=budget.seconds and budget.seconds / 2)
        timed = Budget(seconds=budget.seconds) if budget.seconds else None
        plan = find_plan(valued, timed, seed, progress, insight=insight)
    planner = Planner(valued.game, settings, progress, insight)
    decision = planner.search(valued, player, budget, seed, everything=True)
    evaluator = planner.evaluator
    planned = _planned(evaluator, plan, decision) if plan else None
    if plan and plan.actions and not planned:
        plan = None
    mixed = _others_choose(position, player)
    if not (planned or mixed):
        decision = _with_hopeful_first(valued, player, decision, evaluator, seed)
    alternatives = _ranked(decision, outlooks, planned, mixed=mixed)
    notes = (*_caveats(decision, settings), *sorted(ahead.notes))
    return Advice(player, alternatives, decision.simulations, bool(evaluator.win), notes, plan)


def _effort(game: Game, actions: int, budget: Budget | None) -> tuple[Budget, Settings]:
    """Playouts are kept short enough that the first for each action fit in the default budget."""
    cost = cost_of_a_move(game)
    if cost >= COSTLY:
        return budget or Budget(MAX_SIMULATIONS, moves=STEPS_COMPILED // cost), Settings()
    compiled = (
        isinstance(game, NativeGame)
        and game.compiles("prefer")
        and game.compiles_queries(_SEARCHED)
    )
    if game.rules.derives(vocabulary.WORTH):
        moves = STEPS_COMPILED // cost if compiled else _STEPS_ON_CLINGO_WITH_WORTH
        depth = moves // (actions * _FEWEST_PLAYOUTS_AN_ACTION)
    else:
        moves = STEPS_COMPILED // cost if compiled else STEPS_ON_CLINGO
        depth = 2 * moves // actions
    budget = budget or Budget(MAX_SIMULATIONS, moves=moves)
    if budget.simulations:
        budget = replace(budget, simulations=max(budget.simulations, actions))
    return budget, Settings(depth=min(depth, MAX_PLAYOUT_MOVES))


def _outlooks(position: Position, player: Term, ahead: Lookahead) -> Iterator[_Outlook]:
    found, mean = valuation(position.game, ahead.leaves.states, player), ahead.leaves.mean
    terms = {term: mean(amounts) for term, amounts in found.terms.items()}
    rivals, ending = mean(found.rivals), mean(found.ending)
    for index, result in enumerate(mean(found.results)):
        own = {term: _tidy(amounts[index]) for term, amounts in terms.items()}
        yield _Outlook(Worth(own, _tidy(rivals[index]), _tidy(ending[index])), _tidy(result))


def _planned(evaluator: Evaluator, plan: PuzzlePlan, decision: Decision) -> Candidate | None:
    """The plan's first action at the plan's value, unless it is unwise or the tree saw more."""
    if plan.payoff is None:
        return None
    value = evaluator.of_endings(np.array([[plan.payoff]])).item()
    first = next(each for each in decision.candidates if each.action == plan.actions[0])
    beaten = any(each.wise and each.value > value + 1 / VALUE_UNIT for each in decision.candidates)
    if not first.wise or (beaten and not plan.proved):
        return None
    return replace(first, value=value, proved=plan.proved)


def _with_hopeful_first(
    position: Position, player: Term, decision: Decision, evaluator: Evaluator, seed: int
) -> Decision:
    """Of actions proved level, short of a win, the best in random play tempts rivals most."""
    game, highest = position.game, max(each.value for each in decision.candidates)
    level = [each for each in decision.candidates if each.proved and each.value == highest]
    if len(level) < 2 or highest >= evaluator.bounds(position)[1] or engine_of(game) == "clingo":
        return decision
    waiting = {mover: actions[0] for mover, actions in position.legal().items()}
    seeds = np.random.default_rng(seed).integers(2**63, size=_PLAYOUTS_FOR_A_TIE)

    def hope(each: Candidate) -> int:
        after = np.tile(position.after(waiting | {player: each.action}).row, (len(seeds), 1))
        goals = game.playout(after, seeds, max_steps=MAX_PLAYOUT_MOVES).goals
        return int(goals[:, game.players.index(player)].sum())

    others = (each for each in decision.candidates if each not in level)
    return replace(decision, candidates=(*sorted(level, key=hope, reverse=True), *others))


def _ranked(
    decision: Decision, outlooks: Mapping[Term, _Outlook], planned: Candidate | None, *, mixed: bool
) -> tuple[Alternative, ...]:
    """The advised action is the one of most worth among those that may be the search's best."""
    wise = [each for each in decision.candidates if each.wise]
    highest = max(each.value for each in wise)

    def merit(each: Candidate) -> tuple[float, ...]:
        worth, result = outlooks[each.action]
        return each.odds * mixed, _tidy(worth.total), _tidy(each.value), result

    close = (c for c in wise if _tidy(highest - c.value) <= CLEAR_GAP * c.error)
    best = planned or max(close, key=merit)
    others = [each for each in decision.candidates if each.action != best.action]
    others.sort(key=lambda c: (_tidy(min(c.value, best.value)), c.wise, merit(c)), reverse=True)
    return tuple(
        Alternative(
            each.action,
            _tidy(min(each.value, best.value)),
            _tidy(each.value),
            each.visits,
            each.wise,
            outlooks[each.action].worth,
            _tidy(each.odds) if mixed else None,
            each.proved,
        )
        for each in (best, *others)
    )


def _caveats(decision: Decision, settings: Settings) -> Iterator[str]:
    if untried := sum(not each.visits for each in decision.candidates):
        yield f"The budget left {untried:,} of the actions untried, and they have the lowest value."
    if decision.unvalued:
        yield (
            f"{decision.unvalued:,} playouts had not ended after {settings.depth:,} moves, "
            "and count as the average of those that had."
        )


def _mover(position: Position, player: Term | None) -> Term:
    named = None if player is None else known_player(position.game, player)
    movers = list(position.legal())
    if position.terminal:
        raise InputError(Problem("the game is over, so there is nothing to advise"))
    if not movers:
        remedy = "Choose a position where a player decides, or ask `ruleshift odds` what may come."
        raise InputError(Problem("chance is to move, so there is nothing to advise", remedy=remedy))
    if named is not None and named not in movers:
        remedy = f"It is the move of {' and '.join(f'`{mover}`' for mover in movers)}."
        raise InputError(Problem(f"`{named}` is not to move here", remedy=remedy))
    # In GDL everyone moves at each step, if only to do nothing.
    choosing = (mover for mover, actions in position.legal().items() if len(actions) > 1)
    return next(choosing, movers[0]) if named is None else named


def _others_choose(position: Position, player: Term) -> bool:
    return any(len(actions) > 1 for mover, actions in position.legal().items() if mover != player)


def _tidy(number: float) -> float:
    return round(float(number), _DIGITS) + 0.0
