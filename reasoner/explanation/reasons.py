"""Sorts the nodes of a proof into what a player needs to hear and what goes without saying.

A reason is one of the game's own rules, with the values that made it apply or fail. The frame is
passed over, and a rule that only names a part of the state gives way to the values that it reads.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field

from ruleshift.asp.catalogue import FRAME
from ruleshift.asp.language import vocabulary
from ruleshift.asp.language.evaluation import substitute
from ruleshift.asp.language.syntax import Operation, Source
from ruleshift.reasoner.explanation.proofs import Kind, Proof, cited
from ruleshift.reasoner.explanation.scene import simplified
from ruleshift.reasoner.explanation.wording import affirmed, denied, listed

# How many rules deep to look for the values behind a name.
_REACH = 4
_LONGEST_SUM = 24
_ELEMENTS_SHOWN = 4


@dataclass
class Reason:
    """A rule that applies or fails, with its `values` in words and the rules it `rests_on`."""

    node: Proof
    label: str
    values: list[str] = field(default_factory=list)
    rests_on: list[Proof] = field(default_factory=list)


def causes(node: Proof) -> Iterator[Proof]:
    """The outermost nodes that cite the game's own rules, or that have no more to cite."""
    if node.kind is Kind.ABSENT or (node.kind is Kind.NEGATION and node.holds):
        yield from _obstacles(node)
    elif _is_frame(node):
        for child in filter(_matters_in_frame, node.children):
            yield from causes(child)
    elif node.source:
        yield node
    elif node.kind is not Kind.INPUT:
        for child in node.children:
            yield from causes(child)


def _obstacles(absent: Proof) -> Iterator[Proof]:
    """The rules that come nearest, and are equally near."""
    if absent.instead and _is_frame(absent.instead):
        yield from causes(absent.instead)
        return
    for child in absent.children:
        if child.kind is Kind.RETRACTED or child.rank == absent.children[0].rank:
            yield from causes(child)


def _is_frame(node: Proof) -> bool:
    return node.source is not None and node.source.location.file == str(FRAME)


def _matters_in_frame(child: Proof) -> bool:
    if child.kind is Kind.NEGATION:
        return not child.holds
    return not _is_about(child, vocabulary.OPEN) or child.holds


def _is_about(node: Proof, *predicates: tuple[str, int]) -> bool:
    return node.atom is not None and node.atom.signature in predicates


def reason_for(node: Proof) -> Reason:
    """The reason that a node of `causes`, or of `rests_on`, gives."""
    label = affirmed(node.atom) if node.holds and node.atom else ""
    if _is_about(node, vocabulary.REFUSED) and node.holds and node.atom:
        label = f"refused for {node.atom.args[2]}"
    if node.kind is Kind.RETRACTED:
        label, node = node.claim, node.children[0]
    elif node.kind is Kind.MISS and all(child.holds for child in node.children) and node.atom:
        label = f"it gives {node.atom}"
    elif relayed := _relayed(node):
        label, node = f"{label}, as {relayed.claim}", relayed
    reason = Reason(node, label)
    _read_rule(reason, node, _REACH)
    return reason


def _relayed(node: Proof) -> Proof | None:
    """The premise of an `add` that only books the amount which that premise worked out."""
    premises = [child for child in node.children if child.kind is not Kind.NEGATION]
    if not (_is_about(node, vocabulary.ADD) and node.atom and len(premises) == 1):
        return None
    amount, premise = node.atom.args[1], premises[0]
    if premise.kind is not Kind.RULE or _is_frame(premise) or not isinstance(amount, int):
        return None
    return premise if premise.atom and {amount, -amount} & set(premise.atom.args) else None


def _read_rule(reason: Reason, node: Proof, reach: int) -> None:
    refusal = node.holds and _is_about(node, vocabulary.REFUSED)
    implied = [vocabulary.OPTION] if refusal else []
    if node.kind is Kind.RULE and node.claim.startswith("retract("):
        conditions = node.children[1:]
    else:
        conditions = tuple(c for c in node.children if not _is_about(c, *implied))
    absences = [c for c in conditions if c.kind is Kind.NEGATION and c.holds]
    before = len(reason.values) + len(reason.rests_on)
    for condition in conditions:
        if condition not in absences:
            _read(reason, condition, reach)
    if refusal or len(reason.values) + len(reason.rests_on) == before:
        for absence in absences:
            _read_false(reason, absence, reach)
    reason.values += _sums(node)


def _read(reason: Reason, node: Proof, reach: int) -> None:
    match node.kind:
        case Kind.INPUT if node.atom:
            reason.values.append(affirmed(node.atom))
        case Kind.RULE | Kind.FACT:
            _read_true(reason, node, reach)
        case Kind.ABSENT:
            _read_false(reason, node, reach)
        case Kind.NEGATION if node.holds:
            _read_false(reason, node, reach)
        case Kind.NEGATION:
            _read_blockers(reason, node, reach)
        case Kind.COMPARISON if not node.holds:
            reason.values.append(f"{node.claim} fails ({node.detail})")
        case Kind.COMPARISON if "<" in node.claim or ">" in node.claim:
            reason.values += [f"{node.claim} ({node.detail})"] if _is_short(node.detail) else []
        case Kind.AGGREGATE:
            elements = listed(
                (f"({c.claim})" if ", " in c.claim else c.claim for c in node.children),
                _ELEMENTS_SHOWN,
            )
            reason.values.append(f"{node.detail}, over {elements}" if elements else node.detail)
        case Kind.CONDITIONAL:
            for case in node.children:
                _read(reason, case.children[-1], reach)


def _read_true(reason: Reason, node: Proof, reach: int) -> None:
    if _is_about(node, vocabulary.PARAM):
        reason.values += _parameter(node, reason.node.source)
    elif _is_frame(node):
        reason.rests_on += causes(node)
    elif reach and (_is_view(node, reach) or _same_comment(node, reason.node)):
        _read_rule(reason, node, reach - 1)
    elif not node.static or _sums(node) or reason.node.static:
        reason.rests_on.append(node)
    elif reach:
        for child in node.children:
            if child.kind is Kind.RULE and _numbers(child) & _numbers(node):
                _read_true(reason, child, reach - 1)


def _read_false(reason: Reason, node: Proof, reach: int) -> None:
    nearest = list(_obstacles(node))
    if nearest and reach and all(_is_view(each, reach) for each in nearest):
        for each in nearest:
            _read_rule(reason, each, reach - 1)
    elif node.atom:
        reason.values.append(denied(node.atom, node.instead))
        reason.rests_on += nearest[:1]


def _read_blockers(reason: Reason, negation: Proof, reach: int) -> None:
    for blocker in negation.children[:_ELEMENTS_SHOWN]:
        if blocker.atom and blocker.kind is not Kind.INPUT and not _is_view(blocker, reach):
            reason.values.append(f"{blocker.claim} holds")
        _read(reason, blocker, reach)


def _is_view(node: Proof, reach: int) -> bool:
    """Whether the rule does no more than give a name to some values of the state."""
    if node.kind is Kind.INPUT or _is_about(node, vocabulary.HOLDS):
        return _is_about(node, vocabulary.HOLDS)
    if node.kind is Kind.COMPARISON:
        return True
    if node.kind not in (Kind.RULE, Kind.MISS, Kind.ABSENT) or not reach or _sums(node):
        return False
    parts = [c for c in node.children if not c.static or _is_about(c, vocabulary.PARAM)]
    return bool(parts) and not node.static and all(_is_view(part, reach - 1) for part in parts)


def _same_comment(one: Proof, other: Proof) -> bool:
    comments = {node.source.comment if node.source else "" for node in (one, other)}
    return len(comments) == 1 and comments != {""}


def _parameter(node: Proof, beside: Source | None) -> Iterator[str]:
    *_, origin = causes(node)
    if node.atom and origin.source:
        where = origin.source.location
        here = beside is not None and beside.location.file == where.file and where.line
        yield f"{affirmed(node.atom)} ({f'line {where.line}' if here else cited(origin.source)})"


def _numbers(node: Proof) -> set[object]:
    return {arg for arg in node.atom.args if isinstance(arg, int)} if node.atom else set()


def _sums(node: Proof) -> list[str]:
    """The arithmetic in the head of a rule that applies, with its values."""
    if node.rule is None or node.kind is not Kind.RULE:
        return []
    sums = (
        f"{substitute(arg, node.binding)} = {simplified(arg, node.binding)}"
        for arg in node.rule.head.args
        if isinstance(arg, Operation) and len(arg.args) == 2 and ".." not in str(arg)
    )
    return [each for each in sums if _is_short(each)]


def _is_short(calculation: str) -> bool:
    return len(calculation) <= _LONGEST_SUM
