"""Finds the task at fault in traces of missed goals."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from ruleshift.planners.tasks.model import TaskModel
from ruleshift.planners.tasks.traces import Entry, Trace


@dataclass(frozen=True)
class Fault:
    """The first task to fail, in so many of the `games`, and what went on beneath it meanwhile.

    idle       the tasks that were tried and never began, each with the condition that was false
    unreached  those that were never even tried
    earlier    the tasks with goals that ran before it
    """

    task: str
    why: str
    times: int
    games: int
    decisions: tuple[int, int]
    idle: dict[str, str]
    unreached: tuple[str, ...]
    earlier: tuple[str, ...]

    def __str__(self) -> str:
        often = f" in {self.times} of {self.games} games" if self.games > 1 else ""
        span = "decisions {} to {}".format(*self.decisions)
        return f"`{self.task}` was the first task to fail{often}: {self.why} ({span})."

    def as_json(self) -> dict[str, object]:
        return {**vars(self), "summary": str(self)}


def fault_in(model: TaskModel, traces: Sequence[Trace]) -> Fault | None:
    """Games in which the root failed count first, since the others came right in the end."""
    failed = [trace.entries for trace in traces if any(e.kind == "failed" for e in trace.entries)]
    lost = [each for each in failed if _failure(each, model.root.name) is not None] or failed
    if not lost:
        return None
    first = Counter(entries[_failure(entries) or 0].task for entries in lost)
    name, times = first.most_common(1)[0]
    spans = [_span(each, name) for each in lost if each[_failure(each) or 0].task == name]
    during = [entry for _, span in spans for entry in span]
    begun = {entry.task for entry in during if entry.kind == "begin"}
    idle = {
        entry.task: entry.detail
        for entry in during
        if entry.role == "given" and not entry.holds and entry.task not in begun
    }
    heard = {entry.task for entry in during}
    called = {
        step.task for task in model.beneath(name) if task.name in begun for step in task.steps
    }
    before, span = spans[0]
    earlier = (entry.task for entry in before if entry.kind == "done")
    return Fault(
        name,
        span[-1].detail,
        times,
        len(traces),
        (span[0].decision, span[-1].decision),
        idle,
        tuple(task.name for task in model.tasks if task.name in called - heard),
        tuple(each for each in dict.fromkeys(earlier) if model.named[each].makes),
    )


def _failure(entries: Sequence[Entry], task: str | None = None) -> int | None:
    found = (at for at, e in enumerate(entries) if e.kind == "failed" and task in (None, e.task))
    return next(found, None)


def _span(entries: Sequence[Entry], task: str) -> tuple[Sequence[Entry], Sequence[Entry]]:
    """What came before the task's failing run, and that run."""
    end = _failure(entries, task) or 0
    begins = [at for at, e in enumerate(entries[:end]) if (e.kind, e.task) == ("begin", task)]
    start = begins[-1] if begins else 0
    return entries[:start], entries[start : end + 1]
