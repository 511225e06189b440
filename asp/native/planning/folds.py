"""The step for an aggregate, which counts equal tuples once."""

from __future__ import annotations

from ruleshift.asp.native.analysis.clauses import Pattern, is_constant
from ruleshift.asp.native.planning import steps
from ruleshift.asp.native.planning.steps import Operands, Path, Step, Table
from ruleshift.asp.native.planning.trail import Trail
from ruleshift.asp.terms import INFIMUM, SUPREMUM, Term

OF_NOTHING: dict[str, Term] = {
    "#count": 0,
    "#sum": 0,
    "#sum+": 0,
    "#min": SUPREMUM,
    "#max": INFIMUM,
}


def fold_step(trail: Trail, function: str, paths: tuple[Path, ...]) -> Pattern:
    """Add the step that aggregates what the paths yield, and return its value."""
    rows = [last.operands for *_, last in paths if isinstance(last, steps.Yield)]
    extreme = function in ("#min", "#max")
    if not paths:
        return OF_NOTHING[function]
    if extreme and len(paths) == len(paths[0]) == 1 and is_constant(rows[0][0]):
        return rows[0][0]
    match paths:
        case [(steps.Lookup(selection, keys, [found]), steps.Yield([kept]))] if (
            extreme and selection.single and found == kept
        ):
            default = OF_NOTHING[function]
            key = selection, keys, default
            return trail.once(key, 1, lambda into: steps.Find(into[0], selection, keys, default))[0]
    distinct = len(paths) == 1 and all(_tells_apart(rows[0], step) for step in paths[0])
    seen = None if extreme or distinct else Table(function, max(map(len, rows)))
    (target,) = trail.targets(1)
    trail.steps.append(steps.Fold(target, function, paths, seen, site=trail.site))
    return target


def _tells_apart(row: Operands, step: Step) -> bool:
    """Whether each pass of the step's loop must yield a different row."""
    match step:
        case steps.Lookup(selection, keys, targets):
            kept = [
                at for at, each in enumerate((*keys, *targets)) if at < len(keys) or each in row
            ]
            return len({tuple(fact[at] for at in kept) for fact in selection.rows}) == len(
                selection.rows
            )
        case steps.Invoke(targets=targets) | steps.Scan(targets=targets) | steps.Moves(targets):
            return all(each in row for each in targets)
        case steps.Interval(target):
            return target in row
    return True
