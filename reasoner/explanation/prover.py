"""Builds the proof of a true atom and the why-not of a false one, in the user's own rules.

A node's children are worked out when they are first read, so nothing here recurses far.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import cache, partial

from ruleshift.asp.language import vocabulary
from ruleshift.asp.language.overlays import is_join, renaming
from ruleshift.asp.language.syntax import ANONYMOUS, Atom, Literal, Rule, variables
from ruleshift.asp.terms import Term, arguments, signature
from ruleshift.reasoner.explanation.conditions import Conditions
from ruleshift.reasoner.explanation.misses import Miss, nearest_misses
from ruleshift.reasoner.explanation.proofs import Kind, Proof
from ruleshift.reasoner.explanation.scene import Scene, as_written, instance, pattern_of, unrenamed
from ruleshift.reasoner.explanation.supports import Support, Supports

# How many rules a why-not follows downwards: for the query, and for an atom under `not`.
WHY_NOT_DEPTH = 8
NEGATION_DEPTH = 3
MISSES_SHOWN = 3

# Their last argument is a value, of which there is one.
_VALUED = (
    vocabulary.HOLDS,
    vocabulary.DOES,
    vocabulary.PARAM,
    vocabulary.START,
    vocabulary.NEXT,
    vocabulary.GOAL,
)


class Prover:
    """`why` and `why_not` give the same node whenever they are asked the same."""

    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self._supports = Supports(scene)
        self.why = cache(self._why)
        self.why_not = cache(self._why_not)
        self._conditions = Conditions(scene, self.why, self.why_not)

    def _why(self, atom: Term) -> Proof:
        shown = as_written(pattern_of(atom))
        if atom in self.scene.inputs:
            return Proof(Kind.INPUT, str(shown), True, atom=shown)
        support = self._supports.of(atom)
        while is_join(support.rule):
            support = self._supports.of(support.premises[support.rule.body[0]])
        return Proof(
            Kind.RULE if support.rule.body else Kind.FACT,
            str(shown),
            True,
            partial(self._premises, support),
            atom=shown,
            rule=support.rule,
            binding=support.binding,
            static=self.scene.is_static(signature(atom)),
        )

    def _premises(self, support: Support) -> Iterator[Proof]:
        for condition in support.rule.body:
            if condition in support.premises:
                yield self.why(support.premises[condition])
            else:
                yield self._conditions.of(condition, support.binding, NEGATION_DEPTH)

    def _why_not(self, goal: Atom, depth: int = WHY_NOT_DEPTH) -> Proof:
        shown, instead = as_written(goal), self._instead(goal)
        detail = f"instead: {instead.claim}" if instead else ""
        return Proof(
            Kind.ABSENT,
            str(shown),
            False,
            partial(self._obstacles, goal, instead, depth) if depth else tuple,
            detail=detail or ("" if depth else "not followed further"),
            atom=shown,
            instead=instead,
            static=self.scene.is_static(goal.signature),
        )

    def _instead(self, goal: Atom) -> Proof | None:
        """The one true atom that differs from the goal in its value alone."""
        numbers = [place for place, arg in enumerate(goal.args) if isinstance(arg, int)]
        for place in [1] if goal.signature in _VALUED else reversed(numbers):
            args = (*goal.args[:place], ANONYMOUS, *goal.args[place + 1 :])
            if len(found := self.scene.true_instances(Atom(goal.name, args))) == 1:
                return self.why(found[0])
        return None

    def _obstacles(self, goal: Atom, instead: Proof | None, depth: int) -> Iterator[Proof]:
        written: list[Rule] = []
        goals, withdrawn = [goal], False
        for each in goals:
            for rule in self.scene.rules_for[each.signature]:
                if not rule.body:
                    continue
                if not is_join(rule):
                    written.append(replace(rule, head=Atom(goal.name, rule.head.args)))
                elif isinstance(below := rule.body[0], Literal):
                    goals.append(Atom(below.atom.name, goal.args))
                    for atom in self.scene.true_instances(goals[-1]):
                        if withdrawal := self._withdrawal(atom, rule):
                            withdrawn = True
                            yield withdrawal
        if not withdrawn:
            misses = nearest_misses(self.scene, written, goal)
            # The rule that gives the atom another value is nearer than any.
            giver = instead.source if instead else None
            relevant = (
                [miss for miss in misses if miss.rule.source == giver]
                or [miss for miss in misses if not miss.beside]
                or misses
            )
            yield from (self._miss(miss, depth - 1) for miss in relevant[:MISSES_SHOWN])

    def _withdrawal(self, atom: Term, join: Rule) -> Proof | None:
        """Why a join does not pass on an atom that a lower layer derives, or None if it does."""
        binding = dict(zip(map(str, join.head.args), arguments(atom), strict=True))
        blocks = [part.atom for part in join.body[1:] if isinstance(part, Literal)]
        found = [each for block in blocks for each, _ in self.scene.matching(block, binding)]
        if not found:
            return None
        cause = self.why(found[-1])
        shown = Atom(renaming(join.head.name)[1], pattern_of(atom).args)
        fate = "retracted" if cause.is_about(vocabulary.RETRACT) else "overruled"
        return Proof(
            Kind.RETRACTED,
            f"{shown} is {fate}",
            False,
            lambda: [cause],
            atom=shown,
            rule=cause.rule,
            binding=cause.binding,
        )

    def _miss(self, miss: Miss, depth: int) -> Proof:
        head = instance(miss.rule.head, miss.binding)
        tests = [part for part in miss.failed if not isinstance(part, Literal)]
        asked = variables(*tests)
        held = [part for part in miss.held if part in miss.rule.body]
        count = f"{len(held)} of {len(miss.rule.body)} conditions hold"
        shown = [*(p for p in held if variables(p) & asked or not miss.failed), *miss.failed]
        return Proof(
            Kind.MISS,
            "this rule fails" if miss.failed else f"this rule gives {unrenamed(head)}",
            False,
            partial(self._conditions.of_all, shown, miss.binding, depth),
            detail=count if miss.failed and len(miss.rule.body) > 1 else "",
            atom=unrenamed(head),
            rule=miss.rule,
            binding=miss.binding,
            rank=miss.rank,
        )
