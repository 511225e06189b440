"""Writes a GDL game as a rule file for people to read and change."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from math import prod
from textwrap import wrap

from ruleshift.asp.files import read_text
from ruleshift.asp.gdl.description import BRIDGE, Description
from ruleshift.asp.gdl.translating import FLUENT
from ruleshift.asp.language.printing import rule_text
from ruleshift.asp.language.syntax import Rule
from ruleshift.asp.terms import Term

_WIDTH = 100
_INDENT = "    "
# Well within the limit on the rules that one rule's pools may make.
_MOST_POOLED = 1000


def rule_file(game: Description) -> str:
    """The rules in their own order, with their comments; then the fluents; then `kb/gdl.lp`."""
    fluents = (line for each in game.families for line in _declarations(each.name, each.values))
    paragraphs = [
        _comment(f"{game.name}, translated from GDL."),
        *_paragraphs(game.translated),
        "\n".join(["% Whatever can be true in a state. Add any that a new rule needs.", *fluents]),
        read_text(BRIDGE),
    ]
    return "\n\n".join(paragraphs)


def _paragraphs(rules: Sequence[Rule]) -> Iterator[str]:
    """A new predicate or a new comment starts one. Facts share their lines."""
    lines: list[str] = []
    for before, rule in zip([None, *rules], rules, strict=False):
        comment = rule.source.comment
        remark = comment and not (before and before.source.comment == comment)
        if before and (remark or before.head.signature != rule.head.signature):
            yield "\n".join(lines)
            lines = []
        text = rule_text(rule.head, rule.body)
        facts = lines and before and not before.body and not rule.body
        if facts and len(lines[-1]) + len(text) < _WIDTH:
            lines[-1] += f" {text}"
        else:
            lines += [_comment(comment), text] if remark else [text]
    yield "\n".join(lines)


def _comment(text: str) -> str:
    return "\n".join(f"% {line}" for line in wrap(text, _WIDTH - 2))


def _declarations(name: int | str, values: Sequence[Sequence[Term]]) -> Iterator[str]:
    pools = list(map(_alternatives, values))
    if prod(map(len, pools)) > _MOST_POOLED:
        at = max(range(len(pools)), key=lambda index: len(pools[index]))
        half = len(values[at]) // 2
        for part in (values[at][:half], values[at][half:]):
            yield from _declarations(name, [*values[:at], part, *values[at + 1 :]])
        return
    args = ", ".join(pool[0] if len(pool) == 1 else f"({'; '.join(pool)})" for pool in pools)
    text = f"{FLUENT[0]}({name}({args}))." if pools else f"{FLUENT[0]}({name})."
    yield from wrap(text, _WIDTH, subsequent_indent=_INDENT, break_long_words=False)


def _alternatives(values: Sequence[Term]) -> list[str]:
    """Sorted values, with each run of numbers as an interval."""
    runs: list[list[Term]] = []
    for value in values:
        if runs and isinstance(value, int) and runs[-1][-1] == value - 1:
            runs[-1].append(value)
        else:
            runs.append([value])
    return [f"{run[0]}..{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs]
