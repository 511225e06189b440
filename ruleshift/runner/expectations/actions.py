"""Expectations about who may do what. Where no player is named, any player will do."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Annotated, TypeAlias

from pydantic import BeforeValidator, RootModel

from ruleshift.asp.language import vocabulary
from ruleshift.asp.language.evaluation import match
from ruleshift.asp.language.syntax import ANONYMOUS
from ruleshift.asp.problems import InputError, Location, Problem
from ruleshift.asp.terms import Term, order
from ruleshift.documents.fields import (
    Filled,
    Ground,
    Many,
    Number,
    OneOrMore,
    Pattern,
    T,
    Who,
    Written,
    for_anyone,
)
from ruleshift.documents.yaml_reader import Data, Pairs
from ruleshift.reasoner.phrases import listed
from ruleshift.runner.scene import Failure, Scene, atom, listing

_MOST_OUTCOMES = 20


def _lists_by_player(data: Data) -> Data:
    return data if isinstance(data, Pairs) else for_anyone(data)


def _mappings_by_player(data: Data) -> Data:
    nested = isinstance(data, Pairs) and any(isinstance(each, Pairs) for each in data.values())
    return data if nested else for_anyone(data)


ByPlayer: TypeAlias = Annotated[dict[Who, T], Filled, BeforeValidator(_lists_by_player)]
Exactly: TypeAlias = Written[Annotated[list[Ground], OneOrMore]]
Reasons: TypeAlias = Annotated[dict[Ground, Many[Pattern]], Filled]


class ToMove(RootModel[Exactly]):
    """Exactly these are to move."""

    def failures(self, scene: Scene) -> Iterator[Failure]:
        actual = movers(scene)
        expected = sorted({each.value for each in self.root.value}, key=order)
        if expected != actual:
            for mover in self.root.value:
                scene.check_names(atom("does", mover.value, ANONYMOUS), mover.location)
            proof = scene.proof("terminal") if scene.position.terminal else _open_moves(scene)
            yield Failure(self.root.location, "to move", listing(expected), listing(actual), proof)


class Legal(RootModel[ByPlayer[Many[Ground]]]):
    def failures(self, scene: Scene) -> Iterator[Failure]:
        for who, actions in self.root.items():
            for action in actions:
                candidates = _candidates(scene, who)
                if not any(scene.position.allows(each, action.value) for each in candidates):
                    yield not_legal(scene, candidates[0], action)


class Illegal(RootModel[ByPlayer[Many[Ground]]]):
    """Not legal, whether a rule refuses them or they are no option at all."""

    def failures(self, scene: Scene) -> Iterator[Failure]:
        for who, actions in self.root.items():
            candidates = _candidates(scene, who)
            for action in actions:
                scene.check_names(atom("does", ANONYMOUS, action.value), action.location)
                for mover in candidates:
                    if scene.position.allows(mover, action.value):
                        yield _verdict(scene, mover, action.value, action.location, "not legal")


class OnlyLegal(RootModel[ByPlayer[Exactly]]):
    """The listed legal actions are these and no others."""

    def failures(self, scene: Scene) -> Iterator[Failure]:
        legal = scene.position.legal()
        for who, actions in self.root.items():
            candidates = _candidates(scene, who)
            actual = {action: each for each in candidates for action in legal.get(each, ())}
            for action in actions.value:
                if action.value not in actual:
                    yield not_legal(scene, candidates[0], action, "among the listed legal actions")
            expected = {action.value for action in actions.value}
            for extra, mover in actual.items():
                if extra not in expected:
                    yield _verdict(scene, mover, extra, actions.location, "not legal")


class Refused(
    RootModel[Annotated[dict[Who, Reasons], Filled, BeforeValidator(_mappings_by_player)]]
):
    """Each action is refused, and each of its reasons is among those that the rules give."""

    def failures(self, scene: Scene) -> Iterator[Failure]:
        for who, refusals in self.root.items():
            candidates = _candidates(scene, who)
            for action, reasons in refusals.items():
                scene.check_names(atom("does", ANONYMOUS, action.value), action.location)
                for reason in reasons:
                    yield from _unless_refused(scene, candidates, action.value, reason)


class Chance(RootModel[Annotated[dict[Ground, Number], Filled]]):
    """Chance is to move, and these outcomes have these probabilities."""

    def failures(self, scene: Scene) -> Iterator[Failure]:
        weights = scene.position.outcomes()
        for outcome, expected in self.root.items():
            if not 0 <= expected.value <= 1:
                remedy = "Write a fraction such as 1/6, or 0 for what cannot come up."
                cause = f"{expected.value} is not a probability"
                raise InputError(Problem(cause, expected.location, remedy))
            query = atom("chance", outcome.value, ANONYMOUS)
            if outcome.value not in weights:
                scene.check_names(atom("does", ANONYMOUS, outcome.value), outcome.location)
                scene.check_names(query, outcome.location)
            total = sum(weights.values())
            actual = Fraction(weights.get(outcome.value, 0), total) if total else None
            if actual != expected.value:
                found = "none: chance is not to move" if actual is None else str(actual)
                subject = f"the probability of {outcome.value}"
                proof = scene.proof(query)
                yield Failure(outcome.location, subject, str(expected.value), found, proof)


def movers(scene: Scene) -> list[Term]:
    return [vocabulary.CHANCE_PLAYER] if scene.position.outcomes() else list(scene.position.legal())


def not_legal(scene: Scene, mover: Term, action: Ground, expected: str = "legal") -> Failure:
    """The failure of an action that should be legal. Raises InputError if it is misspelt."""
    try:
        scene.check_names(atom("does", mover, action.value), action.location)
    except InputError as error:
        if picks := _picks(scene, mover):
            raise InputError(replace(error.problems[0], remedy=f"Here {picks}.")) from None
        raise
    return _verdict(scene, mover, action.value, action.location, expected)


def _candidates(scene: Scene, who: Who) -> list[Term]:
    """Whom an expectation may be about, with those who are to move first."""
    everyone = scene.position.game.movers
    if who.value is None:
        return list(dict.fromkeys([*movers(scene), *everyone]))
    if who.value not in everyone:
        scene.check_names(atom("does", who.value, ANONYMOUS), who.location)
    return [who.value]


def _unless_refused(
    scene: Scene, candidates: Sequence[Term], action: Term, reason: Pattern
) -> Iterator[Failure]:
    given = (each for mover in candidates for each in _reasons(scene, mover, action))
    if all(match([reason.value], [each], {}) is None for each in given):
        scene.check_names(atom("refused", ANONYMOUS, ANONYMOUS, reason.value), reason.location)
        yield _verdict(scene, candidates[0], action, reason.location, f"refused: {reason.value}")


def _reasons(scene: Scene, mover: Term, action: Term) -> list[Term]:
    refusals = scene.position.query(vocabulary.REFUSED, {mover: action})
    return [row[2] for row in refusals if row[:2] == (mover, action)]


def _verdict(scene: Scene, mover: Term, action: Term, location: Location, expected: str) -> Failure:
    """What the rules make of an action, and why."""
    if scene.position.allows(mover, action):
        actual = "legal"
    elif reasons := _reasons(scene, mover, action):
        actual = f"refused: {listing(reasons)}"
    elif picks := _picks(scene, mover):
        actual = f"not an outcome: {picks}"
    else:
        actual = "not legal: the game is over" if scene.position.terminal else "not an option"
    is_chance = mover == vocabulary.CHANCE_PLAYER
    query = atom("outcome", action, ANONYMOUS) if is_chance else atom("legal", mover, action)
    proof = scene.proof(query, {mover: action})
    return Failure(location, f"{mover}: {action}", expected, actual, proof)


def _picks(scene: Scene, mover: Term) -> str:
    """Nothing, unless the mover is chance and is to move."""
    outcomes = scene.position.outcomes() if mover == vocabulary.CHANCE_PLAYER else {}
    return f"chance picks from {listed(outcomes, _MOST_OUTCOMES)}" if outcomes else ""


def _open_moves(scene: Scene) -> str:
    choices = scene.position.legal() or {vocabulary.CHANCE_PLAYER: [*scene.position.outcomes()]}
    return "\n".join(f"{mover} may choose {listing(each)}." for mover, each in choices.items())
