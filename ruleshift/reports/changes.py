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
from ruleshift.asp.language.overlays import recalled_pattern, retracted_pattern
from ruleshift.asp.language.reading import Layer
from ruleshift.asp.language.syntax import (
    Atom,
    Expression,
    Rule,
    Source,
    body_atoms,
    expression_of,
    required_atoms,
)
from ruleshift.asp.problems import InputError
from ruleshift.asp.rules import Rules
from ruleshift.asp.terms import Term
from ruleshift.reports.overlap import may_overlap

_MOST_NEAR = 2
_SETTINGS = (vocabulary.DEFAULT, vocabulary.INIT, vocabulary.OVERRIDE)
_EFFECTS = (vocabulary.SET, vocabulary.ADD)
_OFFERS = (vocabulary.OPTION, vocabulary.OPEN)


@dataclass(frozen=True)
class Passage:
    """Old rules that stand under one comment, with any values that their text does not show.

    Their `fate` is overridden, retracted or, if a new rule only stands beside them, kept.
    """

    sources: Sequence[Source]
    fate: str
    values: Sequence[str] = ()

    @property
    def text(self) -> str:
        comment = self.sources[0].comment
        return "\n".join([f"% {comment}" if comment else "", *(x.text for x in self.sources)])


def changed_rules(rules: Rules, overlay: Layer) -> list[Passage]:
    """What it overrides or retracts. If it only adds rules, the old ones most like them."""
    change = _Change(rules, overlay)
    found = [old for rule in overlay.rules for old in change.replaced(rule)]
    found = found or [old for rule in overlay.rules for old in change.nearest(rule)]
    return [_joined(list(run)) for _, run in groupby(dict.fromkeys(found), key=_heading)]


class _Change:
    def __init__(self, rules: Rules, overlay: Layer) -> None:
        self._before, self._overlay, self._values = rules, overlay, _values(rules)
        self._written = [rule for layer in rules.layers[1:] for rule in layer.rules]

    @cached_property
    def _after(self) -> Rules:
        """Loading takes a while, so it waits for a rule whose text leaves room for doubt."""
        try:
            return self._before.with_overlays(self._overlay)
        except InputError:
            return self._before

    def replaced(self, new: Rule) -> Iterator[Passage]:
        pattern = retracted_pattern(new)
        if pattern and pattern.signature in _SETTINGS:
            yield from self._settings(pattern.args[0], "retracted")
        elif pattern:
            yield from (Passage((old.source,), "retracted") for old in self._giving(new, pattern))
        elif new.head.signature == vocabulary.OVERRIDE:
            yield from self._settings(new.head.args[0], "overridden")

    def nearest(self, new: Rule) -> Iterator[Passage]:
        """Those on the same topic that share the rarest words with it."""
        words = _words(new)
        likeness = {
            old.source: sum(1 / self._uses[word] for word in sorted(words & _words(old)))
            for old in self._on_topic(new)
        }
        best = sorted(likeness, key=lambda source: -likeness[source])[:_MOST_NEAR]
        yield from (Passage((x,), "kept") for x in best if 2 * likeness[x] >= likeness[best[0]])

    def _on_topic(self, new: Rule) -> list[Rule]:
        head = new.head
        if head.signature in (*_SETTINGS, vocabulary.RANGE):
            return []
        if recalled := list(filter(None, map(recalled_pattern, required_atoms(new)))):
            return [old for pattern in recalled for old in self._giving(new, pattern)]
        if head.signature in (*_OFFERS, vocabulary.REFUSED):
            return [x for name, _ in _OFFERS for x in self._giving(new, Atom(name, head.args[:2]))]
        if head.signature in _EFFECTS:
            effects = (old for old in self._written if old.head.signature in _EFFECTS)
            return [old for old in effects if may_equal(head.args[0], old.head.args[0])]
        return [old for old in self._written if old.head.signature == head.signature]

    def _giving(self, new: Rule, pattern: Atom) -> list[Rule]:
        """The old rules that may derive what a new one speaks of."""
        fitting = [old for old in self._written if may_unify(pattern, old.head)]
        if len(fitting) < 2:
            return fitting
        return [old for old in fitting if may_overlap(self._after, new, pattern, old)]

    def _settings(self, pattern: Expression, fate: str) -> Iterator[Passage]:
        """The rules that give some parameters or starts their values. One rule may give many."""
        givers = [
            old
            for old in self._written
            if old.head.signature in _SETTINGS and may_equal(pattern, old.head.args[0])
        ]
        for name in self._meant(pattern):
            given = Atom("", (expression_of(name), expression_of(self._values[name])))
            for old in givers:
                if any(self._before.setup.instances(old, given)):
                    shown = old.head.args == given.args
                    values = () if shown else (f"{name} was {self._values[name]}",)
                    yield Passage((old.source,), fate, values)

    def _meant(self, pattern: Expression) -> list[Term]:
        """The old names that a pattern such as `square(Index + 4)` comes to."""
        if (name := ground_term(pattern)) is not None:
            return [name] if name in self._values else []
        after = _values(self._after)
        fitting = [name for name in self._values if may_equal(pattern, expression_of(name))]
        # An override that reads the state changes no value before play.
        return [name for name in fitting if after.get(name) != self._values[name]] or fitting

    @cached_property
    def _uses(self) -> Counter[str]:
        return Counter(word for rule in self._written for word in _words(rule))


def _values(rules: Rules) -> dict[Term, Term]:
    return {**rules.start, **rules.parameters}


def _words(rule: Rule) -> set[str]:
    atoms = [rule.head, *(atom for atom, _ in body_atoms(*rule.body))]
    return names(*atoms) | {atom.name for atom in atoms}


def _heading(old: Passage) -> tuple[object, ...]:
    [source] = old.sources
    return old.fate, source.location.file, source.comment or source


def _joined(run: Sequence[Passage]) -> Passage:
    sources = dict.fromkeys(source for old in run for source in old.sources)
    in_order = sorted(sources, key=lambda source: source.location.line or 0)
    return Passage(in_order, run[0].fate, [value for old in run for value in old.values])
