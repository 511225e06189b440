"""The few lines of a proof that a player reads: each rule's comment, with the values beneath."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from textwrap import wrap

from ruleshift.reasoner.explanation.proofs import Proof, cited
from ruleshift.reasoner.explanation.reasons import Reason, reason_for
from ruleshift.reasoner.explanation.wording import listed

_CAUSES_SHOWN = 6
_RULES_SHOWN = 4
_VALUES_SHOWN = 6
_WIDTH = 100


def summary(causes: Iterable[Proof]) -> Iterator[str]:
    """Lines for each cause, and for as many of the rules beneath as stay short."""
    distinct = list(dict.fromkeys(causes))
    shown = distinct[:_CAUSES_SHOWN]
    chosen = {node: reason_for(node) for node in shown}
    for node in shown:
        _choose_beneath(node, chosen, _RULES_SHOWN // len(shown) - 1)
    told: set[str] = set()
    for node in shown:
        yield from _lines(node, chosen, told, 1)
    if len(distinct) > len(shown):
        yield f"  and {len(distinct) - len(shown)} more"


def _choose_beneath(top: Proof, chosen: dict[Proof, Reason], room: int) -> None:
    """Breadth first, but a rule that supplies one of its reader's numbers comes before the rest."""
    waiting = [(top, node) for node in chosen[top].rests_on]
    for _ in range(room):
        if not (waiting := [pair for pair in waiting if pair[1] not in chosen]):
            return
        _, node = min(waiting, key=lambda pair: not _supplies(chosen[pair[0]].node, pair[1]))
        chosen[node] = reason_for(node)
        waiting += [(node, beneath) for beneath in chosen[node].rests_on]


def _supplies(reader: Proof, premise: Proof) -> bool:
    return premise.atom is not None and any(isinstance(arg, int) for arg in premise.atom.args)


def _lines(node: Proof, chosen: dict[Proof, Reason], told: set[str], depth: int) -> Iterator[str]:
    if (reason := chosen.pop(node, None)) is None or reason.node.source is None:
        return
    source = reason.node.source
    heading = f"{source.comment or ' '.join(source.text.split())} ({cited(source)})"
    unshown = [each.claim for each in reason.rests_on if each not in chosen and each.holds]
    values = list(dict.fromkeys([*reason.values, *unshown]))
    news = listed([value for value in values if value not in told] or values, _VALUES_SHOWN, "; ")
    if heading not in told:
        yield from _wrapped(heading, depth)
    told.update([heading, *values])
    yield from _wrapped(": ".join(filter(None, [reason.label, news])), depth + 1)
    for beneath in reason.rests_on:
        yield from _lines(beneath, chosen, told, depth + 1)


def _wrapped(text: str, depth: int) -> list[str]:
    indent = "  " * depth
    return wrap(
        text,
        _WIDTH,
        initial_indent=indent,
        subsequent_indent=indent + "    ",
        break_long_words=False,
        break_on_hyphens=False,
    )
