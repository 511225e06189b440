"""The few lines of a proof that a player reads: each rule's comment, with the values beneath."""

from __future__ import annotations

from collections.abc import Iterator

from ruleshift.asp.language.syntax import Source
from ruleshift.reasoner import phrases
from ruleshift.reasoner.explanation.causes import causes
from ruleshift.reasoner.explanation.proofs import Kind, Proof, cited
from ruleshift.reasoner.explanation.reasons import Reason, numbers, reason_for
from ruleshift.reasoner.explanation.wording import affirmed
from ruleshift.reasoner.phrases import WIDTH, listed

_CAUSES_SHOWN = 6
_RULES_SHOWN = 4
_VALUES_SHOWN = 6
_MOST_LINES = 40
_UNBROKEN_SPACE = "\0"


def summary(proof: Proof, verdict: str) -> Iterator[str]:
    """The verdict, then lines for each cause and for as many of the rules beneath as stay short."""
    distinct = list(dict.fromkeys(causes(proof)))
    shown = distinct[:_CAUSES_SHOWN]
    chosen = {node: reason_for(node) for node in shown}
    for node in shown:
        _choose_beneath(node, chosen, _RULES_SHOWN // len(shown) - 1)
    if proof.kind is Kind.GROUP:
        # Among several instances, each must say in full which it is.
        for node in shown:
            if node.kind is Kind.RULE and node.atom:
                chosen[node].label = affirmed(node.atom)
    teller = _Teller(chosen, verdict)
    lines, told = wrapped(verdict, 0), 0
    for node in shown:
        more = list(teller.lines(node, 1))
        if told and len(lines) + len(more) >= _MOST_LINES:
            break
        lines, told = lines + more, told + 1
    yield from lines
    if len(distinct) > told:
        yield f"  and {len(distinct) - told} more"


def _choose_beneath(top: Proof, chosen: dict[Proof, Reason], room: int) -> None:
    """Breadth first. Go on down to where a number or a failure comes from, or past a bare name."""
    waiting = list(chosen[top].rests_on)
    for _ in range(room):
        if not (waiting := [node for node in waiting if node not in chosen]):
            return
        node = min(waiting, key=lambda node: node.holds and not numbers(node))
        reason = chosen[node] = reason_for(node)
        if numbers(node) or not node.holds or not top.holds:
            waiting += reason.rests_on
        elif not reason.values:
            waiting += [each for each in reason.rests_on if each.atom and not each.atom.args]


class _Teller:
    """Says nothing twice."""

    def __init__(self, chosen: dict[Proof, Reason], verdict: str) -> None:
        self._chosen, self._verdict = chosen, verdict
        self._untold = dict(chosen)
        self._told: set[str] = set()
        self._heading, self._heading_depth = "", 0

    def lines(self, node: Proof, depth: int) -> Iterator[str]:
        if (reason := self._untold.pop(node, None)) is None or reason.node.source is None:
            return
        title = heading(reason.node.source)
        if title != self._heading or depth < self._heading_depth:
            self._heading, self._heading_depth = title, depth
            yield from wrapped(title, depth)
        yield from wrapped(self._particulars(reason), depth + 1)
        for beneath in reason.rests_on:
            yield from self.lines(beneath, depth + 1)

    def _particulars(self, reason: Reason) -> str:
        named = [each.claim for each in reason.rests_on if each.holds and each not in self._chosen]
        named = [each for each in named if f"{each} holds" not in reason.values]
        values = list(dict.fromkeys([*reason.values, *named]))
        news = [value for value in values if value not in self._told] or values
        self._told.update(values)
        whole = (v.replace(" ", _UNBROKEN_SPACE) if len(v) < WIDTH * 2 // 3 else v for v in news)
        text = listed(whole, _VALUES_SHOWN, "; ")
        if reason.node.kind is Kind.MISS and not reason.label:
            return f"but {text}" if text else ""
        label = "" if reason.label in self._verdict else reason.label
        return ": ".join(filter(None, [label, text]))


def heading(source: Source) -> str:
    """A rule's comment, or its text if it has none, and where it stands."""
    return f"{source.comment or ' '.join(source.text.split())} ({cited(source)})"


def wrapped(text: str, depth: int) -> list[str]:
    indent = "  " * depth
    return phrases.wrapped(text, indent, indent + "    ").replace(_UNBROKEN_SPACE, " ").splitlines()
