"""Finds the game's own rules in a proof, beneath those of the frame."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ruleshift.asp.catalogue import FRAME
from ruleshift.asp.language import vocabulary
from ruleshift.reasoner.explanation.proofs import Kind, Proof


def causes(node: Proof) -> Iterator[Proof]:
    """The outermost nodes that cite the game's rules. For a false atom, the nearest misses."""
    if node.kind is Kind.ABSENT or (node.kind is Kind.NEGATION and node.holds):
        given = node.is_about(vocabulary.NEXT, vocabulary.PARAM, vocabulary.START)
        beneath = [node.instead] if node.instead and given else _nearest(node.children)
    elif is_frame(node):
        beneath = _decisive(node)
    elif node.source:
        yield node
        return
    else:
        beneath = node.children[:1] if node.is_about(vocabulary.OUTCOME) else node.children
    for child in beneath:
        yield from causes(child)


def is_frame(node: Proof) -> bool:
    return node.source is not None and node.source.location.file == str(FRAME)


def stoppage(absent: Proof) -> Proof | None:
    """For an illegal action, the end of the game or chance's move, if either bars everyone."""
    if not absent.is_about(vocabulary.LEGAL) or absent.holds:
        return None
    failed = (part for miss in absent.children for part in miss.children)
    return next(filter(_stops_play, failed), None)


def _stops_play(condition: Proof) -> bool:
    return not condition.holds and condition.is_about(vocabulary.TERMINAL, vocabulary.OUTCOME)


def _nearest(obstacles: Sequence[Proof]) -> Sequence[Proof]:
    # An open action is meant to pass by the frame's rule, whatever other rules list.
    opening = [
        miss
        for miss in obstacles
        if is_frame(miss) and all(part.is_about(vocabulary.OPEN) for part in miss.children)
    ]
    return opening or [each for each in obstacles if each.rank == obstacles[0].rank]


def _decisive(frame_rule: Proof) -> Sequence[Proof]:
    """The conditions of one of the frame's rules that are worth following."""
    conditions = [c for c in frame_rule.children if c.kind is not Kind.NEGATION or not c.holds]
    if frame_rule.holds and frame_rule.is_about(vocabulary.PARAM, vocabulary.START):
        return conditions[-1:]
    if frame_rule.is_about(vocabulary.LEGAL):
        return list(filter(_stops_play, conditions)) or conditions
    return conditions
