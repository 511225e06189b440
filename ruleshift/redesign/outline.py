"""A model in words, for the terminal, for programs and for its drawing."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from ruleshift.planners.tasks.checking import unused
from ruleshift.planners.tasks.model import END, Exit, Method, State, Task
from ruleshift.reasoner.phrases import counted
from ruleshift.redesign.reading import ModelFile


def heading(task: Task) -> str:
    places = ", ".join([*task.inputs, *task.outputs])
    return f"{task.name}({places})" if places else task.name


def clauses(task: Task) -> Iterator[tuple[str, str]]:
    """Its own keys, other than its methods."""
    given, makes = task.given, task.makes
    if given:
        parts = [("given", given.text), ("do", given.action)]
        parts += [("least", given.least), ("most", given.most)]
        yield from ((key, " ".join(text.split())) for key, text in parts if text)
    if makes:
        yield "makes", " ".join(makes.text.split())


def method_line(task: Task, method: Method) -> str:
    """Nothing for the one plain method of a task."""
    name = f"method {method.name}" if len(task.methods) > 1 or method.name != task.name else ""
    requires = f"requires {method.requires.text}" if method.requires else ""
    return ", ".join(filter(None, [name, requires]))


def state_line(method: Method, name: str, state: State) -> str:
    until = f" until {state.until.text}" if state.until else ""
    return (f"{name}: " if len(method.states) > 1 else "") + state.flow + until


def exit_lines(state: State) -> list[str]:
    plain = state.exits == (Exit(END),)
    return [] if plain else [e.to + (f" if {e.when.text}" if e.when else "") for e in state.exits]


@dataclass(frozen=True)
class Outline:
    file: ModelFile

    def __str__(self) -> str:
        model = self.file.model
        lines = [
            f"No problems found in {model.name}, a model of {counted(len(model.tasks), 'task')}."
        ]
        lines += [f"Nothing calls `{name}`." for name in unused(model)]
        for task in model.beneath(model.root.name):
            lines += ["", *_lines(task)] if task.methods else []
        return "\n".join(lines)

    def as_json(self) -> dict[str, object]:
        model = self.file.model
        tasks = {
            task.name: {**dict(clauses(task)), "calls": [step.task for step in task.steps]}
            for task in model.tasks
        }
        return {"problems": [], "game": self.file.game, "tasks": tasks, "unused": unused(model)}


def _lines(task: Task) -> Iterator[str]:
    yield heading(task) + (f": {task.about}" if task.about else "")
    yield from (f"  {key} {text}" for key, text in clauses(task))
    for method in task.methods:
        line = method_line(task, method)
        yield from [f"  {line}"] * bool(line)
        for name, state in method.written.items():
            indent, steps = "    " if line else "  ", "; ".join(map(str, state.steps))
            yield f"{indent}{state_line(method, name, state)}: {steps}"
            yield from (f"{indent}  next {each}" for each in exit_lines(state))
