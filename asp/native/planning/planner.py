"""Plans calls top-down, each for the arguments that are bound when it is made.

A call of a derived predicate is either unfolded into its caller, or becomes a procedure that all
calls of the same shape share. Recursive clauses are computed bottom-up, a round at a time.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import reduce
from itertools import count
from operator import or_

from ruleshift.asp.language import vocabulary
from ruleshift.asp.language.overlays import as_written
from ruleshift.asp.native.analysis.clauses import (
    NO_SITE,
    CannotCompileError,
    Clause,
    Goal,
    Kind,
    Pattern,
    Patterns,
    Shape,
    Var,
    goal,
    input_name,
    output_name,
    renamed,
    replaced,
    shape_of,
    variables_in,
)
from ruleshift.asp.native.analysis.facts import DRAWN
from ruleshift.asp.native.analysis.program import Group, Program
from ruleshift.asp.native.planning import builtins, steps
from ruleshift.asp.native.planning.folds import fold_step
from ruleshift.asp.native.planning.hoisting import Hoister
from ruleshift.asp.native.planning.lookups import look_up
from ruleshift.asp.native.planning.ordering import pop_next
from ruleshift.asp.native.planning.reads import plan_absence, plan_gate, plan_move, plan_scan
from ruleshift.asp.native.planning.steps import Path, Procedure, Table
from ruleshift.asp.native.planning.trail import Trail
from ruleshift.asp.native.runtime.layout import NO_ACTION
from ruleshift.asp.terms import Compound, Signature, call_text

# These gather many unrelated rules and are read once, so sharing their code would gain nothing.
_SPREAD = {vocabulary.SET, vocabulary.ADD, vocabulary.OPTION, vocabulary.REFUSED, vocabulary.PREFER}
# Unfolding can grow exponentially, so each clause may take in only so many goals.
_MOST_UNFOLDED = 250
_MOST_EFFORT_TO_REPEAT = 60
_MOST_PROCEDURES = 2500

_BUILTINS = {
    Kind.COMPARE: builtins.plan_comparison,
    Kind.COMPUTE: builtins.plan_computation,
    Kind.UNDEFINED: builtins.plan_undefined,
}


@dataclass
class _Scope:
    """What the paths of one clause share. In an `idle` scope, no move is being made."""

    idle: bool
    filling: dict[Signature, Table] = field(default_factory=dict)
    allowance: int = _MOST_UNFOLDED


class Planner:
    def __init__(self, program: Program) -> None:
        self._program = program
        self._procedures: dict[tuple[str, Patterns, bool], Procedure] = {}
        self._stored: dict[tuple[Group, bool], Procedure] = {}
        self._renamings = count()
        self._hoister = Hoister(program.facts)

    def stored(self, group: Group, *, idle: bool) -> Procedure:
        """The procedure that fills the group's tables, in the order of its predicates."""
        idle = idle and any(self._program.traits(each).moving for each in group.clauses)
        if (group, idle) not in self._stored:
            self._stored[group, idle] = self._plan_group(group, idle)
        return self._stored[group, idle]

    def _plan_group(self, group: Group, idle: bool) -> Procedure:
        tables = {head: Table(f"{head[0]}/{head[1]}", head[1]) for head in _heads(group)}
        once: list[Path] = []
        rounds: list[Path] = []
        clauses = list(group.clauses)
        for clause in clauses:
            body = list(clause.body)
            looping = [at for at, each in enumerate(body) if self._reads(each, group)]
            for at in looping if clause in group.clauses else ():
                clauses += [new for new in self._program.matching(body[at]) if new not in clauses]
                body[at] = body[at]._replace(kind=Kind.STORED)
            for at in looping or [0]:
                goals = list(body)
                if looping:
                    goals.insert(0, goals.pop(at)._replace(kind=Kind.FRESH))
                trail = Trail(self._program.codebook, goals, clause.head)
                paths = self._paths([trail], _Scope(idle, tables), tables[clause.signature], clause)
                (rounds if looping else once).extend(paths)
        title = " and ".join(table.title for table in tables.values())
        return Procedure(
            title, (), tuple(map(self._hoister.path, once)), tuple(tables.values()), tuple(rounds)
        )

    def _reads(self, each: Goal, group: Group) -> bool:
        matching = self._program.matching(each) if each.kind is Kind.CALL else ()
        return any(self._program.groups.get(clause) is group for clause in matching)

    def _procedure(self, call: Goal, shape: Shape, clauses: list[Clause], idle: bool) -> Procedure:
        idle = idle and any(
            self._program.traits(each).moving for each in self._program.matching(call)
        )
        key = call.name, shape.patterns, idle
        if key in self._procedures:
            return self._procedures[key]
        if len(self._procedures) > _MOST_PROCEDURES:
            raise CannotCompileError("its rules are called in too many different ways")
        own = goal(Kind.CALL, call.name, shape.patterns)
        outputs = tuple(map(output_name, range(len(shape.outputs))))
        start = Trail(self._program.codebook, [], outputs, len(shape.inputs), not outputs)
        paths = [
            path
            for trail in self._alternatives(start, own, clauses, _Scope(idle))
            for path in self._paths([trail], _Scope(idle))
        ]
        title = call_text(call.name, shape.patterns) + " before the move" * idle
        inputs = tuple(map(input_name, range(len(shape.inputs))))
        procedure = Procedure(title, inputs, tuple(paths))
        costly = procedure.effort > _MOST_EFFORT_TO_REPEAT or _loops(procedure)
        if outputs or costly or (not shape.inputs and procedure.effort > 8):
            procedure = replace(procedure, tables=(Table(title, len(outputs)),))
        self._procedures[key] = procedure
        return procedure

    def _paths(
        self,
        trails: Iterable[Trail],
        scope: _Scope,
        table: Table | None = None,
        clause: Clause | None = None,
    ) -> Iterator[Path]:
        pending = list(trails)[::-1]
        while pending:
            trail = pending.pop()
            if trail.goals:
                each = pop_next(trail, self._program)
                trail.site = trail.site if each.site == NO_SITE else each.site
                pending += reversed(self._take(trail, each, scope))
                continue
            row = trail.operands(trail.result)
            site = trail.site if clause is None or clause.site == NO_SITE else clause.site
            yield (*trail.steps, steps.Yield(row, table, site=site))

    def _take(self, trail: Trail, each: Goal, scope: _Scope) -> list[Trail]:
        """The ways in which the trail goes on once the goal is planned."""
        match each.kind:
            case Kind.CALL if each.signature == vocabulary.DOES:
                goes_on = not scope.idle and plan_move(trail, each)
            case Kind.CALL if each.signature == DRAWN:
                goes_on = plan_move(trail, each)
            case Kind.CALL if self._program.facts.knows(each.signature):
                goes_on = look_up(trail, self._program.facts, each)
            case Kind.CALL:
                return self._call(trail, each, scope)
            case Kind.ABSENT:
                goes_on = self._absent(trail, each.cases[0].body, scope)
            case Kind.FOLD:
                goes_on = self._fold(trail, each, scope)
            case Kind.DURING:
                goes_on = isinstance(gate := each.args[0], int) and plan_gate(
                    trail, gate, scope.idle
                )
            case Kind.STORED | Kind.FRESH:
                goes_on = plan_scan(trail, each, scope.filling[each.signature])
            case _:
                goes_on = _BUILTINS[each.kind](trail, each)
        return [trail] if goes_on else []

    def _absent(self, trail: Trail, body: tuple[Goal, ...], scope: _Scope) -> bool:
        if len(body) == 1 and body[0].kind is Kind.CALL:
            key = Kind.ABSENT, body[0].name, shape_of(body[0].args, frozenset())
            if key in trail.known:
                return True
            inner, trail.known[key] = trail.inner(body, existential=True), ()
        else:
            inner = trail.inner(body, existential=True)
        return plan_absence(trail, tuple(self._paths([inner], scope)))

    def _fold(self, trail: Trail, fold: Goal, scope: _Scope) -> bool:
        width = 1 if fold.name in ("#min", "#max") else None
        cases = (case for case in fold.cases if case.terms or fold.name == "#count")
        inner = [trail.inner(case.body, case.terms[:width], existential=False) for case in cases]
        total = fold_step(trail, fold.name, tuple(self._paths(inner, scope)))
        return trail.unify((total,), fold.args[:1])

    def _call(self, trail: Trail, call: Goal, scope: _Scope) -> list[Trail]:
        if any(each.args == call.args and each.name == call.name for each in trail.proven):
            return [trail]
        program = self._program
        clauses = [
            each
            for each in program.matching(call)
            if not scope.idle or program.traits(each).gate & NO_ACTION
        ]
        if not clauses:
            return []
        trail.proven.append(call)
        shape = shape_of(call.args, trail.needed())
        if self._unfolds(trail, call, shape, clauses, scope):
            scope.allowance -= sum(len(each.body) + len(trail.goals) for each in clauses)
            return self._alternatives(trail, call, clauses, scope)
        wanted = call
        if shape.inputs or shape.outputs:
            call = self._widened(call)
        if call is not wanted:
            shape, clauses = shape_of(call.args, call.free), program.matching(call)
        procedure = self._procedure(call, shape, clauses, scope.idle)
        if not procedure.paths:
            return []
        if not shape.outputs and any(len(path) == 1 for path in procedure.paths):
            return [trail]
        plan_gate(trail, reduce(or_, (program.traits(each).gate for each in clauses)), scope.idle)
        targets = trail.targets(len(shape.outputs))
        trail.steps.append(steps.Invoke(procedure, shape.inputs, targets, site=trail.site))
        found = replaced(call.args, dict(zip(shape.outputs, targets, strict=True)))
        return [trail] if trail.unify(found, wanted.args) else []

    def _widened(self, call: Goal) -> Goal:
        """An event has few atoms, so all its callers share one list of them for each step."""
        names = (Var(f"Wide#{next(self._renamings)}") for _ in count())

        def skeleton(pattern: Pattern) -> Pattern:
            if type(pattern) is Compound:
                return Compound(pattern.name, tuple(next(names) for _ in pattern.args))
            return next(names)

        if _spreads(call) or not self._program.is_event(call):
            return call
        wide = goal(Kind.CALL, call.name, tuple(map(skeleton, call.args)))
        return wide if self._program.is_event(wide) else call

    def _unfolds(
        self, trail: Trail, call: Goal, shape: Shape, clauses: list[Clause], scope: _Scope
    ) -> bool:
        program = self._program
        last = trail.existential and not trail.goals
        if groups := [program.groups[each] for each in clauses if each in program.groups]:
            return last and not any(self.stored(each, idle=scope.idle).rounds for each in groups)
        if scope.allowance < 0:
            return False
        if _spreads(call):
            return bool(shape.outputs) or last
        if len(clauses) > 1:
            return False
        (clause,) = clauses
        if not shape.outputs and (call.free or not clause.head or _has_locals(clause)):
            return last and bool(shape.inputs) and program.traits(clause).volatile
        if program.traits(clause).volatile:
            return True
        return not _loops(self._procedure(call, shape, clauses, scope.idle))

    def _alternatives(
        self, trail: Trail, call: Goal, clauses: Sequence[Clause], scope: _Scope
    ) -> list[Trail]:
        """A trail for each way to derive the call: by a clause, or from a group's table."""
        found = []
        for way in dict.fromkeys(self._program.groups.get(each, each) for each in clauses):
            fork = trail.fork()
            if isinstance(way, Group):
                procedure = self.stored(way, idle=scope.idle)
                fork.steps.append(steps.Refresh(procedure))
                fits = plan_scan(fork, call, procedure.tables[_heads(way).index(call.signature)])
            else:
                head, body = renamed(way, f"'{next(self._renamings)}")
                fork.goals[:0] = body
                fits = plan_gate(fork, self._program.traits(way).gate, scope.idle)
                fits = fits and fork.unify(call.args, head)
            if fits:
                found.append(fork)
        return found


def _spreads(call: Goal) -> bool:
    return as_written(call.signature) in _SPREAD


def _heads(group: Group) -> list[Signature]:
    return list(dict.fromkeys(clause.signature for clause in group.clauses))


def _loops(procedure: Procedure) -> bool:
    return any(map(steps.repeats, procedure.steps))


def _has_locals(clause: Clause) -> bool:
    """Whether one atom may be derived in several ways."""
    calls = (each for each in clause.body if each.kind is Kind.CALL or each.name == "..")
    return not set(variables_in(clause.head)).issuperset(name for c in calls for name in c.free)
