"""A task model as plain values. docs/tasks.md gives the meaning of each part."""

from __future__ import annotations

from collections.abc import Callable, Generator, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Literal, TypeAlias

from ruleshift.asp.language.reading import Layer
from ruleshift.asp.problems import Location
from ruleshift.asp.terms import Term

if TYPE_CHECKING:
    from ruleshift.planners.tasks.frames import Frame

ME = "Me"
SCORE = "Score"
END = "end"
_NOWHERE = Location("<model>")

# A state at work. It yields actions, hears whether each was accepted, and returns the name of
# the next state, or None if it fails.
Play: TypeAlias = Generator[Term, bool, str | None]
Coded: TypeAlias = Callable[["Frame"], Play]
Mode: TypeAlias = Literal["must", "try", "repeat"]
Flow: TypeAlias = Literal["steps", "choose", "loop"]


@dataclass(frozen=True, eq=False)
class Query:
    """The body of a rule, about the player `Me`.

    shares  the variables that it has in common with its task
    action  a term, which must also be legal
    least   an expression by which answers are ranked, as is `most`
    """

    text: str = ""
    shares: tuple[str, ...] = ()
    action: str = ""
    least: str = ""
    most: str = ""
    location: Location = _NOWHERE


@dataclass(frozen=True)
class Step:
    """A call of a task. Its arguments are variables or ground terms: inputs, then outputs."""

    task: str
    args: tuple[str, ...] = ()
    when: Query | None = None
    mode: Mode = "must"
    location: Location = _NOWHERE

    def __str__(self) -> str:
        call = self.task + (f"({', '.join(self.args)})" if self.args else "")
        mode = "" if self.mode == "must" else f"{self.mode} "
        return mode + call + (f" if {self.when.text}" if self.when else "")


@dataclass(frozen=True)
class Exit:
    to: str
    when: Query | None = None
    location: Location = _NOWHERE


@dataclass(frozen=True)
class State:
    flow: Flow
    steps: tuple[Step, ...]
    until: Query | None = None
    exits: tuple[Exit, ...] = (Exit(END),)


@dataclass(frozen=True)
class Method:
    """A state machine, which starts in its first state. Generated code gives functions."""

    name: str
    states: Mapping[str, State | Coded]
    requires: Query | None = None

    @property
    def written(self) -> dict[str, State]:
        return {name: state for name, state in self.states.items() if isinstance(state, State)}


@dataclass(frozen=True)
class Task:
    """It is primitive if `given` has an action, and otherwise has methods."""

    name: str
    given: Query | None = None
    makes: Query | None = None
    methods: tuple[Method, ...] = ()
    inputs: tuple[str, ...] = ()
    outputs: tuple[str, ...] = ()
    about: str = ""
    location: Location = _NOWHERE

    @property
    def action(self) -> str:
        return self.given.action if self.given else ""

    @property
    def states(self) -> list[State]:
        return [state for method in self.methods for state in method.written.values()]

    @property
    def steps(self) -> list[Step]:
        return [step for state in self.states for step in state.steps]

    @property
    def queries(self) -> list[Query]:
        found = [self.given, self.makes, *(method.requires for method in self.methods)]
        for state in self.states:
            found += [state.until, *(step.when for step in state.steps)]
            found += [way.when for way in state.exits]
        return [query for query in found if query]


@dataclass(frozen=True, eq=False)
class TaskModel:
    """The first task is the root.

    overlays   the changes to its game that the model knows of
    knowledge  rules of its own, whose first line stands at `knowledge_at`
    asked      the queries that only the functions of generated code refer to
    """

    name: str
    tasks: tuple[Task, ...]
    overlays: tuple[Layer, ...] = ()
    constants: Mapping[str, Term] = field(default_factory=dict)
    knowledge: str = ""
    score: Query | None = None
    asked: tuple[Query, ...] = ()
    knowledge_at: Location = _NOWHERE

    @property
    def root(self) -> Task:
        return self.tasks[0]

    @cached_property
    def named(self) -> Mapping[str, Task]:
        return {task.name: task for task in self.tasks}

    @property
    def queries(self) -> list[Query]:
        return [*(query for task in self.tasks for query in task.queries), *self.asked]

    def beneath(self, name: str) -> Iterator[Task]:
        """The task and all that it can call, nearest first."""
        found = [name]
        for each in found:
            yield (task := self.named[each])
            called = dict.fromkeys(step.task for step in task.steps)
            found += [other for other in called if other in self.named and other not in found]


def is_variable(argument: str) -> bool:
    return argument == "_" or argument.lstrip("_")[:1].isupper()
