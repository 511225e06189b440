"""The rules of a user's own features, which a learned overlay takes along so as to stand alone."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ruleshift.asp.language.constants import with_constants_replaced
from ruleshift.asp.language.dependencies import Dependencies
from ruleshift.asp.language.overlays import FIRST_OVERLAY, retracted_pattern
from ruleshift.asp.language.reading import Layer
from ruleshift.asp.language.syntax import Rule, atom_of
from ruleshift.asp.language.vocabulary import (
    ADD,
    DEFAULT,
    FEATURE,
    GOAL,
    INIT,
    LEGAL,
    NEXT,
    OUTCOME,
    OVERRIDE,
    SET,
)
from ruleshift.asp.rules import Rules
from ruleshift.asp.terms import Signature

_DECLARING = (DEFAULT, INIT)
_ASSIGNING = (*_DECLARING, OVERRIDE, SET, ADD)


def own_features(rules: Rules) -> list[str]:
    """What the overlays say that serves feature/3, without what changes the play."""
    layers = with_constants_replaced(rules.layers)
    if not (kept := _serving(rules.dependencies, layers)):
        return []
    written = {rule for layer in rules.layers[FIRST_OVERLAY:] for rule in layer.rules}
    # Where a rule names a #const, all of its statement is spelt out with the value.
    respelt = {rule.source.location for rule in kept if rule not in written}
    texts = (str(x) if x.source.location in respelt else x.source.text for x in kept)
    defined = {each for layer in layers[FIRST_OVERLAY:] for each in layer.defined}
    optional = sorted(defined.intersection(each for rule in kept for each in rule.reads))
    return [*(f"#defined {name}/{arity}." for name, arity in optional), *dict.fromkeys(texts)]


def _serving(graph: Dependencies, layers: Sequence[Layer]) -> list[Rule]:
    """The features, the parameters and fluents that are declared beside them, and their helpers."""
    below, overlays = layers[:FIRST_OVERLAY], layers[FIRST_OVERLAY:]
    own = [rule for layer in overlays for rule in layer.rules]
    needed = graph.needed_for([FEATURE]) - graph.needed_for([LEGAL, OUTCOME, NEXT, GOAL])
    seeing = [layer for layer in overlays if any(_about(rule) in needed for rule in layer.rules)]
    names = {*_declared(seeing)} - {*_declared(below)}
    kept = {rule for rule in own if _about(rule) in needed or _assigned(rule) in names}
    helpers = Dependencies(own).needed_for(each for rule in kept for each in rule.reads)
    helpers -= {x for layer in below for y in layer.rules for x in (y.head.signature, *y.reads)}
    return [rule for rule in own if rule in kept or _about(rule) in helpers]


def _about(rule: Rule) -> Signature:
    return (retracted_pattern(rule) or rule.head).signature


def _assigned(rule: Rule) -> Signature | None:
    """The parameter or fluent that a rule gives a value."""
    name = atom_of(rule.head.args[0]) if rule.head.signature in _ASSIGNING else None
    return name.signature if name else None


def _declared(layers: Sequence[Layer]) -> Iterator[Signature]:
    rules = (x for layer in layers for x in layer.rules if x.head.signature in _DECLARING)
    return filter(None, map(_assigned, rules))
