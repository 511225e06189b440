"""Works out what each variable can stand for, and splits clauses by the shape of their terms.

`refused(P, Action, poor) :- option(P, Action), cost(Action, C), ...` becomes one clause for
`buy(_)`, one for `build(_)` and so on. Such terms then need never be made or taken apart, and
clauses that cannot fire are dropped.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import product

from ruleshift.asp.language import vocabulary
from ruleshift.asp.native.analysis.clauses import (
    NOT_NUMBERS,
    NUMBER,
    NUMBERS,
    CannotCompileError,
    Clause,
    Goal,
    Kind,
    Pattern,
    Patterns,
    Register,
    Sort,
    Tag,
    Var,
    all_goals,
    goal,
    replaced,
    substituted,
    tag,
    variables_in,
)
from ruleshift.asp.native.analysis.facts import DRAWN, Facts
from ruleshift.asp.terms import INFIMUM, MAX_INTEGER, Compound, Signature

_MOST_CASES = 64
_MOST_SPLITTING_ROUNDS = 25
_MOST_ROUNDS = 100
_TRUE_OF_NO_NUMBER = ((">", MAX_INTEGER), ("<=", INFIMUM))

Sorts = dict[Var, Sort]


class Specialised:
    """The clauses so far. Each group of predicates is added after those that it reads."""

    def __init__(self, facts: Facts) -> None:
        self.facts = facts
        self.clauses: dict[Signature, list[Clause]] = {}
        self._matches: dict[Signature, dict[Patterns, list[Clause]]] = {}

    def add(self, written: Sequence[Clause]) -> bool:
        """Add all the clauses of some predicates, and say whether those read each other."""
        heads = {clause.signature for clause in written}
        looping = [each for clause in written for each in clause.body if _reads(each, heads)]
        # A loop through `not` may come apart once constants are told apart too.
        finely = any(each.cases for each in looping)
        # Splitting can go on for ever, as each round's shapes give rise to the next's.
        for most_cases in (_MOST_CASES, 1):
            self._keep(heads, [])
            previous = None
            for _ in range(_MOST_ROUNDS if most_cases == 1 else _MOST_SPLITTING_ROUNDS):
                cases = [case for each in written for case in self._cases(each, most_cases, finely)]
                self._keep(heads, cases)
                summary = [(case.head, case.sorts) for case in cases]
                if not looping or summary == previous:
                    return bool(looping)
                previous = summary
        raise CannotCompileError("its recursion is too intricate to analyse", written[-1].site)

    def _keep(self, heads: set[Signature], cases: Sequence[Clause]) -> None:
        for head in heads:
            self.clauses[head] = [case for case in cases if case.signature == head]
            self._matches.pop(head, None)

    def matching(self, call: Goal) -> list[Clause]:
        """The clauses that may derive the call's atom."""
        known = self._matches.setdefault(call.signature, {})
        key = _blanked(call.args)
        if key not in known:
            clauses = self.clauses.get(call.signature, ())
            known[key] = [each for each in clauses if _fits(key, each.head, each.sorts)]
        return known[key]

    def _cases(self, clause: Clause, most: int, finely: bool) -> Iterator[Clause]:
        sorts = self._sorts(clause.body)
        if sorts is None:
            return
        splits = _splits(clause, sorts, most, finely)
        for tags in product(*splits.values()):
            values = {name: _instance(name, each) for name, each in zip(splits, tags, strict=True)}
            body = tuple(substituted(clause.body, values))
            if (narrowed := self._sorts(body) if values else sorts) is not None:
                head, body = replaced(clause.head, values), tuple(_sharpened(body, narrowed))
                yield Clause(clause.name, head, body, clause.site, narrowed)

    def _sorts(self, body: Sequence[Goal]) -> Sorts | None:
        """The variables whose sort is known, or None if the body can never hold."""
        sorts: Sorts = {}
        for each in sorted(body, key=lambda each: each.kind is not Kind.CALL):
            implied = self._implied(each, sorts)
            if implied is None:
                return None
            for name, sort in implied.items():
                sorts[name] = sorts.get(name, sort) & sort
        return sorts if all(sorts.values()) else None

    def _implied(self, goal: Goal, sorts: Sorts) -> Sorts | None:
        match goal.kind:
            case Kind.CALL:
                return self._called(goal)
            case Kind.COMPUTE if len(goal.args) > 2 or _sort(goal.args[1], sorts) == NUMBERS:
                return {each: NUMBERS for each in goal.args if type(each) is Var}
            case Kind.FOLD if goal.name not in ("#min", "#max"):
                return dict.fromkeys(variables_in(goal.args[:1]), NUMBERS)
            case Kind.COMPARE if goal.name == "=":
                sides = zip(goal.args, reversed(goal.args), strict=True)
                pairs = ((one, _sort(other, sorts)) for one, other in sides)
                return {one: sort for one, sort in pairs if type(one) is Var and sort}
            case Kind.COMPARE if (goal.name, goal.args[1]) in _TRUE_OF_NO_NUMBER:
                return None if _sort(goal.args[0], sorts) == NUMBERS else {}
            case Kind.UNDEFINED if goal.name in (NOT_NUMBERS, "-"):
                return None if all(_sort(each, sorts) == NUMBERS for each in goal.args) else {}
        return {}

    def _called(self, call: Goal) -> Sorts | None:
        if call.signature in (vocabulary.DOES, DRAWN):
            return dict.fromkeys(
                [each for each in call.args[:1] if type(each) is Var],
                frozenset(map(tag, self.facts.movers)),
            )
        if self.facts.knows(call.signature):
            return self.facts.sorts(call)
        union: Sorts | None = None
        for clause in self.matching(call):
            own = dict(_passed(call.args, clause.head, clause.sorts))
            if union is not None:
                own = {name: sort | union[name] for name, sort in own.items() if name in union}
            union = own
        return union


def _sharpened(body: Iterable[Goal], sorts: Sorts) -> Iterator[Goal]:
    """Lets an audit fail as soon as the one operand that could be at fault is known."""
    for each in body:
        if each.kind is Kind.UNDEFINED and len(each.args) == 2:
            doubtful = [arg for arg in each.args if _sort(arg, sorts) != NUMBERS]
            if not doubtful:
                yield goal(Kind.COMPARE, "<=", (each.args[1], 0), site=each.site)
            elif each.name == NOT_NUMBERS:
                each = goal(each.kind, each.name, (doubtful[0], doubtful[-1]), site=each.site)
        yield each


def _reads(goal: Goal, predicates: set[Signature]) -> bool:
    calls = (each for each in all_goals([goal]) if each.kind is Kind.CALL)
    return any(call.signature in predicates for call in calls)


def _blanked(patterns: Patterns) -> Patterns:
    return tuple(
        [
            Compound(each.name, _blanked(each.args))
            if type(each) is Compound
            else _BLANK
            if type(each) in (Var, Register)
            else each
            for each in patterns
        ]
    )


_BLANK = Var("_")


def _fits(args: Patterns, head: Patterns, sorts: Mapping[Var, Sort]) -> bool:
    for arg, own in zip(args, head, strict=True):
        if type(arg) is Var:
            continue
        if type(own) is Var:
            if own in sorts and tag(arg) not in sorts[own]:
                return False
        elif type(arg) is Compound and type(own) is Compound:
            if tag(arg) != tag(own) or not _fits(arg.args, own.args, sorts):
                return False
        elif arg != own:
            return False
    return True


def _passed(
    args: Patterns, head: Patterns, sorts: Mapping[Var, Sort]
) -> Iterable[tuple[Var, Sort]]:
    """The sorts that a head gives to the variables of a call that it fits."""
    for arg, own in zip(args, head, strict=True):
        if type(arg) is Var and (sort := _sort(own, sorts)):
            yield arg, sort
        elif type(arg) is Compound and type(own) is Compound:
            yield from _passed(arg.args, own.args, sorts)


def _sort(pattern: Pattern, sorts: Mapping[Var, Sort]) -> Sort | None:
    return sorts.get(pattern) if type(pattern) is Var else frozenset([tag(pattern)])


def _splits(clause: Clause, sorts: Sorts, most: int, finely: bool) -> dict[Var, list[Tag]]:
    """The variables that are worth a clause for each of their tags."""
    uses = Counter(variables_in(clause.head))
    uses.update(name for each in clause.body for name in variables_in(each.args))
    several = [name for name in uses if uses[name] > 1 and len(sorts.get(name, ())) > 1]
    shaped = [name for name in several if any(type(each) is tuple for each in sorts[name])]
    splits: dict[Var, list[Tag]] = {}
    cases = 1
    for name in dict.fromkeys([*shaped, *(reversed(several) if finely else ())]):
        if NUMBER not in sorts[name] and cases * len(sorts[name]) <= most:
            splits[name] = sorted(sorts[name], key=str)
            cases *= len(sorts[name])
    return splits


def _instance(name: Var, tagged: Tag) -> Pattern:
    match tagged:
        case (str(functor), int(arity)):
            return Compound(functor, tuple(Var(f"{name}.{index}") for index in range(arity)))
    return tagged
