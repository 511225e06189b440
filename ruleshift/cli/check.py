"""`ruleshift check`: find the mistakes in a game, its overlays and its logs."""

from __future__ import annotations

from dataclasses import asdict, dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from ruleshift.cli.options import AsJson, EngineName, GameName, Overlays, Seed
from ruleshift.cli.output import Plain, progress_bar, show

if TYPE_CHECKING:
    from ruleshift.asp.checks.exploration import Coverage
    from ruleshift.asp.rules import Rules

PrintProgram = Annotated[
    bool, Option("--program", help="Print the rules as one plain clingo program, and play nothing.")
]
Logs = Annotated[
    list[Path] | None,
    Option("--log", help="Check that this is a well-formed log of the game. Repeatable."),
]


@dataclass(frozen=True)
class _Sound:
    rules: Rules
    coverage: Coverage
    logs: int

    def __str__(self) -> str:
        rules, seen = self.rules, self.coverage
        lines = [
            f"No problems found in {rules.name} (players: {len(rules.players)}, "
            f"fluents: {len(rules.start)}, parameters: {len(rules.parameters)}).",
            f"Explored {seen.near_start:,} states near the start and {seen.steps:,} steps in all, "
            f"finishing {seen.games_finished:,} games. clingo ground every rule at "
            f"{seen.audited:,} of those steps.",
        ]
        if seen.hurried:
            lines.append("The time limit ended the search, so another run may get further.")
        if not seen.games_finished:
            lines.append("No game came to its end, so the payoffs may not have been tried.")
        if self.logs:
            lines.append("The logs are well formed. `ruleshift diagnose` holds them to the rules.")
        return "\n".join(lines)

    def as_json(self) -> dict[str, object]:
        return {"problems": [], "explored": asdict(self.coverage)}


def command(
    game: GameName,
    overlays: Overlays = None,
    program: PrintProgram = False,
    logs: Logs = None,
    engine: EngineName = None,
    seed: Seed = 0,
    as_json: AsJson = False,
) -> None:
    """Find mistakes in a game's rules, by reading them and by playing them."""
    from ruleshift.adapters.logs import read_log
    from ruleshift.asp.checks.exploration import explore
    from ruleshift.asp.checks.foreseeable import foreseeable_problems
    from ruleshift.asp.engines import game_for
    from ruleshift.asp.language.printing import program_text
    from ruleshift.asp.problems import refuse
    from ruleshift.asp.rules import load_rules
    from ruleshift.reasoner.diagnosis.setting import game_of

    result: Plain | _Sound
    with progress_bar() as progress:
        rules = load_rules(game, overlays or ())
        for log in logs or ():
            game_of(game_for(rules, "clingo"), read_log(log))
        if program:
            text = program_text(rules.program)
            result = Plain(text, {"problems": [], "program": text})
        else:
            refuse(foreseeable_problems(rules))
            result = _Sound(
                rules, explore(game_for(rules, engine), seed, progress), len(logs or ())
            )
    show(result, as_json=as_json)
