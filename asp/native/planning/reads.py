"""Steps that read the move, a table or other paths. Each says whether the trail goes on."""

from __future__ import annotations

from ruleshift.asp.native.analysis.clauses import Goal, Kind
from ruleshift.asp.native.planning import steps
from ruleshift.asp.native.planning.steps import Path, Table
from ruleshift.asp.native.planning.trail import Trail
from ruleshift.asp.native.runtime.layout import NO_ACTION


def plan_gate(trail: Trail, gate: int, idle: bool) -> bool:
    """If `idle`, no move is being made."""
    if idle:
        return bool(gate & NO_ACTION)
    if not gate & NO_ACTION and trail.gate & ~gate:
        trail.steps.append(steps.During(gate))
        trail.gate = gate
    return True


def plan_move(trail: Trail, call: Goal) -> bool:
    targets = trail.targets(2)
    trail.steps.append(steps.Moves(targets))
    return trail.unify(targets, call.args)


def plan_scan(trail: Trail, call: Goal, table: Table) -> bool:
    if not call.free and call.kind is not Kind.FRESH:
        trail.steps.append(steps.Member(table, trail.operands(call.args)))
        return True
    targets = trail.targets(table.width)
    trail.steps.append(steps.Scan(table, targets, call.kind is Kind.FRESH, site=trail.site))
    return trail.unify(targets, call.args)


def plan_absence(trail: Trail, paths: tuple[Path, ...]) -> bool:
    """Goes on if none of the paths reaches its end."""
    if not paths or any(len(path) == 1 for path in paths):
        return not paths
    match paths:
        case [(steps.Provided(wanted, inner), _)]:
            trail.require(steps.Provided(not wanted, inner))
        case _:
            trail.steps.append(steps.Provided(False, paths))
    return True
