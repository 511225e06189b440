"""What a scenario can expect.

A kind of expectation is a pydantic model with a `failures(scene)` method. To add one, write the
model and give it a field of `Expectations`.
"""

from __future__ import annotations

from collections.abc import Iterator

from ruleshift.asp.problems import InputError, Problem
from ruleshift.documents.fields import Section, Written, blaming
from ruleshift.runner.expectations import actions, atoms, planning, reasoning, studies, values
from ruleshift.runner.scene import Failure, Scene


class Expectations(Section):
    state: Written[values.Fluents] | None = None
    parameters: Written[values.Parameters] | None = None
    terminal: Written[values.Terminal] | None = None
    goals: Written[values.Goals] | None = None
    to_move: Written[actions.ToMove] | None = None
    legal: Written[actions.Legal] | None = None
    only_legal: Written[actions.OnlyLegal] | None = None
    illegal: Written[actions.Illegal] | None = None
    refused: Written[actions.Refused] | None = None
    chance: Written[actions.Chance] | None = None
    true: Written[atoms.TrueAtoms] | None = None
    false: Written[atoms.FalseAtoms] | None = None
    explanation: Written[reasoning.Explanations] | None = None
    diagnosis: Written[reasoning.Diagnosis] | None = None
    advice: Written[planning.Advice] | None = None
    worth: Written[planning.Worth] | None = None
    analysis: Written[studies.Analysis] | None = None
    imitation: Written[studies.Imitation] | None = None
    last_move: Written[Expectations] | None = None

    def failures(self, scene: Scene) -> Iterator[Failure]:
        for kind, stated in self:
            if stated is not None:
                with blaming(stated.location):
                    where = _during_last_move(scene) if kind == "last_move" else scene
                    yield from stated.value.failures(where)


def _during_last_move(scene: Scene) -> Scene:
    if not scene.past:
        remedy = "Put it after a move. At a log's `line`, that line's events hold without it."
        raise InputError(Problem("`last_move` has no move before it", remedy=remedy))
    return scene.during(-1)
