"""Shows a procedure as the tree that is run, for whoever works on the compiler."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ruleshift.asp.native.planning import steps
from ruleshift.asp.native.planning.branching import branches
from ruleshift.asp.native.planning.steps import Operands, Path, Procedure, Step, Targets


def procedure_text(procedure: Procedure) -> str:
    title = procedure.title + ", remembered" * bool(procedure.tables)
    lines = [title, *_lines(procedure.paths, "  ")]
    if procedure.rounds:
        lines += ["  until nothing is new", *_lines(procedure.rounds, "    ")]
    return "\n".join(lines)


def _lines(paths: Sequence[Path], indent: str) -> Iterator[str]:
    for step, rests in branches(paths).items():
        yield indent + _line(step)
        if isinstance(step, steps.Provided | steps.Fold):
            yield from _lines(step.paths, indent + "  | ")
        yield from _lines(rests, indent + "  ")


def _line(step: Step) -> str:
    match step:
        case steps.Check(operator, (left, right)):
            return f"if {left} {operator} {right}"
        case steps.During(gate):
            return f"if the move is of a kind in {gate:#x}"
        case steps.Arithmetic(target, operator, operands):
            operation = f"{operator}({_listed(operands)})"
            return f"{target} = {operation}" if target else f"if {operation} has no value"
        case steps.Interval(target, (low, high)):
            return f"for {target} in {low}..{high}"
        case steps.Build(target, functor, operands):
            return f"{target} = {functor} of {_listed(operands)}"
        case steps.Unpack(source, functor, targets):
            return f"if {source} is {functor} of {_listed(targets)}"
        case steps.Load(target, slot):
            return f"{target} = slot {slot}"
        case steps.Yield(operands, table):
            row = f"yield {_listed(operands)}".rstrip()
            return f"{row} to {table.title}" if table else row
    return _reading(step)


def _reading(step: Step) -> str:
    match step:
        case steps.Moves(targets):
            return _loop(targets, "the move")
        case steps.Lookup(found, keys, targets) | steps.Invoke(found, keys, targets):
            return _loop(targets, found.title, keys)
        case steps.Find(target, selection, keys, default):
            return f"{target} = {selection.title} given {_listed(keys)}, or else {default}"
        case steps.Refresh(procedure):
            return f"refresh {procedure.title}"
        case steps.Scan(table, targets, fresh):
            return _loop(targets, "what is new in " * fresh + table.title)
        case steps.Member(table, keys):
            return _loop((), table.title, keys)
        case steps.Provided(wanted):
            return "provided" if wanted else "unless"
        case steps.Fold(target, function, _, seen):
            return f"{target} = {function}{' of distinct rows' * bool(seen)}"
    raise NotImplementedError(step)


def _listed(operands: Operands) -> str:
    return ", ".join(map(str, operands))


def _loop(targets: Targets, source: str, keys: Operands = ()) -> str:
    given = f" given {_listed(keys)}" if keys else ""
    return f"for {_listed(targets)} in {source}{given}" if targets else f"if {source}{given}"
