"""One game between people and agents, and its log."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import count
from pathlib import Path

from ruleshift.agents.agent import Agent, Briefing, Request
from ruleshift.asp.files import write_text
from ruleshift.asp.logs.events import Event, Log
from ruleshift.asp.logs.writing import as_data, header_of, log_text
from ruleshift.asp.terms import Term
from ruleshift.documents.saving import Format
from ruleshift.terminal.dialogue import Dialogue
from ruleshift.tournaments.plan import Series
from ruleshift.tournaments.stage import Stage

_LOG_SUFFIX = ".jsonl"


@dataclass(frozen=True)
class Sitting:
    """`goals` is None if the game was left before its end."""

    goals: Mapping[Term, Term] | None
    moves: int
    seed: int
    log: Path | None

    def __str__(self) -> str:
        payoffs = ", ".join(f"{player} {goal}" for player, goal in (self.goals or {}).items())
        ending = "was stopped" if self.goals is None else f"ended with these goals: {payoffs}"
        kept = f" The log is {self.log}." if self.log else ""
        return f"\nThe game {ending}.\nMoves: {self.moves:,}. Seed: {self.seed}.{kept}"

    def as_json(self) -> dict[str, object]:
        goals = None if self.goals is None else as_data(self.goals)
        log = self.log and str(self.log)
        return {"goals": goals, "moves": self.moves, "seed": self.seed, "log": log}


class _Person(Agent):
    def __init__(
        self,
        briefing: Briefing,
        ask: Callable[[Request], Term],
        tell: Callable[[Event], None] | None,
    ) -> None:
        super().__init__(briefing)
        self._ask, self._tell = ask, tell

    def act(self, request: Request) -> Term:
        return self._ask(request)

    def observe(self, event: Event) -> None:
        if self._tell:
            self._tell(event)


def sit_down(stage: Stage, people: Sequence[Term], record: Path | None) -> Sitting:
    """People take their seats from the plan's agents. The log is saved before each question."""
    plan, game, series = stage.plan, stage.published, Series(None, 1, "")
    dialogue = Dialogue(game, stage.budget if plan.simulations else None)
    path = record and _new_log(record)
    events: list[Event] = []

    def save() -> None:
        if path:
            write_text(path, log_text(replace(header_of(game.rules), events=events)))

    def ask(player: Term, request: Request) -> Term:
        save()
        return dialogue.ask(request.position(game), player)

    def tell(event: Event) -> None:
        events.append(event)
        dialogue.tell(event)

    def seated(header: Log, player: Term, name: str) -> Agent:
        who = stage.entrants[name]
        rules = game if player in people else stage.told_to(who, None)
        briefing = Briefing(rules, player, header, stage.budget, plan.luck(series, player))
        if player in people:
            return _Person(briefing, partial(ask, player), tell if player == people[0] else None)
        assert who.agent, "only another program's world plays for itself"
        return who.agent(briefing)

    def seating(header: Log) -> dict[Term, Agent]:
        seats = zip(game.players, plan.players, strict=True)
        return {player: seated(header, player, name) for player, name in seats}

    save()
    print(f"You are {' and '.join(map(str, people))}. Type `help` to see what you can ask.")
    try:
        with suppress(EOFError, KeyboardInterrupt):
            stage.world(None).play(seating, plan.luck(series))
    finally:
        save()
    moves = sum(bool(event.moves) and event.accepted for event in events)
    return Sitting(events[-1].goals if events else None, moves, plan.seed, path)


def _new_log(record: Path) -> Path:
    """In a folder, the first number that is free."""
    if record.suffix.lower() != _LOG_SUFFIX:
        numbered = (record / f"play_{number:03}{_LOG_SUFFIX}" for number in count(1))
        return next(path for path in numbered if not path.exists())
    Format("log").check(record)
    return record
