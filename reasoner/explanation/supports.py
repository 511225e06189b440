"""For each true atom, one rule instance that derives it without going round in a circle."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import product

from ruleshift.asp.language.evaluation import Binding, head_binding
from ruleshift.asp.language.syntax import Condition, Literal, Rule, variables
from ruleshift.asp.terms import Term, arguments, signature
from ruleshift.reasoner.explanation.scene import Scene, fitted, instance, pattern_of


@dataclass(frozen=True)
class Support:
    """A rule instance whose body holds. `premises` has the atom for each positive literal."""

    atom: Term
    rule: Rule
    binding: Binding
    premises: Mapping[Condition, Term]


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
        literals = [part for part in rule.body if isinstance(part, Literal) and not part.negations]
        for binding in self._scene.solutions(bound_first, start):
            if fitted(rule.head, arguments(atom), binding) is not None:
                # A literal with `_` or an interval may fit several atoms.
                atoms = (
                    self._scene.true_instances(instance(part.atom, binding)) for part in literals
                )
                for premises in product(*atoms):
                    yield Support(atom, rule, binding, dict(zip(literals, premises, strict=True)))
