"""Reads a task model from YAML, and keeps its text so that edits can be made in place.

>>> [task.name for task in read_model("city").model.tasks][:6]
['conquer', 'found', 'grow', 'research', 'produce', 'attack']
"""

from __future__ import annotations

from dataclasses import dataclass, replace
from pathlib import Path

from ruleshift.asp import catalogue
from ruleshift.asp.files import read_text
from ruleshift.asp.language.reading import read_layer
from ruleshift.asp.problems import InputError, Problem, refuse
from ruleshift.asp.rules import load_rules
from ruleshift.documents.fields import Words, blaming, gathering, named_by, validated
from ruleshift.documents.naming import located, shipped_models, unmistakable
from ruleshift.documents.yaml_reader import MAX_BYTES, Pairs, parse_yaml
from ruleshift.planners.tasks.checking import structure_problems
from ruleshift.planners.tasks.conditions import free_variables
from ruleshift.planners.tasks.knowledge import Questions
from ruleshift.planners.tasks.model import ME, SCORE, Query, Task, TaskModel
from ruleshift.redesign.schema import ModelKeys
from ruleshift.redesign.task_reader import TaskReader


@dataclass(frozen=True)
class ModelFile:
    """`game` is a built-in name or a path, as `load_game` takes it."""

    path: Path
    text: str
    data: Pairs
    model: TaskModel
    game: str


def read_model(name: str | Path) -> ModelFile:
    """A YAML file, or a shipped model by its name.

    Raises InputError, with every problem that can be seen, unless it is a model of its game.
    """
    name = located(name, "model") if isinstance(name, str) else unmistakable(name)
    path = shipped_models().get(name, Path(name))
    file, problems = _parsed(read_text(path, MAX_BYTES), path)
    with gathering(problems), blaming(next(key for key in file.data if key == "game").location):
        Questions(file.model, load_rules(file.game))
    refuse(sorted(problems, key=lambda each: (each.location and each.location.line) or 0))
    return file


def as_file(model: str | Path | ModelFile) -> ModelFile:
    return model if isinstance(model, ModelFile) else read_model(model)


def parse_model(text: str, path: Path, *, checked: bool = True) -> ModelFile:
    """Paths in the text start from the folder of `path`. It is not held against its game."""
    file, problems = _parsed(text, path)
    refuse(problems * checked)
    return file


def _parsed(text: str, path: Path) -> tuple[ModelFile, list[Problem]]:
    """A task that cannot be read is left empty, so that the others can still be checked."""
    data = parse_yaml(text, str(path))
    keys = validated(ModelKeys, data)
    assert isinstance(data, Pairs)
    problems: list[Problem] = []
    tasks, names = [], {name.value for name in keys.tasks}
    for name, written in keys.tasks.items():
        with gathering(problems):
            inputs, outputs = tuple(written.inputs), tuple(written.outputs)
            tasks.append(Task(name.value, inputs=inputs, outputs=outputs, location=name.location))
            tasks[-1] = TaskReader(name, written, names).task()
    game, overlays = named_by(keys.game, "game"), []
    for each in keys.overlays:
        with blaming(each.location):
            overlays.append(read_layer(catalogue.find_overlay(named_by(each, "novelty"), game)))
    constants = {name: value.value for name, value in keys.constants.items()}
    model = TaskModel(path.stem, tuple(tasks), tuple(overlays), constants)
    if keys.knowledge:
        model = replace(model, knowledge=keys.knowledge.value, knowledge_at=keys.knowledge.location)
    with gathering(problems):
        model = replace(model, score=_score(keys.score) if keys.score else None)
    return ModelFile(path, text, data, model, game), [*problems, *structure_problems(model)]


def _score(written: Words) -> Query:
    if SCORE not in free_variables(written.value, written.location):
        remedy = f"Write it as in `holds(coins({ME}), {SCORE})`."
        raise InputError(Problem(f"`score` has no variable `{SCORE}`", written.location, remedy))
    return Query(written.value, (SCORE,), location=written.location)
