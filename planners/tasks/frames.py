"""Tasks at work. Each is a generator, which yields an action and sleeps until the next decision."""

from __future__ import annotations

from collections.abc import Generator, Iterable
from typing import TYPE_CHECKING, TypeAlias

from ruleshift.asp.terms import Term, parse_term, substituted
from ruleshift.planners.tasks.knowledge import ACTION, SHARED
from ruleshift.planners.tasks.model import (
    END,
    ME,
    Method,
    Play,
    Query,
    State,
    Step,
    Task,
    is_variable,
)
from ruleshift.planners.tasks.traces import Entry, Kind

if TYPE_CHECKING:
    from ruleshift.planners.tasks.runtime import Run

# Tasks and states that may be entered for one decision, and how deep tasks may nest.
_MOST_WORK, _MOST_DEPTH = 1000, 60

Work: TypeAlias = Generator[Term, bool, bool]
_Values: TypeAlias = dict[str, int]


class ExhaustedError(Exception):
    """The model goes round and round without acting."""


class Frame:
    """A task at work, with the values of its variables. Its methods are the trace's probes."""

    __slots__ = ("run", "task", "values")

    def __init__(self, run: Run, task: Task, values: _Values) -> None:
        self.run, self.task, self.values = run, task, values

    def holds(self, query: Query, role: str = "if") -> bool:
        return bool(self._rows(query, role))

    def finished(self, until: Query | None = None) -> bool:
        """Whether a loop is over: the task's goal holds, or else the loop's own condition."""
        makes = self.task.makes
        return bool(makes and self._rows(makes, "makes")) or bool(
            until and self._rows(until, "until")
        )

    def call(self, step: Step, *, moving: bool = False) -> Work:
        """Calls the task with each answer to the step's condition, until one leads somewhere."""
        run, before = self.run, self.run.moves
        task = run.knowledge.model.named[step.task]
        for row in self._rows(step.when, "if") if step.when else ([],):
            given = {ME: run.me}
            if step.args:
                known = self.values | _named(step.when, row)
                if any(
                    is_variable(arg) and arg not in known for arg in step.args[: len(task.inputs)]
                ):
                    return False
                given |= {
                    name: known[arg] if is_variable(arg) else self._code(arg)
                    for name, arg in zip(task.inputs, step.args, strict=False)
                }
            called = Frame(run, task, given)
            done = yield from called.perform()
            if done and task.outputs:
                returned = zip(step.args[len(task.inputs) :], task.outputs, strict=False)
                found = {
                    arg: called.values[name] for arg, name in returned if name in called.values
                }
                self.values = self.values | found
            if (done and not moving) or run.moves > before:
                return done
        return False

    def repeat(self, step: Step) -> Work:
        """Takes a step for as long as it makes a move."""
        before = -1
        while self.run.moves > before:
            before = self.run.moves
            yield from self.call(step)
        return True

    def choose(self, *steps: Step) -> Work:
        """Takes the first step that succeeds or makes a move."""
        before = self.run.moves
        for step in self._open(steps):
            if (done := (yield from self.call(step))) or self.run.moves > before:
                return done
        return False

    def advance(self, *steps: Step) -> Work:
        """One round of a loop: takes the first step that makes a move."""
        before = self.run.moves
        for step in self._open(steps):
            yield from self.call(step, moving=True)
            if self.run.moves > before:
                return True
        return False

    def perform(self) -> Work:
        run, task = self.run, self.task
        rows = self._rows(task.given, "given") if task.given else []
        if task.given and not rows:
            return False
        self._spend()
        run.stack.append(self)
        run.tally.begun[task.name] += 1
        attempts = run.attempts
        if task.given and task.given.action:
            self.note("begin")
            done, why = (yield from self._act(task.given, rows)), "every action was refused"
        else:
            if task.given:
                self._bind(task.given, rows[0])
            self.note("begin")
            done, why = (yield from self._by_a_method()), "no method came to its end"
        missed = done and task.makes is not None and not self.holds(task.makes, "makes")
        run.stack.pop()
        if missed or (not done and run.attempts > attempts):
            run.tally.missed[task.name] += task.makes is not None
            self.note("failed", "its goal does not hold" if missed else why)
        else:
            self.note("done" if done else "skipped")
        return done and not missed

    def note(self, kind: Kind, detail: object = "") -> None:
        if (trace := self.run.trace) is not None:
            values = self._shown() if kind in ("begin", "act", "method") else None
            trace.append(Entry(self.run.decision, kind, self.task.name, str(detail), values=values))

    def _act(self, query: Query, rows: list[list[int]]) -> Work:
        run, knowledge, before = self.run, self.run.knowledge, self.values
        decision = run.decision
        for row in rows:
            action = knowledge.game.decode(row[ACTION])
            if action in run.barred or (
                query in knowledge.unlisted and not knowledge.allows(run.state, run.player, action)
            ):
                continue
            self.values = before
            self._bind(query, row)
            self.note("act", action)
            run.attempts += 1
            if (yield action):
                return True
            if run.decision != decision:  # The world lost patience, and moved for the agent.
                break
        return False

    def _by_a_method(self) -> Work:
        before = self.values
        for method in self.task.methods:
            self.values = before
            if method.requires:
                if not (rows := self._rows(method.requires, "requires")):
                    continue
                self._bind(method.requires, rows[0])
            self.note("method", method.name)
            if (yield from self._machine(method)):
                return True
        return False

    def _machine(self, method: Method) -> Work:
        name: str | None = next(iter(method.states))
        while name is not None and name != END:
            self._spend()
            if len(method.states) > 1:
                self.note("state", name)
            state = method.states[name]
            name = yield from self._interpret(state) if isinstance(state, State) else state(self)
        return name == END

    def _interpret(self, state: State) -> Play:
        """Generated code spells this out for each state."""
        if state.flow == "loop":
            while not self.finished(state.until):
                if not (yield from self.advance(*state.steps)):
                    return None
        elif state.flow == "choose" and not (yield from self.choose(*state.steps)):
            return None
        for step in state.steps if state.flow == "steps" else ():
            done = yield from (self.repeat if step.mode == "repeat" else self.call)(step)
            if step.mode == "must" and not done:
                return None
        return next((way.to for way in state.exits if not way.when or self.holds(way.when)), None)

    def _open(self, steps: Iterable[Step]) -> Iterable[Step]:
        """Most steps are ruled out at a glance. A trace wants to hear of those too."""
        run = self.run
        if run.trace is not None:
            return steps
        gates = run.knowledge.gates
        return (s for s in steps if (gate := gates[s.when or s.task]) < 0 or gate in run.answers)

    def _rows(self, query: Query, role: str) -> list[list[int]]:
        """The answers that agree with the task's variables, best first."""
        run = self.run
        rows = run.answers.get(run.knowledge.numbers[query], [])
        for column, name in enumerate(query.shares, SHARED):
            if (value := self.values.get(name)) is not None:
                rows = [row for row in rows if row[column] == value]
        if len(rows) > 1:
            rows = run.knowledge.ranked(query, rows)
        if run.trace is not None:
            asked = ", ".join(
                filter(None, [query.text, query.action and f"legal(Me, {query.action})"])
            )
            run.trace.append(Entry(run.decision, "test", self.task.name, asked, role, bool(rows)))
        return rows

    def _bind(self, query: Query, row: list[int]) -> None:
        if query.shares:
            self.values = self.values | _named(query, row)

    def _code(self, argument: str) -> int:
        knowledge, constants = self.run.knowledge, self.run.knowledge.model.constants
        return knowledge.game.encode(substituted(parse_term(argument), constants))

    def _shown(self) -> dict[str, str] | None:
        decode = self.run.knowledge.game.decode
        return {name: str(decode(code)) for name, code in self.values.items() if name != ME} or None

    def _spend(self) -> None:
        self.run.work += 1
        if self.run.work > _MOST_WORK or len(self.run.stack) > _MOST_DEPTH:
            raise ExhaustedError


def _named(query: Query | None, row: list[int]) -> _Values:
    return dict(zip(query.shares, row[SHARED:], strict=False)) if query else {}
