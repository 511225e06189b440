"""Solves a set of rules, and turns clingo's failures into problems that name the rule."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from ruleshift.asp.language.dependencies import Dependencies
from ruleshift.asp.language.evaluation import UndefinedError, all_values
from ruleshift.asp.language.model import Model, arithmetic_last
from ruleshift.asp.language.syntax import Function, Operation, Rule, variables, walk
from ruleshift.asp.language.vocabulary import SET
from ruleshift.asp.problems import InputError, Problem, refuse
from ruleshift.asp.solver import process
from ruleshift.asp.solver.messages import NESTING_LIMIT, Complaint, Solved
from ruleshift.asp.terms import Signature, Term

_TWO_ANSWERS = ["--models=2"]
_BLAME_LIMITS = replace(process.DEFAULT_LIMITS, seconds=1)


class GroundingStoppedError(InputError):
    """clingo passed a limit, or crashed."""


class Program:
    """Rules and facts that have one answer set for each further set of facts.

    Answers hold only the `shown` predicates, or everything if that is None.
    """

    def __init__(
        self,
        rules: Sequence[Rule],
        facts: Iterable[Term] = (),
        shown: Iterable[Signature] | None = None,
    ) -> None:
        self._rules = rules
        self._facts = facts_text(facts)
        # One rule a line, so that the line of a complaint identifies its rule.
        self._text = "\n".join([*map(str, rules), self._facts])
        self._show = "" if shown is None else show_text(shown)

    def answer(self, facts: Iterable[Term] = ()) -> tuple[Term, ...]:
        """The atoms of the answer set. Raises InputError if a rule is at fault."""
        given = facts_text(facts)
        solved = self._solve(given, self._show)
        if solved.undefined:
            model = Model(self._solve(given, "").answers[0])
            suspects = dict.fromkeys(self._rule_at(each) for each in solved.undefined)
            refuse(filter(None, (_dropped_instance(rule, model) for rule in suspects)))
        return solved.answers[0]

    def _solve(self, given: str, show: str) -> Solved:
        try:
            solved = process.solve([self._text + given + show], _TWO_ANSWERS)
        except process.SolverStoppedError as stopped:
            raise GroundingStoppedError(self._explosion(stopped, given)) from None
        refuse(_rejection(self._rule_at(error), error) for error in solved.errors)
        if len(solved.answers) != 1:
            raise InputError(self._no_single_answer(len(solved.answers)))
        return solved

    def _rule_at(self, complaint: Complaint) -> Rule:
        return self._rules[min(complaint.line, len(self._rules)) - 1]

    def _explosion(self, stopped: process.SolverStoppedError, given: str) -> Problem:
        """Ground again, a rule at a time, to see which one does not come back."""
        if stopped.limit == NESTING_LIMIT:
            return self._too_deep()
        if stopped.limit:
            cause = f"grounding passed the limit of {stopped.limit}"
            remedy = "Narrow its intervals, and make sure that any recursion comes to an end."
        else:
            cause = "clingo crashed while grounding"
            remedy = "Look for arithmetic at the edge of 32 bits, such as -2147483648 / -1."
        groups = _grounding_order(self._rules)
        parts = [self._facts + given, *("\n".join(map(str, group)) for group in groups)]
        try:
            process.solve(parts, _TWO_ANSWERS, _BLAME_LIMITS)
        except process.SolverStoppedError as again:
            if again.part:
                culprit = max(groups[again.part - 1], key=_likely_to_explode)
                return culprit.source.problem(f"{cause} in this rule", remedy)
        return Problem(cause, remedy=remedy)

    def _too_deep(self) -> Problem:
        cause = f"a term grows past the limit of {NESTING_LIMIT}"
        remedy = "Keep a list in numbered fluents or facts, not in one term."
        growing = [rule for rule in self._rules if _wraps_its_own_kind(rule)]
        return (
            growing[-1].source.problem(cause, remedy) if growing else Problem(cause, None, remedy)
        )

    def _no_single_answer(self, count: int) -> Problem:
        cause = f"the rules have {'several outcomes' if count else 'no outcome'} here"
        remedy = "A retraction or an override depends on what it changes. Read that with was(...)."
        dependencies = Dependencies(self._rules)
        for rule in reversed(self._rules):
            read = dependencies.needed_for(rule.reads)
            if rule.source.text and rule.head.signature in read:
                return rule.source.problem(cause, remedy)
        return Problem(cause, remedy=remedy)


def facts_text(facts: Iterable[Term]) -> str:
    return "".join(f"{fact}. " for fact in facts)


def show_text(predicates: Iterable[Signature]) -> str:
    return "#show. " + "".join(f"#show {name}/{arity}. " for name, arity in predicates)


def safety_problems(rules: Sequence[Rule]) -> list[Problem]:
    """clingo's objections to the rules, found without grounding them."""
    text = "#program unused. " + "\n".join(map(str, rules))
    try:
        errors = process.solve([text], _TWO_ANSWERS).errors
    except process.SolverStoppedError:
        return []  # Grounding will meet the same trouble, and can name the rule.
    return [_rejection(rules[min(error.line, len(rules)) - 1], error) for error in errors]


def _rejection(rule: Rule, error: Complaint) -> Problem:
    unsafe = dict.fromkeys(re.findall(r"'([^#\s]\S*|#Anon\d+)' is unsafe", error.text))
    if not unsafe:
        return rule.source.problem(error.text.splitlines()[0], "Use smaller numbers or terms.")
    names = ", ".join("`_`" if name.startswith("#") else f"`{name}`" for name in unsafe)
    remedy = "Check its spelling, or bind it in a condition with no `not`, such as player(Player)."
    if not rule.body:
        remedy = f"A name starts with a small letter, and a variable with a capital. {remedy}"
    cause = f"unsafe variable {names}: nothing in the rule says what it ranges over"
    return rule.source.problem(cause, remedy)


def _dropped_instance(rule: Rule, model: Model) -> Problem | None:
    """clingo may compute before it tests a guard, so confirm with the arithmetic taken last."""
    remedy = "clingo would drop the rule in silence. Add a condition that excludes this case."
    try:
        for binding in model.solutions(arithmetic_last(rule.body), {}):
            next(all_values(rule.head.args, binding), None)
    except UndefinedError as error:
        return rule.source.problem(str(error), remedy)
    except ValueError:  # Only clingo can order this body, so take its word.
        return rule.source.problem("some arithmetic here has no value", remedy)
    return None


def _grounding_order(rules: Sequence[Rule]) -> list[list[Rule]]:
    """Rules in groups that can be ground one after another; only recursive ones share a group."""
    dependencies = Dependencies(rules)
    groups = []
    for component in dependencies.components():
        recursive = []
        for rule in dependencies.rules_of(component):
            if component.isdisjoint(rule.reads):
                groups.append([rule])
            else:
                recursive.append(rule)
        groups += [recursive] if recursive else []
    return groups


def _wraps_its_own_kind(rule: Rule) -> bool:
    """Whether the head puts a term inside another, in an effect or in a recursion."""
    recursive = rule.head.signature in rule.reads
    args = rule.head.args[1:2] if rule.head.signature == SET else rule.head.args * recursive
    return any(isinstance(arg, Function) and variables(arg) for arg in args)


def _likely_to_explode(rule: Rule) -> bool:
    """Recursion runs away only where a rule makes new terms."""
    return any(isinstance(node, Operation | Function) for node in walk(rule))
