"""Expectations about what the reasoner says: explanations and diagnoses."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Annotated

from pydantic import Field, RootModel

from ruleshift.asp.problems import InputError, Problem
from ruleshift.documents.fields import (
    AtomPattern,
    Count,
    Ground,
    Many,
    OneOrMore,
    Section,
    Words,
    Written,
    blaming,
)
from ruleshift.reasoner.diagnosis.discrepancies import NoveltyClass
from ruleshift.reasoner.explanation.explain import explain
from ruleshift.runner.expectations.atoms import check_can_hold
from ruleshift.runner.scene import Failure, Scene, listing


class Explanation(Section):
    query: AtomPattern
    holds: Written[bool]
    mentions: Many[Words] = Field([])
    cites: Many[Words] = Field([])

    def failures(self, scene: Scene) -> Iterator[Failure]:
        if not scene.is_fluent(self.query.value):
            check_can_hold(scene, self.query)
        elif not scene.moment.moves:
            cause = f"`{self.query.value}` is a fluent, and changes only while a move is being made"
            raise InputError(Problem(cause, self.query.location, "Put it under `last_move:`."))
        with blaming(self.query.location):
            found = explain(scene.position, str(self.query.value), scene.moment.moves)
        subject, tree = f"the explanation of {self.query.value}", found.tree_text()
        yield from unless_equal(self.holds, found.holds, f"{subject}: holds", tree)
        yield from unless_mentioned(self.mentions, f"{found}\n{tree}", subject)
        cited = list(dict.fromkeys(_citations(found.as_json())))
        for place in self.cites:
            if not any(re.search(rf"(^|/){re.escape(place.value)}(:|$)", each) for each in cited):
                yield Failure(place.location, subject, f"cites {place.value}", listing(cited), tree)


class Explanations(RootModel[Many[Explanation]]):
    def failures(self, scene: Scene) -> Iterator[Failure]:
        for explanation in self.root:
            yield from explanation.failures(scene)


class Diagnosis(Section):
    """What the case's logs show, up to its line."""

    novel: Written[bool] | None = None
    first_violation_line: Written[Many[Ground]] | None = None
    classes: Written[Annotated[list[NoveltyClass], OneOrMore]] | None = Field(None, alias="class")
    rules: Many[Words] = Field([])
    mentions: Many[Words] = Field([])
    unexplained: Count | None = None

    def failures(self, scene: Scene) -> Iterator[Failure]:
        from ruleshift.reasoner.diagnosis.diagnose import diagnose

        if not scene.logs:
            raise InputError(Problem("a diagnosis needs a log", remedy="Name one with `log:`."))
        found = diagnose(scene.game, list(scene.logs))
        report = str(found)
        yield from unless_equal(self.novel, found.novel, "novel", report)
        yield from unless_equal(self.unexplained, found.unexplained, "unexplained", report)
        if stated := self.first_violation_line:
            expected = listing(line.value for line in stated.value).replace("null", "none")
            actual = listing(line or "none" for line in found.first_violation_lines)
            if expected != actual:
                yield Failure(stated.location, "first_violation_line", expected, actual, report)
        classes = sorted({str(novelty.novelty_class) for novelty in found.novelties})
        if self.classes and set(self.classes.value) != set(classes):
            expected = listing(self.classes.value)
            yield Failure(self.classes.location, "class", expected, listing(classes), report)
        learned = " ".join(rule for novelty in found.novelties for rule in novelty.rules)
        for rule in self.rules:
            if not _has_words(learned, rule.value):
                yield Failure(rule.location, "the rules", rule.value, learned or "none", report)
        yield from unless_mentioned(self.mentions, report, "the diagnosis")


def unless_mentioned(phrases: Sequence[Words], text: str, subject: str) -> Iterator[Failure]:
    for phrase in phrases:
        if not _has_words(text, phrase.value):
            yield Failure(phrase.location, subject, f"mentions {phrase.value}", "does not", text)


def _has_words(text: str, phrase: str) -> bool:
    """Whole words in order, whatever their case and spacing.

    >>> _has_words("fine(Ann,200)", "fine(ann, 200"), _has_words("fine(Ann,200)", "20")
    (True, False)
    >>> _has_words("wins 2.5 games", "wins 2")
    False
    """
    return _spaced(phrase) in _spaced(text)


def _spaced(text: str) -> str:
    return " {} ".format(" ".join(re.findall(r"\d+\.\d+|\w+|\S", text.casefold())))


def unless_equal(
    stated: Written[object] | None, actual: object, subject: str, proof: str
) -> Iterator[Failure]:
    if stated and stated.value != actual:
        expected = str(stated.value).lower()
        yield Failure(stated.location, subject, expected, str(actual).lower(), proof)


def _citations(node: object) -> Iterator[str]:
    """Each `file:line` in the JSON of a proof."""
    if isinstance(node, dict):
        if node.get("file"):
            yield f"{Path(node['file']).as_posix()}:{node['line']}"
        node = list(node.values())
    if isinstance(node, list):
        for child in node:
            yield from _citations(child)
