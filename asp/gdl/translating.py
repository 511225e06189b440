"""Turns each GDL sentence into rules in the frame's vocabulary. `kb/gdl.lp` does the rest."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import product
from math import prod
from typing import TypeAlias

from ruleshift.asp.gdl import kif
from ruleshift.asp.gdl.kif import IMPLIES, Form, Sentence
from ruleshift.asp.gdl.spelling import Spelling, identifier
from ruleshift.asp.language import vocabulary
from ruleshift.asp.language.rewriting import map_expressions, map_leaves
from ruleshift.asp.language.syntax import (
    ANONYMOUS,
    Atom,
    Comparison,
    Expression,
    Function,
    Literal,
    Rule,
    Simple,
    Variable,
    required_atoms,
    variables,
    walk,
)
from ruleshift.asp.problems import MOST_PROBLEMS, InputError, Problem, refuse
from ruleshift.asp.terms import Signature

# The ways in which a condition can hold, each a list of literals.
_Cases: TypeAlias = list[tuple[Simple, ...]]

INITIALLY: Signature = ("init", 1)
AFTERWARDS: Signature = ("next", 1)
FLUENT: Signature = ("fluent", 1)
MOST_CASES = 10_000
MOST_CONDITIONS = 500_000

# Each keyword's predicate, and how it is written.
_KEYWORDS: dict[str, tuple[str, Form]] = {
    "role": ("player", ("role", "PLAYER")),
    "init": ("init", ("init", "FLUENT")),
    "true": ("holds", ("true", "FLUENT")),
    "next": ("next", ("next", "FLUENT")),
    "legal": ("option", ("legal", "PLAYER", "MOVE")),
    "does": ("does", ("does", "PLAYER", "MOVE")),
    "goal": ("goal", ("goal", "PLAYER", "VALUE")),
    "terminal": ("terminal", "terminal"),
}
# Only as a payoff are 050 and 50.0 the same as 50.
_PAYOFF = re.compile(r"([0-9]{1,9})(?:\.0+)?")
_NEVER_DERIVED = ("true", "does", "not", "or", "distinct", IMPLIES)
_TAKEN = {FLUENT, *vocabulary.PREDICATES}


def translate(sentences: Sequence[Sentence], spelling: Spelling) -> list[Rule]:
    """One rule for each case of each `or`. Raises InputError with the sentences at fault."""
    heads = (_parts(each.form)[0] for each in sentences)
    has_own_and = any(next(kif.symbols(head), "").lower() == "and" for head in heads)
    rules: list[Rule] = []
    problems: list[Problem] = []
    conditions = 0
    for sentence in sentences:
        try:
            cases = _Translator(sentence, spelling, has_own_and).rules()
        except InputError as error:
            problems += error.problems
            if len(problems) >= MOST_PROBLEMS:
                break
            continue
        rules += cases
        conditions += sum(len(rule.body) for rule in cases)
        if conditions > MOST_CONDITIONS:
            cause = f"with each `or` written out, the rules pass {MOST_CONDITIONS:,} conditions"
            raise InputError(sentence.source.problem(cause, "Give each `or` a relation."))
    refuse(problems)
    return rules


def _parts(form: Form) -> tuple[Form, Sequence[Form]]:
    """The head and the body."""
    if isinstance(form, tuple) and len(form) > 1 and form[0] == IMPLIES:
        return form[1], form[2:]
    return form, ()


class _Translator:
    def __init__(self, sentence: Sentence, spelling: Spelling, has_own_and: bool) -> None:
        self._sentence, self._spelling = sentence, spelling
        self._connectives = ("or",) if has_own_and else ("or", "and")
        self._variables: dict[str, Variable] = {}
        self._namesakes: Counter[str] = Counter()

    def rules(self) -> list[Rule]:
        head, body = _parts(self._sentence.form)
        word = self._applied(head)[0].lower()
        if word in _NEVER_DERIVED:
            remedy = "Write a rule as (<= HEAD CONDITION ...), and check the brackets above it."
            raise self._error(f"`{word}` cannot be a fact or the head of a rule", remedy)
        atom = self._atom(head)
        cases = dict.fromkeys(self._all([self._cases(part, True) for part in body]))
        return [self._safe(Rule(atom, case, self._sentence.source)) for case in cases]

    def _cases(self, form: Form, wanted: bool) -> _Cases:
        """The ways in which the form can be true or, unless `wanted`, false."""
        symbol, args = self._applied(form)
        word = symbol.lower()
        if word == "not":
            self._expect(args, ("not", "CONDITION"))
            return self._cases(args[0], not wanted)
        if word == "distinct":
            self._expect(args, ("distinct", "ONE", "OTHER"))
            left, right = map(self._expression, args)
            return [(Comparison(left, "!=" if wanted else "=", right),)]
        if word not in self._connectives:
            return [(Literal(self._atom(form), int(not wanted)),)]
        parts = [self._cases(arg, wanted) for arg in args]
        if (word == "or") != wanted:
            return self._all(parts)
        self._limit(sum(map(len, parts)), 1)
        return [case for part in parts for case in part]

    def _all(self, parts: Sequence[_Cases]) -> _Cases:
        self._limit(prod(map(len, parts)), len(parts))
        return [tuple(each for case in cases for each in case) for cases in product(*parts)]

    def _limit(self, cases: int, length: int) -> None:
        if cases > MOST_CASES or cases * length > MOST_CONDITIONS:
            cause = f"this rule's `or`s make over {MOST_CASES:,} cases or {MOST_CONDITIONS:,} tests"
            raise self._error(cause, "Give each `or` a relation of its own.")

    def _atom(self, form: Form) -> Atom:
        symbol, args = self._applied(form)
        terms = tuple(map(self._expression, args))
        if keyword := _KEYWORDS.get(symbol.lower()):
            name, usage = keyword
            self._expect(args, usage)
            if name == "goal" and (payoff := _PAYOFF.fullmatch(kif.text_of(args[1]))):
                return Atom(name, (terms[0], int(payoff[1])))
            return Atom(name, (*terms, "true") if name == "holds" else terms)
        name = self._spelling.name(symbol)
        # Prefixing what looks prefixed already keeps two relations from sharing a name.
        taken = (name, len(args)) in _TAKEN or name.startswith("gdl_")
        return Atom(f"gdl_{name}" if taken else name, terms)

    def _expression(self, form: Form) -> Expression:
        if isinstance(form, str) and kif.is_variable(form):
            return self._variable(form.lower())
        symbol, args = self._applied(form)
        if not args:
            return self._spelling.constant(symbol)
        return Function(self._spelling.name(symbol), tuple(map(self._expression, args)))

    def _variable(self, symbol: str) -> Variable:
        if symbol not in self._variables:
            name = identifier(symbol[1:]).capitalize()
            self._variables[symbol] = Variable(name + "'" * self._namesakes[name])
            self._namesakes[name] += 1
        return self._variables[symbol]

    def _applied(self, form: Form) -> tuple[str, Sequence[Form]]:
        parts = (form,) if isinstance(form, str) else form
        if not parts or not isinstance(parts[0], str) or kif.is_variable(parts[0]):
            remedy = "Write a name, or (NAME ARGUMENT ...), and check the brackets."
            raise self._error(f"`{kif.text_of(form)[:60]}` does not start with a name", remedy)
        return parts[0], parts[1:]

    def _expect(self, args: Sequence[Form], usage: Form) -> None:
        word, *wanted = kif.symbols(usage)
        if len(args) != len(wanted):
            cause = f"`{word}` takes {len(wanted)} argument{'s' * (len(wanted) != 1)}"
            raise self._error(f"{cause}, not {len(args)}", f"Write it as {kif.text_of(usage)}.")

    def _safe(self, rule: Rule) -> Rule:
        if not self._variables:
            return rule
        if unbound := variables(rule) - variables(*required_atoms(rule)):
            written = (key for key, each in self._variables.items() if each.name in unbound)
            raise self._error(
                f"unsafe variable {_listed(written)}: nothing in the rule says what it ranges over",
                "Check its spelling, or use it in a condition outside `not` and `distinct`.",
            )
        uses = Counter(node for node in walk(rule) if isinstance(node, Variable))

        def named(leaf: Expression) -> Expression:
            return ANONYMOUS if isinstance(leaf, Variable) and uses[leaf] == 1 else leaf

        return map_expressions(rule, lambda each: map_leaves(each, named))

    def _error(self, cause: str, remedy: str) -> InputError:
        return InputError(self._sentence.source.problem(cause, remedy))


def _listed(words: Iterable[str]) -> str:
    return ", ".join(f"`{word}`" for word in words)
