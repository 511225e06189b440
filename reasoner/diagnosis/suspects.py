"""Which parameters could be behind a discrepancy.

The wrong prediction is worked out again from the top down, noting everything that is read on the
way. A change to a parameter that was never read cannot change the prediction.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from ruleshift.asp.language import vocabulary
from ruleshift.asp.language.evaluation import (
    Binding,
    UndefinedError,
    ground_term,
    head_binding,
    substitute,
)
from ruleshift.asp.language.model import Model, evaluation_order
from ruleshift.asp.language.syntax import (
    ANONYMOUS,
    Aggregate,
    Atom,
    Condition,
    Conditional,
    Expression,
    Function,
    Literal,
    Operation,
    Variable,
    expression_of,
)
from ruleshift.asp.problems import InputError
from ruleshift.asp.rules import Move, Rules
from ruleshift.asp.terms import Term, arguments
from ruleshift.reasoner.diagnosis.discrepancies import EFFECTS, ENDINGS, Kind
from ruleshift.reasoner.diagnosis.replay import Replay

_MOST_QUESTIONS = 5000
_EVENTS_BACK = 30


@dataclass
class Reading:
    """What some questions read, nearest first. `absent` parameters were looked for in vain."""

    questions: dict[Atom, None] = field(default_factory=dict)
    parameters: dict[Term, None] = field(default_factory=dict)
    absent: dict[Term, None] = field(default_factory=dict)
    fluents: set[Term] = field(default_factory=set)


@dataclass(frozen=True)
class Suspects:
    """`early` ones were also read before the last step, so one step alone cannot test them."""

    parameters: list[Term]
    early: frozenset[Term]
    absent: list[Term]


def suspects(seen: Replay, index: int) -> Suspects:
    """The parameters behind the prediction for one event, through any unobserved fluents."""
    rules, miss = seen.game.rules, seen.misses.get(index)
    wrong = [each.name for each in miss.differences] if miss and miss.kind not in ENDINGS else []
    wanted = set(wrong or seen.log.events[index].changes)
    readings: list[Reading] = []
    absent: dict[Term, None] = {}
    for event, state, move in _steps_back(seen, index):
        questions = [question("next", fluent, None) for fluent in wanted]
        if event == index and not (miss and miss.kind in EFFECTS):
            questions = [*_about_legality(move, miss.kind if miss else None), *questions]
        try:
            readings.append(read_by(rules, rules.model(state, move), questions))
        except InputError:
            break
        wanted = readings[-1].fluents
        if event < index:
            wanted -= seen.log.state.keys()
        else:
            absent |= readings[-1].absent
    return Suspects(
        list(dict.fromkeys(name for reading in readings for name in reading.parameters)),
        frozenset(name for each in readings[1:] for name in (*each.parameters, *each.absent)),
        list(absent),
    )


def _steps_back(seen: Replay, index: int) -> Iterator[tuple[int, dict[Term, Term], Move]]:
    first = max(0, index - _EVENTS_BACK) if seen.carries_state else index
    for event in range(index, first - 1, -1):
        verdict = seen.verdict(event)
        moves = verdict.event.moves if event < index else verdict.event.moves or ({},)
        for row, move in reversed(list(zip(verdict.states, moves, strict=False))):
            yield event, dict(seen.game.decode_state(row[0])), move


def _about_legality(move: Move, kind: Kind | None) -> Iterator[Atom]:
    if not move:
        yield from (question("terminal"), question("goal", None, None))
    if kind == Kind.LEFT_OUT:
        yield question("legal", None, None)
    for mover, action in move.items():
        by_chance = mover == vocabulary.CHANCE_PLAYER
        yield question("outcome", action, None) if by_chance else question("legal", mover, action)


def question(name: str, *args: Term | None) -> Atom:
    """An atom in which None is left open."""
    return Atom(name, tuple(ANONYMOUS if arg is None else expression_of(arg) for arg in args))


def read_by(rules: Rules, model: Model, questions: Iterable[Atom]) -> Reading:
    reading = Reading()
    pending = deque(questions)
    while pending and len(reading.questions) < _MOST_QUESTIONS:
        asked = pending.popleft()
        if asked in reading.questions:
            continue
        reading.questions[asked] = None
        _note_inputs(reading, model, asked)
        for rule in rules.dependencies.rules_for.get(asked.signature, ()):
            if rule.body and (binding := head_binding(rule.head, asked)) is not None:
                pending.extend(_asked_by(model, rule.body, binding))
    return reading


def _note_inputs(reading: Reading, model: Model, asked: Atom) -> None:
    if asked.signature not in (vocabulary.PARAM, vocabulary.HOLDS):
        return
    any_value = Atom(asked.name, (asked.args[0], ANONYMOUS))
    names = [arguments(atom)[0] for atom, _ in model.matching(any_value, {})]
    if asked.signature == vocabulary.HOLDS:
        reading.fluents.update(names)
    elif not names and (name := ground_term(asked.args[0])) is not None:
        reading.absent[name] = None
    else:
        reading.parameters.update(dict.fromkeys(names))


def _asked_by(model: Model, body: Sequence[Condition], binding: Binding) -> Iterator[Atom]:
    """The questions that a body asks, up to where it fails."""
    bindings = [binding]
    try:
        for condition in evaluation_order(body, binding.keys()):
            for each in bindings:
                yield from _asked_by_condition(model, condition, each)
            bindings = [new for each in bindings for new in model.satisfying(condition, each)]
    except UndefinedError:
        return


def _asked_by_condition(model: Model, condition: Condition, binding: Binding) -> Iterator[Atom]:
    match condition:
        case Literal(atom):
            yield Atom(atom.name, tuple(_opened(substitute(arg, binding)) for arg in atom.args))
        case Aggregate(elements=elements):
            for element in elements:
                yield from _asked_by(model, element.condition, binding)
        case Conditional(literal, cases):
            yield from _asked_by(model, [*cases, literal], binding)


def _opened(expression: Expression) -> Expression:
    if isinstance(expression, Function):
        return Function(expression.name, tuple(map(_opened, expression.args)))
    return ANONYMOUS if isinstance(expression, Variable | Operation) else expression
