"""Finds the mistakes in a game that loading it does not."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import asdict, dataclass

from ruleshift.asp.checks.exploration import Coverage, explore
from ruleshift.asp.checks.foreseeable import foreseeable_problems
from ruleshift.asp.game import Game
from ruleshift.asp.logs.events import Log
from ruleshift.asp.problems import refuse
from ruleshift.asp.progress import Progress, silent
from ruleshift.asp.rules import Rules
from ruleshift.reasoner.diagnosis.setting import game_of
from ruleshift.reasoner.phrases import counted


@dataclass(frozen=True)
class Sound:
    """How much of a game was explored, and how many logs were read, without finding a problem."""

    rules: Rules
    coverage: Coverage
    logs: int

    def __str__(self) -> str:
        rules, seen = self.rules, self.coverage
        lines = [
            f"No problems found in {rules.name} (players: {len(rules.players)}, "
            f"fluents: {len(rules.start)}, parameters: {len(rules.parameters)}).",
            f"Explored {counted(seen.near_start, 'state')} near the start and "
            f"{counted(seen.steps, 'step')} in all, finishing "
            f"{counted(seen.games_finished, 'game')}. clingo ground every rule at "
            f"{seen.audited:,} of those steps."
            if seen.steps
            else "The game is over before any move. `ruleshift explain GAME terminal` says why.",
        ]
        if seen.hurried:
            lines.append("The time limit ended the search, so another run may get further.")
        if seen.never_possible:
            lines.append(f"Never possible in the states tried: {', '.join(seen.never_possible)}.")
        if not seen.games_finished:
            lines.append("No game came to its end, so the payoffs may not have been tried.")
        if self.logs:
            lines.append("The logs are well formed. `ruleshift diagnose` holds them to the rules.")
        return "\n".join(lines)

    def as_json(self) -> dict[str, object]:
        return {"problems": [], "explored": asdict(self.coverage)}


def check(
    game: Game, logs: Iterable[Log] = (), *, seed: int = 0, progress: Progress = silent
) -> Sound:
    """Read and play the rules, and see that the logs are of this game. Raises InputError if not."""
    read = len([game_of(game, log) for log in logs])
    refuse(foreseeable_problems(game.rules))
    return Sound(game.rules, explore(game, seed, progress), read)
