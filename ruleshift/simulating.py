"""Plays many games, and reports on their balance."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ruleshift.asp.engines import engine_of, game_for
from ruleshift.asp.game import Game, Policy
from ruleshift.asp.language.vocabulary import PREFER
from ruleshift.asp.problems import InputError, Problem
from ruleshift.asp.progress import Progress, silent
from ruleshift.planners.balance import (
    ACTION_SAMPLE,
    ACTIONS,
    CUT_OFF,
    GOAL,
    LENGTH,
    WIN_SHARE,
    Balance,
    Measure,
    Simulation,
)
from ruleshift.planners.balance import simulate as play_plan
from ruleshift.planners.estimates import Estimate
from ruleshift.planners.simulation import Plan
from ruleshift.planners.text_tables import aligned
from ruleshift.reasoner.phrases import counted

MOST_RECORDED = 1_000_000

# Each topic's label and number format, in the order of the table.
_TOPICS = {
    WIN_SHARE: ("wins of {}", "z.1%"),
    GOAL: ("payoff of {}", "z,.1f"),
    LENGTH: ("steps a game", "z,.1f"),
    CUT_OFF: ("cut off", "z.1%"),
    ACTIONS: ("{} a game", "z,.2f"),
}


@dataclass(frozen=True)
class BalanceReport:
    """`novelty` names what the second balance was played under, if there is one."""

    simulation: Simulation
    novelty: str | None = None

    def __str__(self) -> str:
        plan, balances = self.simulation.plan, self.simulation.balances
        first = balances[0]
        lines = [
            f"{counted(plan.games, 'game')} of {first.game.rules.name}, policy {plan.policy}: "
            f"{counted(first.steps, 'step')} in {first.play_seconds:.2f} CPU seconds "
            f"on the {first.engine} engine.",
            "",
            *self._table(),
            "",
            "Brackets hold 95% intervals.",
        ]
        if len(first.game.players) > 1:
            lines[-1] += " Players who tie for the best payoff share the win."
        if any(balance.cut_off for balance in balances):
            counts = " and ".join(f"{balance.cut_off:,}" for balance in balances)
            lines.append(
                f"Games cut off at {plan.max_steps:,} steps: {counts}. "
                "They are nobody's win, and pay everyone 0."
            )
        if plan.games > ACTION_SAMPLE:
            lines.append(f"Actions were counted in the first {ACTION_SAMPLE} games.")
        return "\n".join(lines)

    def as_json(self) -> dict[str, object]:
        first, *others = map(_as_json, self.simulation.balances)
        difference = _by_topic(self.simulation.differences)
        for other in others:
            first["versus"] = {"novelty": self.novelty, **other, "difference": difference}
        return first

    def _table(self) -> list[str]:
        columns = [balance.estimates for balance in self.simulation.balances]
        rows = []
        if self.novelty:
            columns.append(self.simulation.differences)
            rows.append(["", "without", f"with {self.novelty}", "difference"])
        measures = sorted({measure for column in columns for measure in column})
        for topic, (label, spec) in _TOPICS.items():
            for measure in (each for each in measures if each[0] == topic):
                cells = (
                    format(each[measure], spec) if measure in each else "-" for each in columns
                )
                rows.append([label.format(measure[1]), *cells])
        return aligned(rows)


def simulate(
    game: Game,
    games: int = 100,
    *,
    policy: Policy = "random",
    versus: str | Path | None = None,
    record: str | Path | None = None,
    max_steps: int | None = None,
    workers: int = 1,
    seed: int = 0,
    progress: Progress = silent,
) -> BalanceReport:
    """Play from the start, and again under the novelty `versus`. `record` is a folder for logs."""
    if games < 1:
        raise InputError(Problem("there is no game to play", remedy="Ask for at least one."))
    if max_steps is not None and max_steps < 0:
        raise InputError(Problem("`max_steps` is negative", remedy="Leave it out for the default."))
    if record is not None and games > MOST_RECORDED:
        cause = f"that is {games:,} games to record, and the limit is {MOST_RECORDED:,}"
        raise InputError(Problem(cause, remedy="Ask for fewer, or leave --record out."))
    changed = game.rules if versus is None else game.rules.with_overlays(versus)
    if policy == "prefer" and not changed.derives(PREFER):
        remedy = "Give it prefer(Player, Action, Weight) rules, or leave --policy out."
        raise InputError(Problem(f"`{changed.name}` has no policy of its own", remedy=remedy))
    if max_steps is None:
        max_steps = max(game.rules.most_steps, changed.most_steps)
    simulation = play_plan(
        game,
        Plan(games, seed, policy, max_steps, workers),
        versus=None if versus is None else game_for(changed, engine_of(game)),
        record=None if record is None else Path(record),
        progress=progress,
    )
    return BalanceReport(simulation, None if versus is None else str(versus))


def _as_json(balance: Balance) -> dict[str, object]:
    return {
        "games": balance.tally.games,
        "steps": balance.steps,
        "play_seconds": balance.play_seconds,
        "mean_goals": balance.mean_goals,
        "engine": balance.engine,
        "cut_off": balance.cut_off,
        "actions_counted_in": min(balance.tally.games, ACTION_SAMPLE),
        "balance": _by_topic(balance.estimates),
    }


def _by_topic(estimates: Mapping[Measure, Estimate]) -> dict[str, Any]:
    found: dict[str, Any] = {topic: {} for topic in _TOPICS}
    for (topic, subject), estimate in estimates.items():
        found[topic] |= {subject: estimate.as_json()} if subject else estimate.as_json()
    return found
