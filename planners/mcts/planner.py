"""Chooses an action by Monte Carlo tree search.

>>> game = load_game("pig")
>>> position = Position.start(game).changed({"score(ann)": 44, "score(bob)": 48, "pot": 6})
>>> decision = Planner(game).search(position, "ann", Budget(simulations=200))
>>> decision.action, decision.candidates[0].value
('bank', 100.0)
"""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from random import Random

import numpy as np

from ruleshift.asp.engines import load_game
from ruleshift.asp.game import Flags, Game, Integers
from ruleshift.asp.language import vocabulary
from ruleshift.asp.position import Position
from ruleshift.asp.problems import InputError, Problem
from ruleshift.asp.progress import Progress, silent
from ruleshift.asp.terms import Term, order
from ruleshift.planners.allowance import COSTLY, cost_of_a_move
from ruleshift.planners.insight import Insight
from ruleshift.planners.mcts.choices import idles, with_priors, without_idle, without_unwise
from ruleshift.planners.mcts.layout import CHOICE_ACTION, CHOICE_MOVER, CHOICE_WEIGHT
from ruleshift.planners.mcts.leaves import Evaluator
from ruleshift.planners.mcts.meter import Meter
from ruleshift.planners.mcts.pool import Stakes
from ruleshift.planners.mcts.root import Root, Tally
from ruleshift.planners.mcts.settings import Budget, Settings
from ruleshift.planners.mcts.tree import Tree
from ruleshift.planners.worth import known_player
from ruleshift.reasoner.odds.forecasts import with_forecasts

_DEFAULTS = Settings()
_NO_INSIGHT = Insight()


@dataclass(frozen=True)
class Candidate:
    """An action that was weighed.

    value  the player's share of the win in percent, or else their goal, as `leaves` describes
    error  the standard error of its gap to prefer/3's favourite, where the search defends one,
           and else to the highest value; infinite if the visits are too few
    odds   how often to play it, which is 0 or 1 unless others move at the same time
    wise   false if unwise/2 rules it out, in which case it was weighed only on request
    proved the value is exact, if everyone plays best and rivals break ties against the player
    """

    action: Term
    visits: int
    value: float
    error: float
    odds: float
    wise: bool
    proved: bool = False


@dataclass(frozen=True)
class Decision:
    """`action` is drawn by the odds of `candidates`, which has the likeliest first.

    A forced action takes no search, and has no candidates. `unvalued` counts the playouts that
    did not end in a game without worth/4, and were taken for the average of those that did.
    """

    action: Term
    candidates: tuple[Candidate, ...] = ()
    simulations: int = 0
    unvalued: int = 0
    nodes: int = 0
    bytes_used: int = 0


class Planner:
    """Keeps nothing from one search to the next, so threads may share it.

    `game` is the given one with its forecasts. A position of any other is matched by its fluents.
    `insight` is what `planners.insight.study` found out about the game.
    """

    def __init__(
        self,
        game: Game | str | Path,
        settings: Settings = _DEFAULTS,
        progress: Progress = silent,
        insight: Insight = _NO_INSIGHT,
    ) -> None:
        self.game = with_forecasts(game if isinstance(game, Game) else load_game(game), progress)
        self._progress = progress
        self._insight = insight
        self.evaluator = Evaluator(self.game, settings, insight.heuristics)

    def search(
        self,
        position: Position,
        player: Term,
        budget: Budget,
        seed: int = 0,
        *,
        everything: bool = False,
    ) -> Decision:
        """With `everything`, even forced and unwise actions are weighed, and none is favoured.

        With fewer simulations than actions, only the most preferred are tried. Where moves are
        costly, the budget may run out before each action is. Raises InputError if the player has
        no move here, or at a fault in the rules.
        """
        meter, game = Meter(budget, self._progress), self.game
        if position.game is not game:
            position = Position.of(game, position.state)
        mover, state = game.players.index(known_player(game, player)), position.row[None]
        rows = game.legal(state)
        if mover not in rows[:, CHOICE_MOVER]:
            raise InputError(Problem(f"`{game.players[mover]}` is not to move here"))
        wise_rows = without_unwise(game, state, rows) if len(rows) > 1 else rows
        if not everything:
            wise_rows = without_idle(game, wise_rows, self._insight.factoring)
        wise_actions = self._actions(wise_rows, mover)
        if len(wise_actions) == 1 and not everything:
            return Decision(wise_actions[0])
        rows = self._in_order(
            with_priors(game, state, rows if everything else wise_rows), wise_rows, seed
        )
        own = rows[:, CHOICE_MOVER] == mover
        if (alone := _is_alone(rows, mover)) and not self._is_costly:
            rows = rows[~own | (np.cumsum(own) <= (budget.simulations or len(rows)))]
        actions, random = self._actions(rows, mover), np.random.default_rng(seed)
        stakes = Stakes(mover, *self.evaluator.bounds(position))
        tree = Tree(game, self.evaluator, self._insight, position.row, rows, stakes)
        root = Root(tree, meter, random, len(actions))
        wise = np.arange(len(actions)) < len(wise_actions)
        priors = rows[rows[:, CHOICE_MOVER] == mover, CHOICE_WEIGHT]
        tally = self._spend_alone(root, priors, wise, everything) if alone else root.mix(wise)
        # What was proved with some replies left out is a good guess, and no more.
        is_whole = not (game.rules.derives(vocabulary.UNWISE) or idles(self._insight.factoring))
        proved = ~np.isnan(tree.proved()) & is_whole
        # A dropped action's value is worked out from a gap, and may overshoot.
        values = tally.values.clip(stakes.worst, stakes.best)
        columns = (tally.visits, values, tally.errors, tally.odds, wise, proved)
        candidates = map(Candidate, actions, *(column.tolist() for column in columns))
        return Decision(
            actions[random.choice(len(actions), p=tally.odds)],
            tuple(sorted(candidates, key=lambda each: (-each.odds, -each.value))),
            meter.simulations,
            tree.unvalued,
            tree.nodes,
            tree.bytes_used,
        )

    @cached_property
    def _is_costly(self) -> bool:
        return cost_of_a_move(self.game) >= COSTLY

    def _spend_alone(self, root: Root, priors: Integers, wise: Flags, everything: bool) -> Tally:
        evidence = self.evaluator.settings.evidence
        if self._is_costly:
            tally = root.follow(wise)
        elif evidence and not everything and len(priors) > 1 and priors[0] > priors[1]:
            tally = root.reconsider(root.challenge(evidence), wise)
        elif everything or self.game.rules.derives(vocabulary.CHANCE):
            tally = root.reconsider(root.halve(wise), wise)
        else:
            root.try_each()
            tally = root.follow(wise)
        return root.with_proofs(tally, wise)

    def _actions(self, rows: Integers, mover: int) -> list[Term]:
        codes = rows[rows[:, CHOICE_MOVER] == mover, CHOICE_ACTION]
        return list(map(self.game.decode, codes.tolist()))

    def _in_order(self, rows: Integers, wise_rows: Integers, seed: int) -> Integers:
        """Each mover's wise actions first, then by prior, and then in clingo's order of terms.

        Where moves are costly only the first few may be tried, so those are drawn by lot.
        """
        wise = set(map(tuple, wise_rows[:, [CHOICE_MOVER, CHOICE_ACTION]].tolist()))

        def rank(row: list[int]) -> tuple[object, ...]:
            mover, code = row[CHOICE_MOVER], row[CHOICE_ACTION]
            unwise = (mover, code) not in wise
            return mover, unwise, -row[CHOICE_WEIGHT]

        listed = sorted(rows.tolist(), key=lambda row: order(self.game.decode(row[CHOICE_ACTION])))
        if self._is_costly:
            Random(seed).shuffle(listed)
        return np.array(sorted(listed, key=rank), np.int64)


def _is_alone(rows: Integers, mover: int) -> bool:
    """Whether nobody else has a choice. In GDL, those who wait have one idle action."""
    others = rows[rows[:, CHOICE_MOVER] != mover, CHOICE_MOVER]
    return len(others) == len(set(others.tolist()))
