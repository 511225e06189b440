"""Grounds a game's rules once, for all states, and decides whether they make a circuit.

>>> from ruleshift.asp.rules import load_rules
>>> circuit = circuit_of(load_rules("tic-tac-toe"))
>>> len(circuit.propositions), len(circuit.moves), circuit_of(load_rules("pig"))
(29, 18, None)
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from pathlib import Path

from ruleshift.asp import cache
from ruleshift.asp.circuit.flattening import flattened
from ruleshift.asp.circuit.gates import Circuit
from ruleshift.asp.circuit.wiring import wired
from ruleshift.asp.files import read_text
from ruleshift.asp.language import vocabulary
from ruleshift.asp.language.model import has_arithmetic
from ruleshift.asp.rules import Rules
from ruleshift.asp.solver import process
from ruleshift.asp.solver.program import facts_text
from ruleshift.asp.terms import Compound, Term, arguments

MOST_RULES = 250_000
MOST_ACTIONS = 2**15 - 1
LARGEST_GOAL = 2**14 - 1
# clingo wraps round in silence, so arithmetic on larger values is left to an engine that checks.
LARGEST_OPERAND = 1000

_NOT_BOOLEAN = (vocabulary.ADD, vocabulary.CHANCE, vocabulary.OPEN)
_SHOWN = (
    *(vocabulary.HOLDS, vocabulary.DOES, vocabulary.LEGAL, vocabulary.NEXT),
    *(vocabulary.TERMINAL, vocabulary.GOAL),
    *(vocabulary.FAULT, vocabulary.STATE_FAULT, vocabulary.STEP_FAULT),
)


def circuit_of(rules: Rules) -> Circuit | None:
    """The game as gates, or None if it is not of that kind or is too large."""
    if any(map(rules.derives, _NOT_BOOLEAN)):
        return None
    return cache.remembered(key_of(rules), lambda: _ground(rules))


def key_of(rules: Rules) -> str:
    return cache.key("circuit", *(layer.text for layer in rules.layers))


def _ground(rules: Rules) -> Circuit | None:
    program, facts = rules.step_program(_SHOWN)
    facts += [Compound("_start", pair) for pair in rules.start.items()]
    inputs = read_text(Path(__file__).with_name("inputs.lp"))
    # Sorted facts give the gates the same numbers in every process.
    text = "\n".join([*map(str, flattened(program)), facts_text(sorted(facts, key=str)), inputs])
    ground = process.ground(text, _SHOWN, MOST_RULES)
    circuit = ground and wired(ground)
    frame = set(rules.layers[0].rules)
    computes = any(has_arithmetic(rule) for rule in program if rule not in frame)
    return circuit if circuit and _has_small_numbers(circuit, computes) else None


def _has_small_numbers(circuit: Circuit, computes: bool) -> bool:
    inputs = (term for pair in (*circuit.propositions, *circuit.moves) for term in pair)
    return (
        all(len(actions) <= MOST_ACTIONS for actions in circuit.actions_of.values())
        and all(abs(each) <= LARGEST_GOAL for each in _numbers(goal[1] for goal in circuit.goals))
        and not (computes and any(abs(each) > LARGEST_OPERAND for each in _numbers(inputs)))
    )


def _numbers(terms: Iterable[Term]) -> Iterator[int]:
    for term in terms:
        yield from [term] if isinstance(term, int) else _numbers(arguments(term))
