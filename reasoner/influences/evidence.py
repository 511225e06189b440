"""Steps from real play, which settle the signs that the shape of a rule leaves open.

`Size * Each` rises with Size only if Each is positive, and `Level * (9 - Level)` goes both ways.
Such expressions are evaluated with a variable moved and the rest as they were seen to be.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache, cached_property

from ruleshift.asp.language.evaluation import Binding, UndefinedError, values
from ruleshift.asp.language.model import Model
from ruleshift.asp.language.syntax import (
    Aggregate,
    Atom,
    Comparison,
    Condition,
    Expression,
    Function,
    Literal,
    Operation,
    Variable,
    body_atoms,
    variables,
)
from ruleshift.asp.rules import Move, Rules, State
from ruleshift.asp.terms import Compound, Signature, Term, arguments
from ruleshift.reasoner.influences.clauses import Clauses
from ruleshift.reasoner.influences.unifying import outline
from ruleshift.reasoner.lookup import IndexedModel

UNKNOWN = 0

_LOW_TO_HIGH = range(3)
_OF_AN_AGGREGATE = (0, 1, 2)


def sign(*numbers: float) -> int:
    """1 or -1 if all that are not zero agree, and otherwise UNKNOWN."""
    return any(number > 0 for number in numbers) - any(number < 0 for number in numbers)


class Evidence:
    """What `rules` derive in some steps, of the predicates that are `shown`.

    No step is ground until it is needed.
    """

    def __init__(
        self,
        clauses: Clauses,
        rules: Rules,
        steps: Sequence[tuple[State, Move]],
        shown: frozenset[Signature],
    ) -> None:
        self._clauses, self._rules, self._steps = clauses, rules, steps
        self._shown = shown & rules.dependencies.dynamic
        self._model = cache(self._ground)
        self._amounts: dict[tuple[Atom, int], tuple[int, ...]] = {}

    def holds(self, step: int, conditions: Sequence[Condition], binding: Binding) -> bool:
        """Conditions that leave a variable unbound never do."""
        with suppress(ValueError, KeyError, UndefinedError):
            return any(True for _ in self._model(step).solutions(conditions, binding))
        return False

    def amounts(self, atom: Atom, place: int) -> tuple[int, ...]:
        """A low, a usual and a high value of an argument, or none if it is no number."""
        key = outline(atom), place
        if key not in self._amounts:
            self._amounts[key] = ()  # A recursive predicate comes back to here.
            seen = self._seen(key[0], place) or list(self._foreseen(key[0], place))
            found = sorted({amount for amount in map(_amount, seen) if amount is not None})
            self._amounts[key] = (found[0], found[len(found) // 2], found[-1]) if found else ()
        return self._amounts[key]

    def span(self, expression: Expression, body: Sequence[Condition]) -> list[int]:
        """The values of an expression with its variables low, usual and high."""
        expression = _leading(expression)
        if isinstance(expression, Function):
            return []
        found = (_value(expression, each) for each in self._bindings(expression, body))
        return [value for value in found if value is not None]

    def slope(self, expression: Expression, name: str, body: Sequence[Condition]) -> int:
        """Whether the expression rises or falls with a variable."""
        match expression:
            case Variable():
                return 1
            case Function("", args):
                return self.slope(next(e for e in args if name in variables(e)), name, body)
            case Operation("+" | "-" as operator, args):
                signs = [
                    self.slope(arg, name, body) * (-1 if operator == "-" and arg is args[-1] else 1)
                    for arg in args
                    if name in variables(arg)
                ]
                if len(set(signs)) == 1:
                    return signs[0]
        return sign(*self._differences(expression, name, body))

    def _differences(
        self, expression: Expression, name: str, body: Sequence[Condition]
    ) -> Iterator[int]:
        for binding in self._bindings(expression, body):
            old = binding[name]
            # A step of one could be lost in a division.
            moved = {**binding, name: old + max(10, abs(old))}
            before, after = _value(expression, binding), _value(expression, moved)
            if before is not None and after is not None:
                yield after - before

    def _bindings(self, expression: Expression, body: Sequence[Condition]) -> list[dict[str, int]]:
        spans = {name: self._range(name, body) for name in variables(expression)}
        if not all(spans.values()):
            return []
        return [
            {name: span[min(at, len(span) - 1)] for name, span in spans.items()}
            for at in _LOW_TO_HIGH
        ]

    def _range(self, name: str, body: Sequence[Condition]) -> Sequence[int]:
        variable = Variable(name)
        for part in body:
            match part:
                case Literal(atom, 0) if variable in atom.args:
                    return self.amounts(atom, atom.args.index(variable))
                case Comparison(left, "=", right) if variable in (left, right):
                    rest = [other for other in body if other is not part]
                    return self.span(right if left == variable else left, rest)
                case Aggregate(guards=guards) if any(each.term == variable for each in guards):
                    return _OF_AN_AGGREGATE
        return self._nested(variable, body)

    def _nested(self, variable: Variable, body: Sequence[Condition]) -> Sequence[int]:
        """For a variable inside a term, such as the pips in `does(chance, face(Pips))`."""
        for atom, _ in body_atoms(*(part for part in body if isinstance(part, Literal))):
            if variable.name in variables(atom):
                found = self._ever.matching(atom, {})
                seen = {binding.get(variable.name) for _, binding in found}
                if numbers := sorted(each for each in seen if isinstance(each, int)):
                    return numbers[0], numbers[len(numbers) // 2], numbers[-1]
        return ()

    def _seen(self, atom: Atom, place: int) -> list[Term]:
        return [arguments(found)[place] for found, _ in self._ever.matching(atom, {})]

    def _foreseen(self, atom: Atom, place: int) -> Iterator[Term]:
        for clause in self._clauses.deriving(atom):
            if not clause.retracts:
                yield from self.span(clause.rule.head.args[place], clause.rule.body)

    @cached_property
    def _ever(self) -> Model:
        ever = (self._model(step).atoms for step in range(len(self._steps)))
        return IndexedModel(self._rules.setup.atoms.union(*ever))

    def _ground(self, step: int) -> Model:
        rules = self._rules
        return IndexedModel([*rules.setup.atoms, *rules.atoms(*self._steps[step], self._shown)])


def _leading(expression: Expression) -> Expression:
    """Tuples compare by their first parts."""
    is_tuple = isinstance(expression, Function) and not expression.name
    return expression.args[0] if isinstance(expression, Function) and is_tuple else expression


def _amount(term: Term) -> int | None:
    if isinstance(term, Compound) and not term.name and term.args:
        return _amount(term.args[0])
    return term if isinstance(term, int) else None


def _value(expression: Expression, binding: Binding) -> int | None:
    with suppress(UndefinedError, KeyError):
        return _amount(next(values(expression, binding), ""))
    return None
