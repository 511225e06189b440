"""Expectations about fluents, parameters and the end of the game."""

from __future__ import annotations

from collections.abc import Iterator

from pydantic import RootModel

from ruleshift.asp.language.syntax import ANONYMOUS
from ruleshift.asp.terms import Term
from ruleshift.documents.fields import Ground, Values, Written
from ruleshift.runner.scene import Failure, Scene, atom


class Fluents(RootModel[Values]):
    def failures(self, scene: Scene) -> Iterator[Failure]:
        for fluent, expected in self.root.items():
            actual = scene.position.state.get(fluent.value)
            if actual != expected.value:
                scene.check_names(atom("holds", fluent.value, expected.value), fluent.location)
                yield _differs(fluent, expected, actual, _history(scene, fluent, expected))


class Parameters(RootModel[Values]):
    def failures(self, scene: Scene) -> Iterator[Failure]:
        for name, expected in self.root.items():
            actual = scene.position.game.rules.parameters.get(name.value)
            if actual != expected.value:
                scene.check_names(atom("param", name.value, expected.value), name.location)
                proof = scene.proof(atom("param", name.value, ANONYMOUS))
                yield _differs(name, expected, actual, proof)


class Terminal(RootModel[Written[bool]]):
    def failures(self, scene: Scene) -> Iterator[Failure]:
        if (over := scene.position.terminal) != self.root.value:
            expected, actual = str(not over).lower(), str(over).lower()
            yield Failure(self.root.location, "terminal", expected, actual, scene.proof("terminal"))


class Goals(RootModel[Values]):
    """The game is over, with these payoffs."""

    def failures(self, scene: Scene) -> Iterator[Failure]:
        goals = scene.position.goals() if scene.position.terminal else {}
        for player, expected in self.root.items():
            if goals.get(player.value) != expected.value:
                query = atom("goal", player.value, ANONYMOUS)
                scene.check_names(query, player.location)
                yield Failure(
                    player.location,
                    f"the payoff of {player.value}",
                    str(expected.value),
                    str(goals.get(player.value, "none: the game is not over")),
                    scene.proof(query if goals else "terminal"),
                )


def _differs(name: Ground, expected: Ground, actual: Term | None, proof: str) -> Failure:
    return Failure(name.location, str(name.value), str(expected.value), str(actual), proof)


def _history(scene: Scene, fluent: Ground, expected: Ground) -> str:
    """How the fluent came by its value, or else why the last move did not change it."""
    actual = scene.position.state[fluent.value]
    for index, earlier in reversed(list(enumerate(scene.past))):
        if earlier.position.state[fluent.value] != actual:
            proof = scene.during(index).proof(atom("next", fluent.value, actual))
            return f"Move {index + 1} changed it last.\n{proof}"
    if not scene.past:
        return "It has this value before any of the case's moves."
    proof = scene.during(-1).proof(atom("next", fluent.value, expected.value))
    return f"No move changed it.\n{proof}"
