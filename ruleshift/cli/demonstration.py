"""What `ruleshift demo` does. It is told which recording to read and how far, and nothing else."""

from __future__ import annotations

from dataclasses import dataclass, replace
from textwrap import indent

from ruleshift import shipped
from ruleshift.adapters.logs import read_log
from ruleshift.asp.engines import load_game
from ruleshift.asp.game import Game
from ruleshift.asp.logs.events import Log
from ruleshift.asp.position import Position
from ruleshift.asp.progress import Progress
from ruleshift.planners.advice import advise
from ruleshift.planners.alternatives import Advice
from ruleshift.planners.mcts.settings import Budget
from ruleshift.reasoner.diagnosis.diagnose import diagnose
from ruleshift.reasoner.diagnosis.replay import replay
from ruleshift.reasoner.diagnosis.report import Diagnosis

GAME = "monopoly"
RECORDING = "gnome_jail_fine.jsonl.gz"
LINES = 300

_ALTERNATIVES_SHOWN = 3
# A glance passes over most lines, and a closer look confirms a difference.
_BUDGETS = Budget(simulations=128), Budget(simulations=1024)


@dataclass(frozen=True)
class ChangedAdvice:
    """The advice at one line of a log, under the rules as written and as learned."""

    line: int
    before: Advice
    after: Advice

    def __str__(self) -> str:
        parts = [f"At line {self.line}, it is {self.before.player}'s move."]
        shown = {"written": _in_brief(self.before), "learned": _in_brief(self.after)}
        for rules, advice in shown.items():
            verdict = f"Under the rules as {rules}, the best is {advice.action}:"
            parts.append("\n".join([verdict, advice.table(), *advice.reasons()]))
        legend = dict.fromkeys(line for advice in shown.values() for line in advice.legend())
        return "\n\n".join([*parts, "\n".join(legend)])

    def as_json(self) -> dict[str, object]:
        return {"line": self.line, "before": self.before.as_json(), "after": self.after.as_json()}


@dataclass(frozen=True)
class Demonstration:
    diagnosis: Diagnosis
    change: ChangedAdvice | None

    def __str__(self) -> str:
        return "\n\n".join(
            [
                f"Checking the first {LINES} lines of {RECORDING}, a game that the GNOME-p3\n"
                f"simulator recorded, against the rules of `{GAME}`.",
                "What changed?",
                indent(str(self.diagnosis), "  "),
                "What should be played now?",
                indent(str(self.change or "The advice is the same at every later line."), "  "),
            ]
        )

    def as_json(self) -> dict[str, object]:
        return {
            "game": GAME,
            "log": RECORDING,
            "lines": LINES,
            "diagnosis": self.diagnosis.as_json(),
            "advice": self.change.as_json() if self.change else None,
        }


def demonstrate(progress: Progress) -> Demonstration:
    whole = read_log(shipped(f"logs/{RECORDING}"))
    log = replace(whole, file=RECORDING, events=[e for e in whole.events if e.line <= LINES])
    game = load_game(GAME)
    diagnosis = diagnose(game, [log], progress)
    return Demonstration(diagnosis, changed_advice(game, diagnosis.game, log, progress))


def changed_advice(
    written: Game, learned: Game, log: Log, progress: Progress
) -> ChangedAdvice | None:
    """The first decision, after the written rules were seen to break, where the advice differs."""
    old, new = replay(written, log, progress), replay(learned, log, progress)
    broken = min((log.events[index].line for index in old.misses), default=log.first_line)
    own_events = {event.line: index for index, event in enumerate(log.events)}
    for line, index in own_events.items():
        progress("Comparing advice", line, log.last_line)
        if line <= broken or not log.events[index].moves:
            continue
        position = Position(new.game, new.verdict(index).states[0][0])
        if sum(map(len, position.legal().values())) > 1:
            views = Position.of(old.game, position.state), position
            for budget in _BUDGETS:
                before, after = (advise(each, None, progress, budget=budget) for each in views)
                if before.action == after.action:
                    break
            else:
                return ChangedAdvice(line, before, after)
    return None


def _in_brief(advice: Advice) -> Advice:
    wise = [each for each in advice.alternatives if each.wise]
    return replace(advice, alternatives=tuple(wise[:_ALTERNATIVES_SHOWN]))
