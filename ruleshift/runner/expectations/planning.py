"""Expectations about what the planner advises, and what it takes a position to be worth."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise
from operator import eq, gt, lt
from typing import Annotated, Self

from pydantic import Field, RootModel, model_validator

from ruleshift.asp.language import vocabulary
from ruleshift.asp.language.evaluation import match
from ruleshift.asp.language.syntax import ANONYMOUS
from ruleshift.asp.problems import InputError, Problem
from ruleshift.documents.fields import (
    Count,
    Ground,
    Many,
    Number,
    Pattern,
    SchemaError,
    Section,
    Words,
)
from ruleshift.runner.expectations.reasoning import unless_mentioned
from ruleshift.runner.scene import Failure, Scene, atom


class Advice(Section):
    """`ranks` lists some of the alternatives, each valued above the next."""

    player: Ground | None = None
    simulations: Count | None = None
    action: Ground | None = None
    avoids: Many[Ground] = Field([])
    ranks: Annotated[list[Ground], Field(min_length=2)] = Field([])
    mentions: Many[Words] = Field([])

    @model_validator(mode="after")
    def _expects_something(self) -> Self:
        setting = self.player or self.simulations
        if setting and self.model_fields_set <= {"player", "simulations"}:
            remedy = "Add `action`, `avoids`, `ranks` or `mentions`."
            raise SchemaError(Problem("this advice expects nothing", setting.location, remedy))
        return self

    def failures(self, scene: Scene) -> Iterator[Failure]:
        from ruleshift.planners.advice import advise
        from ruleshift.planners.mcts.settings import Budget

        if self.player:
            scene.check_names(atom("does", self.player.value, ANONYMOUS), self.player.location)
        for action in filter(None, [self.action, *self.avoids, *self.ranks]):
            scene.check_names(atom("does", ANONYMOUS, action.value), action.location)
        budget = Budget(max(self.simulations.value, 1)) if self.simulations else None
        advice = advise(scene.position, self.player.value if self.player else None, budget=budget)
        chosen, report = str(advice.action), str(advice)
        if self.action and self.action.value != advice.action:
            yield Failure(
                self.action.location, "the advice", str(self.action.value), chosen, report
            )
        for action in self.avoids:
            if action.value == advice.action:
                yield Failure(action.location, "the advice", f"not {chosen}", chosen, report)
        values = {each.action: each.value for each in advice.alternatives}
        for better, worse in pairwise(self.ranks):
            high, low = values.get(better.value), values.get(worse.value)
            if high is None or low is None or high <= low:
                expected = f"{better.value} above {worse.value}"
                actual = " and ".join("not weighed" if v is None else f"{v:g}" for v in (high, low))
                yield Failure(worse.location, "the advice", expected, actual, report)
        yield from unless_mentioned(self.mentions, report, "the advice")


class Amount(Section):
    """A player's value: all of it, one term of it, or the contributions with one reason."""

    player: Ground
    term: Pattern | None = None
    why: Pattern | None = None
    equals: Number | None = None
    above: Number | None = None
    below: Number | None = None

    @model_validator(mode="after")
    def _expects_something(self) -> Self:
        if not (self.equals or self.above or self.below):
            remedy = "Add `equals`, `above` or `below`."
            raise SchemaError(Problem("this worth expects nothing", self.player.location, remedy))
        return self

    def failures(self, scene: Scene) -> Iterator[Failure]:
        from ruleshift.planners.worth import worth

        if not scene.game.rules.derives(vocabulary.WORTH):
            raise InputError(Problem("the game has no worth/4", remedy="Write some, or remove it."))
        wanted = [part.value if part else ANONYMOUS for part in (self.term, self.why)]
        query = atom("worth", self.player.value, *wanted, ANONYMOUS)
        scene.check_names(query, self.player.location)
        parts = [
            (term, why, amount)
            for term, reasons in worth(scene.position, self.player.value).items()
            for why, amount in reasons.items()
            if match(wanted, [term, why], {}) is not None
        ]
        total = sum(amount for _, _, amount in parts)
        proof = "\n".join(f"{amount:>8}  {term}: {why}" for term, why, amount in parts)
        tests = [("", self.equals, eq), ("above ", self.above, gt), ("below ", self.below, lt)]
        for words, bound, test in tests:
            if bound and not test(total, bound.value):
                yield Failure(
                    bound.location, str(query), f"{words}{bound.value}", str(total), proof
                )


class Worth(RootModel[Many[Amount]]):
    def failures(self, scene: Scene) -> Iterator[Failure]:
        for amount in self.root:
            yield from amount.failures(scene)
