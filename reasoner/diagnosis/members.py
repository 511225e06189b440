"""Explains a name that the rules never mention as one more thing of a kind that they list."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from ruleshift.asp.language import vocabulary
from ruleshift.asp.language.syntax import expression_of, walk
from ruleshift.asp.rules import Rules
from ruleshift.asp.terms import Term, Text, arguments
from ruleshift.reasoner.diagnosis.hypotheses import Hypothesis


def strangers(rules: Rules, terms: Iterable[Term]) -> list[Term]:
    """The names among some terms' arguments that no rule mentions."""
    things = walk(*(expression_of(argument) for term in terms for argument in arguments(term)))
    known = set(walk(*(part for rule in rules.program for part in (rule.head, *rule.body))))
    return list(dict.fromkeys(t for t in things if isinstance(t, str | Text) and t not in known))


def memberships(rules: Rules, terms: Iterable[Term], size: float) -> Iterator[Hypothesis]:
    """For each list that the game's actions or fluents range over, the strangers added to it."""
    graph, new = rules.dependencies, strangers(rules, terms)
    ranged_over = graph.needed_for([vocabulary.OPTION, vocabulary.INIT]) - graph.dynamic
    for name, arity in sorted(ranged_over - {vocabulary.PLAYER}) if new else ():
        if arity == 1 and any(not rule.body for rule in graph.rules_for[name, arity]):
            summary = f"{' and '.join(map(str, new))} is a new {name}"
            yield Hypothesis(
                summary, tuple(f"{name}({each})." for each in new), size, new_kind=True
            )
