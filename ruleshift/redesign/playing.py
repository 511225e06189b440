"""Plays a model to see how it fares."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from ruleshift.asp import catalogue
from ruleshift.asp.engines import Engine, game_for, load_game
from ruleshift.asp.language.reading import read_layer
from ruleshift.asp.problems import InputError, Problem
from ruleshift.planners.adaptation.blame import fault_in
from ruleshift.planners.adaptation.effects import met
from ruleshift.planners.estimates import mean_of
from ruleshift.planners.tasks.arena import Against, first_seed, play, usual_rivals
from ruleshift.planners.tasks.knowledge import Knowledge, believed
from ruleshift.planners.tasks.model import TaskModel
from ruleshift.planners.tasks.series import Played
from ruleshift.planners.tasks.traces import Trace
from ruleshift.planners.text_tables import Table
from ruleshift.reasoner.phrases import counted
from ruleshift.redesign.reading import ModelFile, as_file


@dataclass(frozen=True)
class Showing:
    """`trace` is of the first of the games."""

    model: TaskModel
    games: Sequence[Played]
    trace: Trace

    def __str__(self) -> str:
        rows = [["task", "begun a game", "refused a game", "goal met"]]
        for name, row in self._tasks().items():
            share = "" if row["goal_met"] is None else f"{row['goal_met']:.0%}"
            rows.append([name, f"{row['begun']:.1f}", f"{row['refused']:.1f}", share])
        count, score = len(self.games), mean_of([game.score for game in self.games])
        lines = [str(Table(f"Score in {counted(count, 'game')}: {score:.1f}", rows))]
        if stalls := self._mean(game.tally.stalls for game in self.games):
            lines.append(
                f"The world moved for the model {stalls:.1f} times a game, as no task had an "
                "action. A loop has none while its task's goal holds."
            )
        if cut_short := self._cut_short:
            lines.append(f"{counted(cut_short, 'game')} did not end, and had no payoff.")
        if count == 1 and (fault := fault_in(self.model, [self.trace])):
            lines.append(str(fault))
        return "\n".join(lines)

    def as_json(self) -> dict[str, object]:
        return {
            "games": len(self.games),
            "score": self._mean(game.score for game in self.games),
            "cut_short": self._cut_short,
            "stalls": self._mean(game.tally.stalls for game in self.games),
            "played": self._tasks(),
        }

    @property
    def _cut_short(self) -> int:
        return sum(not game.finished for game in self.games)

    def _tasks(self) -> dict[str, dict[str, float | None]]:
        tallies = [game.tally for game in self.games]
        return {
            task.name: {
                "begun": self._mean(tally.begun[task.name] for tally in tallies),
                "refused": self._mean(tally.refused[task.name] for tally in tallies),
                "goal_met": self._mean(met(e, task.name) for e in self.games)
                if task.makes
                else None,
            }
            for task in self.model.tasks
        }

    def _mean(self, values: Iterable[float]) -> float:
        return sum(values) / len(self.games)


def play_model(
    model: str | Path | ModelFile,
    overlays: Iterable[str | Path] = (),
    games: int = 1,
    *,
    against: Against | None = None,
    engine: Engine | None = None,
    seed: int = 0,
) -> Showing:
    """The overlays change the world, and the model is not told of them."""
    if games < 1:
        raise InputError(Problem("there is no game to play", remedy="Ask for at least one."))
    file = as_file(model)
    published = load_game(file.game, (), engine)
    layers = [read_layer(catalogue.find_overlay(each, published.rules.name)) for each in overlays]
    rules = believed(published.rules, [*file.model.overlays, *layers])
    world = published if rules is published.rules else game_for(rules, engine)
    knowledge, kind = Knowledge(file.model, published), against or usual_rivals(world)
    rivals = knowledge if kind == "self" else kind
    seeds = range(first_seed(seed), first_seed(seed) + games)
    (first,) = play(knowledge, world, seeds[:1], rivals, tracing=True).games
    rest = play(knowledge, world, seeds[1:], rivals).games if games > 1 else []
    return Showing(file.model, [first, *rest], first.trace)
