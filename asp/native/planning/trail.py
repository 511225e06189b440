"""A path while it is being planned: the steps so far, and the goals that are left."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, field

from ruleshift.asp.native.analysis.actions import ALWAYS
from ruleshift.asp.native.analysis.clauses import (
    NO_SITE,
    Goal,
    Pattern,
    Patterns,
    Register,
    Var,
    input_name,
    is_constant,
    replaced,
    substituted,
    tag,
    variables_in,
)
from ruleshift.asp.native.codebook import Codebook
from ruleshift.asp.native.planning.steps import Build, Check, Operands, Step, Targets, Unpack
from ruleshift.asp.terms import Compound, arguments


@dataclass(slots=True)
class Trail:
    """`proven` holds the calls that are true by the time the remaining goals are.

    If the trail is `existential`, only its first solution matters. `known` holds the results of
    the steps so far, so that none is taken twice, and `ranges` the values that a register can have.
    """

    codebook: Codebook
    goals: list[Goal]
    result: Patterns
    registers: int = 0
    existential: bool = False
    gate: int = ALWAYS
    site: int = NO_SITE
    steps: list[Step] = field(default_factory=list)
    proven: list[Goal] = field(default_factory=list)
    known: dict[Hashable, Operands] = field(default_factory=dict)
    ranges: dict[Pattern, frozenset[Pattern]] = field(default_factory=dict)

    def fork(self) -> Trail:
        fork = self.inner(self.goals, self.result, existential=self.existential)
        fork.steps, fork.proven = [*self.steps], [*self.proven]
        return fork

    def inner(self, goals: Iterable[Goal], result: Patterns = (), *, existential: bool) -> Trail:
        """A trail for goals that run inside the next step."""
        trail = Trail(self.codebook, [*goals], result, self.registers, existential, self.gate)
        trail.site, trail.known, trail.ranges = self.site, self.known.copy(), self.ranges.copy()
        trail.proven = [each for each in self.proven if not each.free]
        return trail

    def once(self, key: Hashable, count: int, step: Callable[[Targets], Step]) -> Operands:
        """The results of a step that gives one row at most, which is added unless it has been."""
        if key not in self.known:
            self.known[key] = targets = self.targets(count)
            self.steps.append(step(targets))
        return self.known[key]

    def require(self, test: Step) -> None:
        self.once(test, 0, lambda _: test)

    def needed(self, apart_from: Goal | None = None) -> frozenset[Var]:
        """The variables that the result or a remaining goal uses."""
        others = [each.free for each in self.goals if each is not apart_from]
        return frozenset(variables_in(self.result)).union(*others)

    def targets(self, count: int) -> Targets:
        self.registers += count
        return tuple(map(input_name, range(self.registers - count, self.registers)))

    def operands(self, patterns: Patterns) -> Operands:
        """Patterns with no variables as values. Steps are added to make any compound ones."""
        return tuple([self._operand(each) for each in patterns])

    def _operand(self, pattern: Pattern) -> Pattern:
        if type(pattern) is Register or self.codebook.built_in(pattern) is not None:
            return pattern
        functor, args = tag(pattern), self.operands(arguments(pattern))
        made = self.once(
            (Build, functor, args), 1, lambda into: Build(into[0], functor, args, site=self.site)
        )
        return made[0]

    def unify(self, left: Patterns, right: Patterns) -> bool:
        """Make the patterns equal, with steps to test what is not yet known. False if they differ.

        Where both are variables, the one on the right gives way.
        """
        values: dict[Var, Pattern] = {}
        pending = list(zip(reversed(left), reversed(right), strict=True))
        while pending:
            one, other = replaced(pending.pop(), values) if values else pending.pop()
            if type(other) is Var or (type(other) is Register and type(one) is not Var):
                one, other = other, one
            if one != other and not self._equate(one, other, values, pending):
                return False
        if values:
            self.goals = substituted(self.goals, values)
            self.proven = substituted(self.proven, values)
            self.result = replaced(self.result, values)
        return True

    def _equate(
        self,
        one: Pattern,
        other: Pattern,
        values: dict[Var, Pattern],
        pending: list[tuple[Pattern, Pattern]],
    ) -> bool:
        if type(one) is Var:
            if type(other) is Compound and one in variables_in(other.args):
                return False
            values.update(zip(values, replaced(tuple(values.values()), {one: other}), strict=True))
            values[one] = other
        elif type(one) is not Register:
            if not (type(one) is Compound and type(other) is Compound and tag(one) == tag(other)):
                return False
            pending += zip(reversed(one.args), reversed(other.args), strict=True)
        elif one in self.known:
            pending.append((self.known[one][0], other))
        elif type(other) is Compound and not self._has_code(other):
            source, functor = one, tag(other)
            parts = self.once(
                (Unpack, one, functor), len(other.args), lambda into: Unpack(source, functor, into)
            )
            pending += zip(reversed(parts), reversed(other.args), strict=True)
        elif type(other) is Register:
            self.require(Check("=", (min(one, other), max(one, other))))
        else:
            self.require(Check("=", self.operands((one, other))))
            self.known[one] = (other,)
        return True

    def _has_code(self, pattern: Pattern) -> bool:
        return is_constant(pattern) and self.codebook.built_in(pattern) is not None
