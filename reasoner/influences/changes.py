"""Finds the rules of play that a change to a game touches."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from ruleshift.asp.language import vocabulary
from ruleshift.asp.language.evaluation import may_equal
from ruleshift.asp.language.syntax import Atom, Literal, Source, expression_of
from ruleshift.asp.rules import Rules
from ruleshift.asp.terms import Term
from ruleshift.reasoner.influences.chains import Chain, Hop, Influences
from ruleshift.reasoner.influences.clauses import Clause, Clauses
from ruleshift.reasoner.influences.evidence import UNKNOWN, sign
from ruleshift.reasoner.influences.links import Quantity, RuleLinks
from ruleshift.reasoner.influences.unifying import outline

_SETTING = (vocabulary.DEFAULT, vocabulary.INIT, vocabulary.OVERRIDE)
_DECLARING = (*_SETTING, vocabulary.RANGE)


@dataclass(frozen=True)
class Touch:
    """A rule that is new, or that reads a changed number or fact. A new start has no rule.

    Each of the `chains` leads from the change to one thing that the rule derives.
    """

    clause: Clause | None
    chains: tuple[Chain, ...]

    @property
    def origin(self) -> Source | None:
        return self.chains[0][0].source


def touches(old: Rules, influences: Influences) -> list[Touch]:
    """New rules first, and then those that only read what has changed."""
    clauses, before = influences.clauses, Clauses(old).all
    known, places = set(before), {clause.rule.source for clause in before}
    found, settled = [], list(_revalued(old, clauses.rules))
    for clause in Clauses(clauses.rules).all:
        rule = clause.rule
        if clause in known or rule.head.signature in _DECLARING:
            continue
        # A rule that was there before has had a `#const` changed.
        way = UNKNOWN if rule.source in places else 1
        outputs = RuleLinks(clause, clauses, influences.evidence).outputs()
        chains = [(Hop(quantity, way * rise, rule.source),) for quantity, rise in outputs]
        if clauses.is_static(Literal(rule.head)):
            settled += chains
        else:
            found.append(Touch(clause, tuple(chains)))
    return found + _into_play(settled, influences)


def _into_play(settled: list[Chain], influences: Influences) -> list[Touch]:
    """Follows changes through the rules that are settled before play, to the first that is not."""
    reached: dict[Clause, list[Chain]] = {}
    starts, seen = [], set()
    for chain in settled:
        last = chain[-1]
        if last.quantity.atom.signature == vocabulary.HOLDS:
            starts.append(Touch(None, (chain,)))
            continue
        subject = Quantity(outline(last.quantity.subject), last.quantity.place)
        for link, known in influences.onward(subject):
            if link.clause and (key := (link.clause.under(known), link.target.place)) not in seen:
                seen.add(key)
                instance, target = key[0], Quantity(key[0].rule.head, key[1])
                longer = (*chain, Hop(target, last.sign * link.sign, instance.rule.source))
                is_static = influences.clauses.is_static(Literal(target.atom))
                (settled if is_static else reached.setdefault(instance, [])).append(longer)
    return [Touch(clause, tuple(chains)) for clause, chains in reached.items()] + starts


def _revalued(old: Rules, new: Rules) -> Iterator[Chain]:
    tables = [
        (vocabulary.PARAM[0], old.parameters, new.parameters),
        (vocabulary.HOLDS[0], old.start, new.start),
    ]
    for predicate, before, after in tables:
        for name in (name for name in before if after.get(name, before[name]) != before[name]):
            was, now = before[name], after[name]
            atom = Atom(predicate, (expression_of(name), expression_of(now)))
            if isinstance(was, int) and isinstance(now, int):
                yield (Hop(Quantity(atom, 1), sign(now - was), _setter(name, new)),)
            else:
                yield (Hop(Quantity(atom), 1, _setter(name, new)),)


def _setter(name: Term, rules: Rules) -> Source | None:
    """The last rule that could have given a parameter or a fluent its value."""
    wanted = expression_of(name)
    setting = [
        rule.source
        for layer in rules.layers[1:]
        for rule in layer.rules
        if rule.head.signature in _SETTING and may_equal(rule.head.args[0], wanted)
    ]
    return setting[-1] if setting else None
