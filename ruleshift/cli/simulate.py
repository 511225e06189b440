"""`ruleshift simulate`: play many games, and report on the game's balance."""

from __future__ import annotations

from typing import Annotated, Literal

from typer import Option

from ruleshift.cli.options import AsJson, EngineName, GameName, MaxSteps, Overlays, Record, Seed
from ruleshift.cli.output import progress_bar, show

Games = Annotated[int, Option("--games", min=1, help="How many games to play.")]
PolicyName = Annotated[
    Literal["random", "prefer"],
    Option("--policy", help="Move uniformly at random, or by the game's prefer/3 weights."),
]
Versus = Annotated[
    str | None,
    Option("--versus", metavar="NOVELTY", help="Play the same seeds under this too, and compare."),
]
Workers = Annotated[
    int, Option("--workers", min=1, max=256, help="Threads. They never change the result.")
]


def command(
    game: GameName,
    games: Games = 100,
    overlays: Overlays = None,
    versus: Versus = None,
    policy: PolicyName = "random",
    max_steps: MaxSteps = None,
    record: Record = None,
    engine: EngineName = None,
    workers: Workers = 1,
    seed: Seed = 0,
    as_json: AsJson = False,
) -> None:
    """Play many games, and report who wins, how long it takes and what gets done."""
    from ruleshift.asp.engines import game_for
    from ruleshift.asp.language.vocabulary import PREFER
    from ruleshift.asp.problems import InputError, Problem
    from ruleshift.asp.rules import load_rules
    from ruleshift.cli.balance_report import BalanceReport
    from ruleshift.planners.balance import simulate
    from ruleshift.planners.simulation import Plan

    with progress_bar() as progress:
        rules = load_rules(game, overlays or ())
        changed = rules if versus is None else rules.with_overlays(versus)
        if policy == "prefer" and not changed.derives(PREFER):
            remedy = "Give it prefer(Player, Action, Weight) rules, or leave --policy out."
            raise InputError(Problem(f"`{game}` has no policy of its own", remedy=remedy))
        if max_steps is None:
            max_steps = max(rules.most_steps, changed.most_steps)
        simulation = simulate(
            game_for(rules, engine),
            Plan(games, seed, policy, max_steps, workers),
            versus=None if versus is None else game_for(changed, engine),
            record=record,
            progress=progress,
        )
    show(BalanceReport(simulation, versus), as_json=as_json)
