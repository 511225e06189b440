"""For each true atom, one rule instance that derives it without going round in a circle."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from ruleshift.asp.language.evaluation import Binding, head_binding
from ruleshift.asp.language.model import evaluation_order
from ruleshift.asp.language.syntax import Condition, Literal, Rule, variables
from ruleshift.asp.terms import Term, arguments, signature
from ruleshift.reasoner.explanation.scene import Scene, fitted, pattern_of

_Premises = Mapping[Condition, Term]


@dataclass(frozen=True)
class Support:
    """A rule instance whose body holds. `premises` has the atom for each positive literal."""

    atom: Term
    rule: Rule
    binding: Binding
    premises: _Premises


class Supports:
    """A support is accepted only after those of its premises, so proofs are well founded.

    The search is depth first, on a stack of its own. A support that leans on an atom still being
    tried waits for that atom, while the search goes on to the next.
    """

    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self._accepted: dict[Term, Support] = {}
        self._waiting: dict[Term, list[Support]] = defaultdict(list)

    def of(self, atom: Term) -> Support:
        """The support of a true atom that is no input."""
        stack = [atom]
        untried: dict[Term, Iterator[Support]] = {}
        while atom not in self._accepted:
            goal = stack[-1]
            if goal not in untried:
                untried[goal] = self._candidates(goal)
            if goal in self._accepted or (support := next(untried[goal], None)) is None:
                stack.pop()
                continue
            self._offer(support)
            stack += [each for each in reversed(self._lacking(support)) if each not in untried]
        return self._accepted[atom]

    def _lacking(self, support: Support) -> list[Term]:
        settled = (self._accepted, self._scene.inputs)
        return [each for each in support.premises.values() if not any(each in s for s in settled)]

    def _offer(self, support: Support) -> None:
        offered = [support]
        for each in offered:
            if lacking := self._lacking(each):
                self._waiting[lacking[0]].append(each)
            elif each.atom not in self._accepted:
                self._accepted[each.atom] = each
                offered += self._waiting.pop(each.atom, [])

    def _candidates(self, atom: Term) -> Iterator[Support]:
        if fact := self._scene.facts.get(atom):
            yield Support(atom, fact, {}, {})
        rules, args = self._scene.rules_for[signature(atom)], arguments(atom)
        for rule in rules:
            yield from self._instances(atom, rule, fitted(rule.head, args, {}))
        # Solving a head's arithmetic is quick, but misses a result that wrapped or lost a factor.
        for rule in rules:
            yield from self._instances(atom, rule, head_binding(rule.head, pattern_of(atom)))

    def _instances(self, atom: Term, rule: Rule, start: Binding | None) -> Iterator[Support]:
        if start is None:
            return
        bound_first = sorted(rule.body, key=lambda part: not variables(part) & start.keys())
        for binding, premises in self._join(evaluation_order(bound_first, start.keys()), start, {}):
            if fitted(rule.head, arguments(atom), binding) is not None:
                yield Support(atom, rule, binding, premises)

    def _join(
        self, body: Sequence[Condition], binding: Binding, premises: _Premises
    ) -> Iterator[tuple[Binding, _Premises]]:
        if not body:
            yield binding, premises
        elif isinstance(first := body[0], Literal) and not first.negations:
            for atom, extended in self._scene.matching(first.atom, binding):
                yield from self._join(body[1:], extended, {**premises, first: atom})
        else:
            for extended in self._scene.satisfying(first, binding):
                yield from self._join(body[1:], extended, premises)
