"""Steps for the calls that read facts, fluents and parameters."""

from __future__ import annotations

from ruleshift.asp.native.analysis.clauses import (
    Goal,
    Kind,
    Patterns,
    Shape,
    Var,
    goal,
    replaced,
    shape_of,
    variables_in,
)
from ruleshift.asp.native.analysis.facts import SLOT, Facts, Selection
from ruleshift.asp.native.planning import steps
from ruleshift.asp.native.planning.trail import Trail


def look_up(trail: Trail, facts: Facts, call: Goal) -> bool:
    """Whether the trail goes on."""
    table, needed = facts.slot_table(call), trail.needed()
    if table is None:
        return _select(trail, facts, call.name, shape_of(call.args, needed)) is not None
    name, value = call.args
    if (table, name) in trail.known:
        return trail.unify(trail.known[table, name], (value,))
    if type(value) is Var and value not in needed and value not in variables_in([name]):
        return _select(trail, facts, table, shape_of((name, SLOT), needed)) is not None
    shape = shape_of((name, SLOT), needed.union(variables_in([value]), [SLOT]))
    # The value is matched last, by which time the name's variables are bound.
    loaded = Var("Loaded#")
    trail.goals.insert(0, goal(Kind.COMPARE, "=", (loaded, value)))
    if (found := _select(trail, facts, table, shape)) is None:
        return False
    slot, slots = found[-1], facts.slots(table, call)
    held = trail.once((steps.Load, slot), 1, lambda into: steps.Load(into[0], slot, slots))
    (name,) = replaced((name,), dict(zip(shape.outputs, found, strict=True)))
    if not variables_in([name]):
        trail.known[table, name] = held
    return trail.unify(held, (loaded,))


def _select(trail: Trail, facts: Facts, name: str, shape: Shape) -> Patterns | None:
    """Bind the shape's outputs to each fitting fact, and return what they are bound to."""
    selection, keys = facts.select(name, shape), shape.inputs
    if not selection.rows:
        return None
    if len(selection.rows) == 1:
        (row,) = selection.rows
        return row[len(keys) :] if trail.unify((*keys, *shape.outputs), row) else None
    if selection.echoes and _is_covered(trail, selection, keys):
        found: Patterns = keys * len(shape.outputs)
    else:
        found = trail.once(
            (selection, keys) if selection.single else object(),
            len(shape.outputs),
            lambda into: steps.Lookup(selection, keys, into, site=trail.site),
        )
        for register, values in zip((*keys, *found), selection.columns, strict=True):
            trail.ranges[register] = trail.ranges.get(register, values) & values
    trail.unify(found, shape.outputs)
    return found


def _is_covered(trail: Trail, selection: Selection, keys: Patterns) -> bool:
    """Whether an earlier lookup has shown that the one key is among the selection's."""
    return keys[0] in trail.ranges and trail.ranges[keys[0]] <= selection.columns[0]
