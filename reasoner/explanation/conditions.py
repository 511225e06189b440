"""Why each kind of condition in a rule holds, or fails."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from ruleshift.asp.language.evaluation import (
    Binding,
    UndefinedError,
    all_values,
    compare,
    ground_term,
)
from ruleshift.asp.language.rewriting import map_atoms
from ruleshift.asp.language.syntax import (
    MIRRORED,
    Aggregate,
    Atom,
    Comparison,
    Condition,
    Conditional,
    Literal,
    expression_of,
    variables,
)
from ruleshift.asp.terms import Term, compound
from ruleshift.reasoner.explanation.proofs import Kind, Proof
from ruleshift.reasoner.explanation.scene import Scene, as_written, instance, pattern_of, simplified


class Conditions:
    """Atoms are left to `why` and `why_not`. `depth` is how many rules the latter may follow."""

    def __init__(
        self, scene: Scene, why: Callable[[Term], Proof], why_not: Callable[[Atom, int], Proof]
    ) -> None:
        self._scene, self._why, self._why_not = scene, why, why_not

    def of_all(self, body: Iterable[Condition], binding: Binding, depth: int) -> list[Proof]:
        return [self.of(condition, binding, depth) for condition in body]

    def of(self, condition: Condition, binding: Binding, depth: int) -> Proof:
        holds = next(self._scene.satisfying(condition, binding), None) is not None
        written = str(map_atoms(condition, as_written))
        match condition:
            case Literal():
                return self._literal(condition, binding, depth, holds=holds)
            case Comparison(left, operator, right):
                values = f"{simplified(left, binding)} {operator} {simplified(right, binding)}"
                return Proof(Kind.COMPARISON, written, holds, detail=values)
            case Aggregate():
                elements = partial(self._elements, condition, binding, depth)
                total = self._total(condition, binding)
                return Proof(Kind.AGGREGATE, written, holds, elements, total)
            case Conditional():
                cases = partial(self._cases, condition, binding, depth, holds=holds)
                return Proof(Kind.CONDITIONAL, written, holds, cases)

    def _literal(self, literal: Literal, binding: Binding, depth: int, *, holds: bool) -> Proof:
        atom = instance(literal.atom, binding)
        found = self._scene.true_instances(atom)
        if found and literal.negations == 1 and holds:
            atom, found = self._false_instance(atom), []
        if literal.negations != 1:
            return self._why(found[0]) if found else self._why_not(atom, depth)
        claim = f"not {as_written(atom)}"
        if found:
            return Proof(
                Kind.NEGATION,
                claim,
                False,
                lambda: map(self._why, found),
                atom=as_written(atom),
                static=self._scene.is_static(atom.signature),
            )
        absent = self._why_not(atom, depth)
        return replace(
            absent, kind=Kind.NEGATION, claim=claim, holds=holds, expand=lambda: absent.children
        )

    def _false_instance(self, interval: Atom) -> Atom:
        atoms = (compound(interval.name, *args) for args in all_values(interval.args, {}))
        return next(pattern_of(atom) for atom in atoms if atom not in self._scene)

    def _total(self, aggregate: Aggregate, binding: Binding) -> str:
        try:
            total = self._scene.aggregated(aggregate, binding)
        except UndefinedError as error:
            return str(error)
        words = [f"the {aggregate.function[1:]} is {total}"]
        for guard in aggregate.guards:
            limit, relation = simplified(guard.term, binding), MIRRORED[guard.operator]
            if relation == "=" and variables(guard) and limit == expression_of(total):
                words[0] = f"{guard.term}, the {aggregate.function[1:]}, is {total}"
            elif relation == "=":
                words += [] if limit == expression_of(total) else [f"not {limit}"]
            elif (term := ground_term(limit)) is not None:
                words.append(f"{'' if compare(total, relation, term) else 'not '}{relation} {term}")
        return ", which is ".join(filter(None, [words[0], " and ".join(words[1:])]))

    def _elements(self, aggregate: Aggregate, binding: Binding, depth: int) -> Iterable[Proof]:
        counted: dict[str, Proof] = {}
        for element in aggregate.elements:
            for case in self._scene.solutions(element.condition, binding):
                terms = [str(simplified(term, case)) for term in element.terms]
                claim = " for ".join(filter(None, [*terms[:1], ",".join(terms[1:])]))
                counted.setdefault(claim, self._case(claim, element.condition, case, depth))
        return counted.values()

    def _cases(
        self, conditional: Conditional, binding: Binding, depth: int, *, holds: bool
    ) -> Iterator[Proof]:
        body = [*conditional.condition, conditional.literal]
        for case in self._scene.solutions(conditional.condition, binding):
            if (next(self._scene.satisfying(conditional.literal, case), None) is not None) == holds:
                local = ", ".join(f"{name} = {case[name]}" for name in case if name not in binding)
                yield replace(self._case(local or "its one case", body, case, depth), holds=holds)

    def _case(self, claim: str, body: Sequence[Condition], binding: Binding, depth: int) -> Proof:
        return Proof(Kind.CASE, claim, True, partial(self.of_all, body, binding, depth))
