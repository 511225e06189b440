"""Expectations about a tree's searches, and about what follows from its players' knowledge."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from typing import Annotated, Literal, TypeAlias

from pydantic import Field, PlainValidator

from ruleshift.asp.checks.names import slips_for
from ruleshift.asp.problems import InputError, Problem, did_you_mean
from ruleshift.documents.fields import (
    Filled,
    Level,
    Many,
    Number,
    SchemaError,
    Section,
    Words,
    Written,
    blaming,
)
from ruleshift.documents.yaml_reader import Data, Pairs, Scalar
from ruleshift.planners.trees.payoffs import Payoffs, number_text, payoffs_text, read_number
from ruleshift.planners.trees.solving import Solution
from ruleshift.reasoner.epistemic.formulas import atom_text, atoms_in, parse_formula, seat_of
from ruleshift.reasoner.epistemic.knowledge import Knowledge
from ruleshift.reasoner.epistemic.levels import level_data
from ruleshift.runner.scene import Failure
from ruleshift.solving.situation import Situation

_CLOSE = 1e-6
_FOLLOWS = {True: "follows", False: "does not follow"}
_DECIDED = {True: "decided", False: "not decided"}


def _read_payoffs(data: Data) -> Payoffs:
    """`[7, 4]` or `(7, 4)`."""
    if isinstance(data, Pairs):
        raise SchemaError(Problem("payoffs are a list", data.location, "Write [7, 4]."))
    texts = data.strip("() ").split(",") if isinstance(data, Scalar) else data
    try:
        return tuple(read_number(str(each).strip()) for each in texts)
    except ValueError as error:
        raise SchemaError(Problem(str(error), data.location, "Write [7, 4].")) from None


Vector: TypeAlias = Written[Annotated[Payoffs, PlainValidator(_read_payoffs)]]


class Results(Section):
    """What one search comes to."""

    move: Words | None = None
    expected: Vector | None = None
    guaranteed: Number | None = None
    realised: Vector | None = None

    def failures(self, solution: Solution) -> Iterator[Failure]:
        outcome, report = solution.outcomes[0], str(solution)
        name = f"of {outcome.search}"
        if self.move and self.move.value != outcome.move:
            actual = outcome.move or "none"
            yield Failure(self.move.location, f"the move {name}", self.move.value, actual, report)
        yield from _unless(self.guaranteed, outcome.guaranteed, f"the guarantee {name}", report)
        for kind, stated, payoffs in (
            ("expected", self.expected, outcome.expected),
            ("realised", self.realised, outcome.realised),
        ):
            if stated and stated.value != payoffs:
                wanted, actual = payoffs_text(stated.value), payoffs_text(payoffs)
                yield Failure(stated.location, f"the {kind} outcome {name}", wanted, actual, report)


class TreeExpectations(Section):
    searches: Annotated[dict[Words, Results], Filled] = Field({})
    security: Number | None = None
    decided: Many[Words] = Field([])
    undecided: Many[Words] = Field([])
    missing: Annotated[dict[Words, Many[Words]], Filled] = Field({})
    announcing: Written[Literal["helps", "hurts", "changes nothing", "impossible"]] | None = None
    values: Annotated[dict[Words, Number], Filled] = Field({})
    follows: Many[Words] = Field([])
    does_not_follow: Many[Words] = Field([])
    levels: Annotated[dict[Words, Level], Filled] = Field({})

    def failures(self, situation: Situation) -> Iterator[Failure]:
        yield from self._of_knowledge(situation)
        for name, results in self.searches.items():
            with blaming(name.location):
                yield from results.failures(situation.solve([name.value]))
        yield from self._of_nodes(situation)
        if self.security or self.announcing or self.values:
            yield from self._of_prospects(situation.solve(["kop"]))

    def _of_knowledge(self, situation: Situation) -> Iterator[Failure]:
        knowledge = situation.knowledge
        for formulas, wanted in ((self.follows, True), (self.does_not_follow, False)):
            for formula in formulas:
                with blaming(formula.location):
                    if not (wanted or knowledge.model):
                        _check_spelling(formula.value, knowledge)
                    verdict = knowledge.ask(formula.value)
                if verdict.follows != wanted:
                    words = _FOLLOWS[wanted], _FOLLOWS[not wanted]
                    yield Failure(formula.location, formula.value, *words, str(verdict))
        for player, level in self.levels.items():
            with blaming(player.location):
                seat = seat_of(player.value, knowledge.players)
            stated, actual = str(level.value), str(level_data(knowledge.levels.levels[seat]))
            if stated != actual:
                yield Failure(level.location, f"the level of {player.value}", stated, actual)

    def _of_nodes(self, situation: Situation) -> Iterator[Failure]:
        for nodes, wanted in ((self.decided, True), (self.undecided, False)):
            for node in nodes:
                with blaming(node.location):
                    reason = situation.solve(["kop"], node.value).reason
                if reason.decided != wanted:
                    words = _DECIDED[wanted], _DECIDED[not wanted]
                    yield Failure(node.location, f"node {node.value}", *words, str(reason))
        for node, formulas in self.missing.items():
            with blaming(node.location):
                reason = situation.solve(["kop"], node.value).reason
                stated = {parse_formula(each.value, situation.players) for each in formulas}
                found = {parse_formula(each, situation.players) for each in reason.missing}
            if stated != found:
                texts = " & ".join(each.value for each in formulas), " & ".join(reason.missing)
                subject = f"what node {node.value} lacks"
                yield Failure(node.location, subject, texts[0], texts[1] or "nothing", str(reason))

    def _of_prospects(self, solution: Solution) -> Iterator[Failure]:
        report = str(solution)
        yield from _unless(self.security, solution.security, "the security level", report)
        verdict = solution.counsel.verdict if solution.counsel else "changes nothing"
        if self.announcing and self.announcing.value != verdict:
            wanted = self.announcing.value
            yield Failure(self.announcing.location, "announcing", wanted, verdict, report)
        values = {each.move: each.value for each in solution.prospects}
        for move, value in self.values.items():
            if move.value not in values:
                remedy = "`values` needs `suspects`, and names the player's moves at the root."
                raise InputError(Problem(f"`{move.value}` has no value", move.location, remedy))
            if abs(values[move.value] - value.value) > _CLOSE:
                figures = number_text(value.value), f"{values[move.value]:g}"
                yield Failure(value.location, f"the value of {move.value}", *figures, report)


def _check_spelling(formula: str, knowledge: Knowledge) -> None:
    """Nothing follows about a misspelt fact. One may ask about a new fact, so only slips count."""
    players, stated = knowledge.players, (*knowledge.given, *knowledge.announced)
    known = {atom_text(atom, players) for each in stated for atom in atoms_in(each)}
    for name in (atom_text(atom, players) for atom in atoms_in(parse_formula(formula, players))):
        if name.islower() and name not in known and (meant := slips_for(name, known)):
            cause = f"nothing that is stated mentions `{name}`"
            raise InputError(Problem(cause, remedy=did_you_mean(name, meant)))


def _unless(
    stated: Number | None, actual: int | Fraction, subject: str, report: str
) -> Iterator[Failure]:
    if stated and stated.value != actual:
        wanted = number_text(stated.value)
        yield Failure(stated.location, subject, wanted, number_text(actual), report)
