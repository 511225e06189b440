"""Chooses a trail's next goal: tests as early as can be, and loops much as they are written."""

from __future__ import annotations

from enum import IntEnum, auto

from ruleshift.asp.language import vocabulary
from ruleshift.asp.language.model import evaluation_order
from ruleshift.asp.language.syntax import Comparison, Rule
from ruleshift.asp.native.analysis.clauses import (
    CannotCompileError,
    Goal,
    Kind,
    has_register,
    shape_of,
    variables_in,
)
from ruleshift.asp.native.analysis.facts import SLOT
from ruleshift.asp.native.analysis.program import Program
from ruleshift.asp.native.planning.trail import Trail

_UNBOUND = "a variable is bound only by solving its comparisons"
_MOST_ROWS_OF_NARROW_LOOP = 128


class _Rank(IntEnum):
    AT_ONCE = auto()
    LOOKUP = auto()
    TEST = auto()
    NARROW_LOOP = auto()
    WIDE_LOOP = auto()
    INTERVAL = auto()
    # Products wrap, so solving one may miss a solution that computing it would not.
    SOLVED_PRODUCT = auto()
    NOT_READY = auto()


def refuse_unordered(rule: Rule, site: int) -> None:
    """Raise what `pop_next` would for a body such as `0 < X, 0 < Y, X + Y < 5`."""
    if sum(isinstance(part, Comparison) for part in rule.body) > 1:
        try:
            evaluation_order(rule.body, set())
        except ValueError:
            raise CannotCompileError(_UNBOUND, site) from None


def pop_next(trail: Trail, program: Program) -> Goal:
    best, best_rank = 0, _Rank.NOT_READY
    for index, each in enumerate(trail.goals):
        if each.kind is not Kind.CALL:
            rank = _fold_rank(each, trail, program) if each.kind is Kind.FOLD else _rank(each)
        elif best_rank > _Rank.LOOKUP:
            rank = _call_rank(each, trail, program, first=index == 0)
        else:
            continue
        if rank < best_rank:
            best, best_rank = index, rank
            if rank is _Rank.AT_ONCE:
                break
    if best_rank is _Rank.NOT_READY:
        raise CannotCompileError(_UNBOUND, max(each.site for each in trail.goals))
    return trail.goals.pop(best)


def _rank(each: Goal) -> _Rank:
    match each.kind:
        case Kind.COMPARE if each.name == "=":
            return _Rank.AT_ONCE
        case Kind.COMPUTE:
            return _compute_rank(each)
        case Kind.FRESH:
            return _Rank.AT_ONCE
        case Kind.STORED:
            return _Rank.WIDE_LOOP if each.free else _Rank.TEST
    if each.free:
        return _Rank.NOT_READY
    return _Rank.TEST if each.kind is Kind.ABSENT else _Rank.AT_ONCE


def _fold_rank(fold: Goal, trail: Trail, program: Program) -> _Rank:
    if variables_in(fold.args[1:]):
        return _Rank.NOT_READY
    read = [each for case in fold.cases for each in case.body]
    looked_up = len(read) == 1 and program.facts.knows(read[0].signature)
    awaited = any(fold.free & each.free for each in trail.goals if each is not fold)
    settled = looked_up and read[0].signature != vocabulary.HOLDS
    return _Rank.LOOKUP if settled and awaited else _Rank.NARROW_LOOP


def _compute_rank(each: Goal) -> _Rank:
    open_result, *open_operands = (bool(variables_in([arg])) for arg in each.args)
    if not any(open_operands):
        return _Rank.INTERVAL if each.name == ".." and open_result else _Rank.AT_ONCE
    if open_result or sum(open_operands) > 1:
        return _Rank.NOT_READY
    if each.name == "*" and any(isinstance(arg, int) and arg for arg in each.args[1:]):
        return _Rank.SOLVED_PRODUCT
    return _Rank.AT_ONCE if each.name in ("+", "-") else _Rank.NOT_READY


def _call_rank(call: Goal, trail: Trail, program: Program, *, first: bool) -> _Rank:
    if call.signature == vocabulary.DOES:
        return _Rank.LOOKUP
    facts = program.facts
    given = facts.knows(call.signature)
    wanted = call.free and call.free & trail.needed(apart_from=call)
    connected = has_register(call.args)
    if given:
        table = facts.slot_table(call)
        args, outputs = ((call.args[0], SLOT), wanted | {SLOT}) if table else (call.args, wanted)
        if not wanted:
            return _Rank.LOOKUP
        selection = facts.select(table or call.name, shape_of(args, outputs))
        if selection.single:
            return _Rank.LOOKUP if connected or first else _Rank.WIDE_LOOP
        connected = connected and selection.breadth <= _MOST_ROWS_OF_NARROW_LOOP
    elif not wanted:
        return _Rank.TEST
    elif first and all(program.traits(each).volatile for each in program.matching(call)):
        return _Rank.NARROW_LOOP
    return _Rank.NARROW_LOOP if connected else _Rank.WIDE_LOOP
