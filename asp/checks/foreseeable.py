"""Faults that the text makes certain once a rule fires, however rarely play comes to it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations, filterfalse, product

from ruleshift.asp.checks.faults import EXCLUDE
from ruleshift.asp.language import vocabulary
from ruleshift.asp.language.evaluation import ground_term, may_equal, may_unify
from ruleshift.asp.language.model import has_arithmetic
from ruleshift.asp.language.syntax import (
    ANONYMOUS,
    Aggregate,
    Atom,
    Comparison,
    Condition,
    Expression,
    Function,
    Literal,
    Operation,
    Rule,
    Variable,
    body_atoms,
    required_atoms,
    variables,
    walk,
)
from ruleshift.asp.problems import Location, Problem
from ruleshift.asp.rules import Rules
from ruleshift.asp.terms import Text

# The argument that must be a number, and what it is called.
NUMBERS = {
    vocabulary.ADD: (1, "amount"),
    vocabulary.GOAL: (1, "payoff"),
    vocabulary.CHANCE: (1, "weight"),
    vocabulary.PREFER: (2, "weight"),
    vocabulary.WORTH: (3, "amount"),
}
_DROPPED = "clingo would drop the rule in silence."


def foreseeable_problems(rules: Rules) -> Iterator[Problem]:
    frame = set(rules.layers[0].rules)
    live = [
        rule
        for rule in rules.program
        if rule.source.text and rule not in frame and _may_fire(rule, rules)
    ]
    for rule in live:
        yield from _not_numbers(rule, rules)
        yield from _zero_divisors(rule, rules)
    yield from _conflicts(live)
    yield from _missing_ending(rules)


def _plain_facts(rule: Rule, rules: Rules) -> list[Atom]:
    """The conditions that can be looked up before play."""
    static = (
        atom for atom in required_atoms(rule) if atom.signature not in rules.dependencies.dynamic
    )
    return [atom for atom in static if not has_arithmetic(atom)]


def _may_fire(rule: Rule, rules: Rules) -> bool:
    """False for a rule that a fact or a parameter switches off."""
    facts = _plain_facts(rule, rules)
    known = variables(*facts)
    settled: list[Condition] = [
        part
        for part in rule.body
        if isinstance(part, Literal | Comparison)
        and variables(part) <= known
        and not has_arithmetic(part)
        and all(atom.signature not in rules.dependencies.dynamic for atom, _ in body_atoms(part))
    ]
    return next(rules.setup.solutions(settled, {}), None) is not None


def _not_numbers(rule: Rule, rules: Rules) -> Iterator[Problem]:
    if rule.head.signature in NUMBERS:
        index, role = NUMBERS[rule.head.signature]
        if _never_a_number(value := rule.head.args[index], rule, rules):
            yield rule.source.problem(f"the {role} `{value}` is not a number", "Make it one.")
    if rule.head.signature == vocabulary.ADD and _holds_no_number(rule.head.args[0], rules):
        cause = f"cannot add to `{rule.head.args[0]}`: its value is never a number"
        yield rule.source.problem(cause, "Use set/3 for values that are not numbers.")
    for node in walk(rule):
        if isinstance(node, Aggregate) and node.function.startswith("#sum"):
            yield from _not_summed(node, rule, rules)
        if isinstance(node, Operation) and (node.operator, len(node.args)) != ("-", 1):
            for operand in (arg for arg in node.args if _never_a_number(arg, rule, rules)):
                cause = f"`{node}` has no value, because `{operand}` is never a number"
                yield rule.source.problem(cause, f"{_DROPPED} Check where `{operand}` comes from.")


def _not_summed(total: Aggregate, rule: Rule, rules: Rules) -> Iterator[Problem]:
    for element in (each for each in total.elements if each.terms):
        case = replace(rule, body=(*rule.body, *element.condition))
        if _never_a_number(amount := element.terms[0], case, rules):
            yield rule.source.problem(
                f"`{total.function}` adds up `{amount}`, which is never a number",
                "Put the amount first, as in #sum { Score, Player : holds(score(Player), Score) }.",
            )


def _never_a_number(
    value: Expression, rule: Rule, rules: Rules, assumed: Sequence[Expression] = ()
) -> bool:
    if not isinstance(value, Variable):
        return isinstance(value, str | Text | Function)
    # A fluent's name is fixed before play, though its value is not.
    held = (each for each in required_atoms(rule) if each.signature == vocabulary.HOLDS)
    declared = (Atom(vocabulary.START[0], (each.args[0], ANONYMOUS)) for each in held)
    for atom in (*_plain_facts(rule, rules), *filterfalse(has_arithmetic, declared)):
        if value not in walk(atom):
            continue
        found = [binding.get(value.name, 0) for _, binding in rules.setup.matching(atom, {})]
        if found and not any(isinstance(each, int) for each in found):
            return True
    for atom in required_atoms(rule):
        if atom.signature == vocabulary.DOES and atom.args[0] == value:
            return not any(isinstance(player, int) for player in rules.players)
        if atom.signature == vocabulary.HOLDS and atom.args[1] == value:
            return _holds_no_number(atom.args[0], rules, assumed)
    return False


def _holds_no_number(fluent: Expression, rules: Rules, assumed: Sequence[Expression] = ()) -> bool:
    """`assumed` lists the fluents already in question, whose values may be copied about."""
    if fluent in assumed:
        return True
    pattern = Atom(vocabulary.START[0], (fluent, Variable("_Value")))
    if has_arithmetic(pattern) or len(assumed) > 3:
        return False
    starts = [binding["_Value"] for _, binding in rules.setup.matching(pattern, {})]
    return (
        bool(starts)
        and not any(isinstance(value, int) for value in starts)
        and all(
            _never_a_number(rule.head.args[1], rule, rules, (*assumed, fluent))
            for rule in rules.dependencies.rules_for.get(vocabulary.SET, ())
            if may_equal(fluent, rule.head.args[0])
        )
    )


def _zero_divisors(rule: Rule, rules: Rules) -> Iterator[Problem]:
    """A divisor that a fact makes 0, where no rule could be guarding against that."""
    for node in walk(rule):
        if not isinstance(node, Operation) or node.operator not in ("/", "\\"):
            continue
        divisor = node.args[1]
        if not isinstance(divisor, Variable) or list(walk(rule)).count(divisor) > 2:
            continue
        for atom in _plain_facts(rule, rules):
            found = {binding.get(divisor.name) for _, binding in rules.setup.matching(atom, {})}
            others = (each for each in rules.program if each.source != rule.source)
            reads = (read for each in others for read, _ in body_atoms(*each.body))
            if found == {0} and not any(
                may_unify(atom, read) and not isinstance(read.args[0], Variable) for read in reads
            ):
                cause = f"`{node}` divides by zero, because `{atom}` makes `{divisor}` 0"
                yield rule.source.problem(cause, f"{_DROPPED} Add the condition `{divisor} != 0`.")


def _conflicts(live: Sequence[Rule]) -> Iterator[Problem]:
    """Two effects on one fluent, where the conditions of one include all those of the other."""
    sets = [rule for rule in live if rule.head.signature == vocabulary.SET]
    adds = [rule for rule in live if rule.head.signature == vocabulary.ADD]
    for one, other in (*combinations(sets, 2), *product(sets, adds)):
        fluent, values = one.head.args[0], {ground_term(each.head.args[1]) for each in (one, other)}
        if fluent != other.head.args[0] or not (_implies(one, other) or _implies(other, one)):
            continue
        if other.head.signature == vocabulary.ADD:
            clash = "both set and added to"
        elif len(values) == 2 and None not in values:
            clash = "set to two values"
        else:
            continue
        yield Problem(
            f"conflicting effects: `{fluent}` is {clash} in one step",
            max(one, other, key=live.index).source.location,
            EXCLUDE,
            "\n".join(f"{rule.source.location} gives {rule.head}" for rule in (one, other)),
        )


def _implies(one: Rule, other: Rule) -> bool:
    return all(
        any(part == each or _is_case_of(each, part) for each in one.body) for part in other.body
    )


def _is_case_of(special: Condition, general: Condition) -> bool:
    """As `does(Player, bank)` is of `does(_, bank)`."""
    return (
        isinstance(special, Literal)
        and isinstance(general, Literal)
        and not (special.negations or general.negations)
        and special.atom.signature == general.atom.signature
        and all(
            b in (a, ANONYMOUS) for a, b in zip(special.atom.args, general.atom.args, strict=True)
        )
    )


def _missing_ending(rules: Rules) -> Iterator[Problem]:
    endings, goals = (
        rules.dependencies.rules_for.get(each, [])
        for each in (vocabulary.TERMINAL, vocabulary.GOAL)
    )
    if goals and not endings:
        cause = "no rule derives `terminal`, so the game never ends and this payoff never counts"
        yield goals[0].source.problem(cause, "Say when it is over, as in `terminal :- winner(_).`")
    for player in rules.players if endings else ():
        if not any(ground_term(goal.head.args[0]) in (None, player) for goal in goals):
            where: Location = (goals or endings)[-1].source.location
            yield Problem(f"`{player}` has no payoff", where, "Derive goal/2 for every player.")
