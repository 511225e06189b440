"""Reads one task of a model from its keys."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Mapping

from ruleshift.asp.language.evaluation import ground_term
from ruleshift.asp.language.syntax import Function, Variable, variables
from ruleshift.asp.problems import InputError, Location, Problem, refuse
from ruleshift.documents.fields import Words
from ruleshift.planners.tasks.conditions import expression, free_variables
from ruleshift.planners.tasks.model import (
    END,
    ME,
    Exit,
    Flow,
    Method,
    Mode,
    Query,
    State,
    Step,
    Task,
    is_variable,
)
from ruleshift.redesign.schema import FlowKeys, MethodKeys, StateKeys, TaskKeys

FLOWS: tuple[Flow, ...] = ("steps", "choose", "loop")

_MODES: Mapping[str, Mode] = {"": "must", "try": "try", "repeat": "repeat"}
_STEP = re.compile(r"(?:(try|repeat)\s+)?([^()]+?)\s*(\(.*?\))?(?:\s+if\s+(.+))?", re.DOTALL)
_EXIT = re.compile(r"(.+?)(?:\s+if\s+(.+))?", re.DOTALL)


class TaskReader:
    def __init__(self, name: Words, keys: TaskKeys, tasks: Collection[str]) -> None:
        self._name, self._keys, self._tasks = name, keys, tasks
        self._methods = keys.methods or ({} if keys.do else {name: keys})
        flows = (flow for method in self._methods.values() for flow in _flows_of(method))
        lines = [line for flow in flows for key in FLOWS for line in getattr(flow, key) or ()]
        passed = (arg for line in lines for arg in self._call(line)[2] if is_variable(arg))
        self._scope = {*keys.inputs, *keys.outputs, *passed} - {ME}

    def task(self) -> Task:
        keys = self._keys
        refuse(self._misplaced())
        return Task(
            self._name.value,
            self._given(),
            self._query(keys.makes),
            tuple(self._method(*pair) for pair in self._methods.items()),
            tuple(keys.inputs),
            tuple(keys.outputs),
            " ".join(keys.about.value.split()) if keys.about else "",
            self._name.location,
        )

    def _misplaced(self) -> Iterator[Problem]:
        keys, where = self._keys, self._name.location
        own = [key for key in MethodKeys.model_fields if getattr(keys, key) is not None]
        kinds = [*own[:1], *(key for key in ("do", "methods") if getattr(keys, key))]
        if len(kinds) != 1:
            found = f"both `{kinds[0]}` and `{kinds[1]}`" if kinds else "nothing to do"
            remedy = "Give it an action with `do`, or `methods`, or the keys of one method."
            yield Problem(f"the task `{self._name.value}` has {found}", where, remedy)
        if keys.least and keys.most:
            yield Problem("a task cannot have both `least` and `most`", where, "Keep one.")
        if (keys.least or keys.most) and not (keys.given or keys.do):
            yield Problem("there is no `given` whose answers could be ranked", where, "Add one.")

    def _given(self) -> Query | None:
        keys = self._keys
        if not (first := keys.given or keys.do):
            return None
        action, least, most = (
            each.value if each else "" for each in (keys.do, keys.least, keys.most)
        )
        text = keys.given.value if keys.given else ""
        named = free_variables(text, first.location)
        for each in filter(None, [keys.do, keys.least, keys.most]):
            named |= variables(expression(each.value, each.location))
        shares = tuple(sorted(named & self._scope))
        return Query(text, shares, action, least, most, first.location)

    def _query(self, written: Words | None) -> Query | None:
        return self._asking(written.value, written.location) if written else None

    def _asking(self, text: str | None, location: Location) -> Query | None:
        if not text:
            return None
        return Query(
            text, tuple(sorted(free_variables(text, location) & self._scope)), location=location
        )

    def _method(self, name: Words, keys: MethodKeys) -> Method:
        if keys.states and any(getattr(keys, key) is not None for key in FlowKeys.model_fields):
            cause = f"`{name.value}` has `states`, so its steps belong in those"
            raise InputError(Problem(cause, name.location, "Move them into a state."))
        written: Mapping[Words, FlowKeys] = keys.states or {name: keys}
        if keys.states and END in (state.value for state in written):
            cause = f"`{END}` is where every method ends, so no state can have that name"
            raise InputError(Problem(cause, name.location, "Rename the state."))
        states = {
            state.value if keys.states else "start": self._state(state, flow)
            for state, flow in written.items()
        }
        return Method(name.value, states, self._query(keys.requires))

    def _state(self, name: Words, keys: FlowKeys) -> State:
        flows = [flow for flow in FLOWS if getattr(keys, flow) is not None]
        if len(flows) != 1 or (keys.until and flows != ["loop"]):
            cause = f"`{name.value}` must have one of `steps`, `choose` and `loop`"
            raise InputError(Problem(cause, name.location, "Only a `loop` may have an `until`."))
        steps = tuple(map(self._step, getattr(keys, flows[0])))
        if flows != ["steps"] and (odd := [step for step in steps if step.mode != "must"]):
            cause = f"`{odd[0].mode}` has no meaning in `{flows[0]}`, where every step is optional"
            raise InputError(Problem(cause, odd[0].location, "Remove the word."))
        exits = tuple(map(self._exit, keys.next or ())) if isinstance(keys, StateKeys) else ()
        return State(flows[0], steps, self._query(keys.until), exits or (Exit(END),))

    def _step(self, line: Words) -> Step:
        mode, task, args, when = self._call(line)
        return Step(task, args, self._asking(when, line.location), mode, line.location)

    def _call(self, line: Words) -> tuple[Mode, str, tuple[str, ...], str | None]:
        if line.value in self._tasks:
            return "must", line.value, (), None
        remedy = "Write `[try|repeat] task[(arguments)] [if condition]`."
        if not (parts := _STEP.fullmatch(line.value)):
            raise InputError(Problem(f"cannot read the step `{line.value}`", line.location, remedy))
        call = expression(f"call{parts[3] or ''}", line.location)
        args = call.args if isinstance(call, Function) else ()
        if any(not isinstance(arg, Variable) and ground_term(arg) is None for arg in args):
            cause = "each argument must be a variable or a plain term"
            raise InputError(Problem(cause, line.location, "Work it out after `if`.", line.value))
        return _MODES[parts[1] or ""], parts[2], tuple(map(str, args)), parts[4]

    def _exit(self, line: Words) -> Exit:
        parts = _EXIT.fullmatch(line.value)
        assert parts
        return Exit(parts[1], self._asking(parts[2], line.location), line.location)


def _flows_of(method: MethodKeys) -> list[FlowKeys]:
    return [method, *(method.states or {}).values()]
