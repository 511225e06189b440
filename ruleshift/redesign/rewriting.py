"""Makes edits in the text of a model."""

from __future__ import annotations

import os
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path

from yaml import AliasEvent

from ruleshift.asp import catalogue
from ruleshift.asp.problems import InputError, Location, Problem
from ruleshift.documents.naming import Kind, located, unmistakable
from ruleshift.documents.yaml_events import events_in
from ruleshift.documents.yaml_reader import Data, Items, Pairs, Scalar
from ruleshift.planners.adaptation import edits
from ruleshift.planners.adaptation.edits import Edit, Place
from ruleshift.planners.adaptation.means import Means
from ruleshift.planners.adaptation.phrasing import text_of
from ruleshift.planners.tasks.checking import unused
from ruleshift.planners.tasks.model import State, Task
from ruleshift.reasoner.phrases import free_name
from ruleshift.redesign.reading import ModelFile, parse_model
from ruleshift.redesign.schema import conjunction
from ruleshift.redesign.splicing import Splicer

_NAMING: dict[str, Kind] = {"game": "game", "with": "novelty"}


def check_editable(file: ModelFile) -> None:
    """An edit of what an alias stands for would land at its anchor, in some other task."""
    for event in events_in(file.text, str(file.path)):
        if isinstance(event, AliasEvent) and event.start_mark:
            cause = f"a model with an alias, such as `*{event.anchor}`, cannot be edited"
            where = Location(str(file.path), event.start_mark.line + 1)
            raise InputError(Problem(cause, where, "Write out what it stands for."))


def edited(file: ModelFile, changes: Iterable[Edit], novelties: Sequence[str] = ()) -> ModelFile:
    """`novelties` are what there is to learn. Raises InputError if the result is no model."""
    editor = _Editor(file)
    for change in changes:
        editor.make(change, novelties)
    return _tidied(parse_model(editor.result(), file.path), file)


def moved(file: ModelFile, path: Path) -> str:
    """The text with its paths leading from another place."""
    splicer = Splicer(file.text)
    for key, kind in _NAMING.items():
        value = _get(file.data, key)
        for name in value if isinstance(value, Items) else [value]:
            if not isinstance(name, Scalar) or Path(name).is_absolute():
                continue
            if (new := seen_from(located(name.strip(), kind, file.path.parent), path)) != name:
                splicer.rewrite(name, new, in_flow=True)
    return splicer.result()


def seen_from(name: str | Path, model: Path) -> str:
    """A game or a novelty, as a model at this path would name it."""
    if isinstance(name, str) and catalogue.is_shipped(name):
        return name
    target, home = os.path.realpath(name), os.path.realpath(model.parent)
    is_near = Path(target).drive == Path(home).drive
    return unmistakable(Path(os.path.relpath(target, home) if is_near else target).as_posix())


class _Editor:
    def __init__(self, file: ModelFile) -> None:
        self._file, self._splicer = file, Splicer(file.text)
        self._tasks = _pairs(file.data, "tasks")
        self._added: dict[Place, list[str]] = defaultdict(list)
        self._removed: set[Place] = set()
        self._guards: dict[str, list[str]] = defaultdict(list)
        self._names = set(file.model.named)

    def make(self, change: Edit, novelties: Sequence[str]) -> None:
        match change:
            case edits.Insert(means, gap):
                # A step of a sequence has to succeed, unless it says otherwise.
                mode = "try " if self._state(gap).flow == "steps" else ""
                self._added[gap].append(mode + self._task_for(means))
            case edits.Move(step, gap):
                steps = self._list(step)
                written = steps[step.position] if isinstance(steps, Items) else steps
                self._added[gap].append(str(written))
                self._removed.add(step)
            case edits.Remove(step):
                self._removed.add(step)
            case edits.Require(task, guard):
                self._guards[task].append(text_of(guard.conditions))
            case edits.Retune(number, value) if number.is_constant:
                constants = _pairs(self._file.data, "constants")
                self._rewrite(constants, number.name, str(value))
            case edits.Retune(number, value):
                self._respell(number.tasks[0], number.name, number.spelt(value))
            case edits.Learn():
                self._learn(novelties)

    def result(self) -> str:
        for start in dict.fromkeys(e._replace(position=0) for e in [*self._added, *self._removed]):
            added = {e.position: new for e, new in self._added.items() if e[:-1] == start[:-1]}
            removed = [each.position for each in self._removed if each[:-1] == start[:-1]]
            self._splicer.relist(self._list(start), added, removed)
        for name, conditions in self._guards.items():
            self._require(self._file.model.named[name], conjunction(*conditions))
        return self._splicer.result()

    def _task_for(self, means: Means) -> str:
        keys = edits.new_task(means)
        for task in self._file.model.tasks:
            if edits.is_task_for(task, means):
                return task.name
        self._names.add(name := free_name(edits.name_for(means), self._names.__contains__))
        self._splicer.add(self._tasks, name, keys, after=list(self._tasks)[-1])
        return name

    def _learn(self, novelties: Sequence[str]) -> None:
        data = self._file.data
        if (known := _get(data, "with")) is None:
            value = novelties[0] if len(novelties) == 1 else novelties
            self._splicer.add(data, "with", value, after="game")
        else:
            self._splicer.relist(known, {len(known) if isinstance(known, Items) else 1: novelties})

    def _require(self, task: Task, conditions: str) -> None:
        keys = _pairs(self._tasks, task.name)
        given = _get(keys, "given")
        if given is None or not task.given:
            self._splicer.add(
                keys, "given", conditions, after=next((k for k in keys if k == "about"), None)
            )
        elif isinstance(given, Items):
            self._splicer.relist(given, {len(given): [conditions]})
        else:
            self._rewrite(keys, "given", conjunction(task.given.text, conditions))

    def _rewrite(self, pairs: Pairs, key: str, value: str) -> None:
        old = _get(pairs, key)
        assert isinstance(old, Scalar)
        self._splicer.rewrite(old, value, in_flow=bool(pairs.span.style))

    def _respell(self, task: str, old: str, new: str) -> None:
        key = next(each for each in self._tasks if each.strip() == task)
        pattern = re.compile(rf"(?<![\w.]){re.escape(old)}(?!\w)")
        for found in pattern.finditer(
            self._file.text, key.span.end, self._splicer.end_of(key, self._tasks)
        ):
            self._splicer.splice(*found.span(), new)

    def _state(self, place: Place) -> State:
        methods = self._file.model.named[place.task].methods
        return next(each for each in methods if each.name == place.method).written[place.state]

    def _list(self, place: Place) -> Data:
        keys = _pairs(self._tasks, place.task)
        for key, name in [("methods", place.method), ("states", place.state)]:
            keys = keys if _get(keys, key) is None else _pairs(_pairs(keys, key), name)
        steps = _get(keys, self._state(place).flow)
        assert steps is not None
        return steps


def _tidied(new: ModelFile, old: ModelFile) -> ModelFile:
    """Without the tasks and constants that the edits have left with no use."""
    for name in [name for name in unused(new.model) if name not in unused(old.model)]:
        new = _without(new, _pairs(new.data, "tasks"), name)
    for name in list(new.model.constants):
        mentions = (len(re.findall(rf"\b{name}\b", file.text)) for file in (new, old))
        if next(mentions) == 1 < next(mentions):
            constants = _pairs(new.data, "constants")
            alone = len(constants) == 1
            new = _without(new, *((new.data, "constants") if alone else (constants, name)))
    return new


def _without(file: ModelFile, pairs: Pairs, name: str) -> ModelFile:
    splicer = Splicer(file.text)
    splicer.drop(pairs, next(key for key in pairs if key.strip() == name))
    # Another task that is about to go may still call this one.
    return parse_model(splicer.result(), file.path, checked=False)


def _get(pairs: Pairs, name: str) -> Data | None:
    return next((value for key, value in pairs.items() if key.strip() == name), None)


def _pairs(pairs: Pairs, name: str) -> Pairs:
    found = _get(pairs, name)
    assert isinstance(found, Pairs)
    return found
