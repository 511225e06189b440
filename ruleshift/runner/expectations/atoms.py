"""Expectations about any atom that the rules derive."""

from __future__ import annotations

from collections.abc import Iterator

from pydantic import RootModel

from ruleshift.asp.language.syntax import ANONYMOUS, Atom
from ruleshift.asp.problems import InputError, Problem
from ruleshift.documents.fields import AtomPattern, Many
from ruleshift.reasoner.explanation.course import Course
from ruleshift.reasoner.odds.forecasts import ready_for
from ruleshift.runner.scene import Failure, Scene, listing

_MOST_SHOWN = 8


class TrueAtoms(RootModel[Many[AtomPattern]]):
    def failures(self, scene: Scene) -> Iterator[Failure]:
        for query in self.root:
            if not _instances(scene, query.value):
                check_can_hold(scene, query)
                alike = Atom(query.value.name, (ANONYMOUS,) * len(query.value.args))
                others = _instances(scene, alike)
                few = f", but these hold: {listing(others)}" * (0 < len(others) <= _MOST_SHOWN)
                proof = scene.proof(query.value)
                yield Failure(query.location, str(query.value), "true", f"false{few}", proof)


class FalseAtoms(RootModel[Many[AtomPattern]]):
    def failures(self, scene: Scene) -> Iterator[Failure]:
        for query in self.root:
            check_can_hold(scene, query)
            if found := _instances(scene, query.value):
                actual = f"true: {listing(found[:_MOST_SHOWN])}"
                proof = scene.proof(found[0])
                yield Failure(query.location, str(query.value), "false", actual, proof)


def check_can_hold(scene: Scene, query: AtomPattern) -> None:
    """Raise InputError if the atom is misspelt, or is an event while nothing is happening."""
    scene.check_names(query.value, query.location)
    if scene.moment.moves:
        return
    predicate, graph = query.value.signature, scene.position.game.rules.dependencies
    if predicate in graph.moving and not graph.given_actions(frozenset()).rules_for.get(predicate):
        cause = f"`{query.value.name}` holds only while a move is being made"
        raise InputError(Problem(cause, query.location, "Put it under `last_move:`."))


def _instances(scene: Scene, pattern: Atom) -> list[Atom]:
    """The true atoms that fit, judged as `explain` judges them."""
    rules = ready_for(pattern.signature, scene.position.game.rules)
    proofs = Course(rules, scene.position.state, scene.moment.moves).proofs(pattern)
    return [proof.atom for proof in proofs if proof.holds and proof.atom]
