"""The rules of a game that an overlay changes, to be quoted beside it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

from ruleshift.asp.checks.names import names
from ruleshift.asp.language import vocabulary
from ruleshift.asp.language.evaluation import ground_term, may_equal, may_unify
from ruleshift.asp.language.overlays import retracted_pattern
from ruleshift.asp.language.reading import Layer
from ruleshift.asp.language.syntax import (
    Atom,
    Expression,
    Rule,
    Source,
    body_atoms,
    expression_of,
)
from ruleshift.asp.rules import Rules
from ruleshift.asp.terms import Signature

_MOST_NEAR = 2
_SETTINGS = (vocabulary.DEFAULT, vocabulary.INIT, vocabulary.OVERRIDE)
# Predicates that speak of the same thing, and the argument that names it.
_TOPICS: dict[Signature, tuple[str, int]] = {
    vocabulary.SET: ("fluent", 0),
    vocabulary.ADD: ("fluent", 0),
    vocabulary.OPTION: ("action", 1),
    vocabulary.OPEN: ("action", 1),
    vocabulary.REFUSED: ("action", 1),
    vocabulary.CHANCE: ("outcome", 0),
}


@dataclass(frozen=True)
class _OldRule:
    """`fate` is overridden, retracted or, for a rule that a new one stands beside, kept."""

    source: Source
    fate: str
    value: str = ""


@dataclass(frozen=True)
class Passage:
    """Old rules that stand under one comment, and share a fate."""

    sources: Sequence[Source]
    fate: str
    values: Sequence[str]

    @property
    def text(self) -> str:
        comment = self.sources[0].comment
        return "\n".join([f"% {comment}" if comment else "", *(x.text for x in self.sources)])


class Rulebook:
    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._written = [rule for layer in rules.layers[1:] for rule in layer.rules]

    def changed_by(self, overlay: Layer) -> list[Passage]:
        """What it overrides or retracts. If it only adds rules, the old ones most like them."""
        found = [old for rule in overlay.rules for old in self._replaced(rule)]
        found = found or [old for rule in overlay.rules for old in self._nearest(rule)]
        runs = groupby(dict.fromkeys(found), key=_passage)
        return [_joined(list(run)) for _, run in runs]

    def _replaced(self, new: Rule) -> Iterator[_OldRule]:
        pattern = retracted_pattern(new)
        if pattern and pattern.signature in _SETTINGS:
            yield from self._setting(pattern.args[0], "retracted")
        elif pattern:
            fitting = (old for old in self._written if may_unify(pattern, old.head))
            yield from (_OldRule(old.source, "retracted") for old in fitting)
        elif new.head.signature == vocabulary.OVERRIDE:
            yield from self._setting(new.head.args[0], "overridden")

    def _setting(self, name: Expression, fate: str) -> Iterator[_OldRule]:
        """The rules that give a parameter or a start its value. One rule may give many."""
        rules, known = self._rules, ground_term(name)
        value = None if known is None else rules.parameters.get(known, rules.start.get(known))
        for old in self._written:
            if old.head.signature not in _SETTINGS or not may_equal(name, old.head.args[0]):
                continue
            if value is None:
                yield _OldRule(old.source, fate)
            elif any(rules.setup.instances(old, Atom("", (name, expression_of(value))))):
                is_plain = not old.body and old.head.args == (name, expression_of(value))
                yield _OldRule(old.source, fate, "" if is_plain else f"{name} was {value}")

    def _nearest(self, new: Rule) -> Iterator[_OldRule]:
        """Those on the same topic that share the rarest words with it."""
        if new.head.signature in (*_SETTINGS, vocabulary.RANGE):
            return
        words = _words(new)
        likeness = {
            old.source: sum(1 / self._uses[word] for word in sorted(words & _words(old)))
            for old in self._written
            if _same_topic(new.head, old.head)
            # A new refusal narrows an old option, and leaves the other refusals alone.
            if not new.head.signature == old.head.signature == vocabulary.REFUSED
        }
        best = sorted(likeness, key=lambda source: -likeness[source])[:_MOST_NEAR]
        yield from (_OldRule(x, "kept") for x in best if 2 * likeness[x] >= likeness[best[0]])

    @cached_property
    def _uses(self) -> Counter[str]:
        return Counter(word for rule in self._written for word in _words(rule))


def _passage(old: _OldRule) -> tuple[object, ...]:
    return old.fate, old.source.location.file, old.source.comment or old.source


def _joined(run: Sequence[_OldRule]) -> Passage:
    sources = list(dict.fromkeys(old.source for old in run))
    return Passage(sources, run[0].fate, [old.value for old in run if old.value])


def _same_topic(one: Atom, other: Atom) -> bool:
    if one.signature not in _TOPICS or other.signature not in _TOPICS:
        return one.signature == other.signature
    (topic, place), (other_topic, _) = _TOPICS[one.signature], _TOPICS[other.signature]
    return topic == other_topic and may_equal(one.args[place], other.args[place])


def _words(rule: Rule) -> set[str]:
    atoms: Sequence[Atom] = [rule.head, *(atom for atom, _ in body_atoms(*rule.body))]
    return names(*atoms) | {atom.name for atom in atoms}
