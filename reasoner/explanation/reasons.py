"""Sorts the conditions of a rule into what a player needs to hear and what goes without saying.

A rule that only gives a name to a part of the state is replaced by the values that it reads.
What is settled before play is left out, except for the numbers that it supplies.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from pathlib import Path

from ruleshift.asp.language import vocabulary
from ruleshift.asp.language.evaluation import substitute
from ruleshift.asp.language.syntax import Operation, Source, variables, walk
from ruleshift.reasoner.explanation.causes import causes, is_frame
from ruleshift.reasoner.explanation.proofs import Kind, Proof, cited
from ruleshift.reasoner.explanation.scene import simplified
from ruleshift.reasoner.explanation.wording import affirmed, denied
from ruleshift.reasoner.phrases import listed

# How many rules deep to look for the values behind a name.
_REACH = 4
_MOST_OPERATIONS = 2
_LONGEST_TEST = 32
_ELEMENTS_SHOWN = 4


@dataclass
class Reason:
    """A rule that applies or fails, with its `values` in words and the rules it `rests_on`."""

    node: Proof
    label: str = ""
    values: list[str] = field(default_factory=list)
    rests_on: list[Proof] = field(default_factory=list)

    def read_rule(self, node: Proof, reach: int) -> None:
        """What a rule does not find matters only if it objects to that, or finds nothing else."""
        refusal = node.holds and node.is_about(vocabulary.REFUSED)
        conditions = node.children[1:] if node.is_about(vocabulary.RETRACT) else node.children
        absences = [each for each in conditions if each.kind is Kind.NEGATION and each.holds]
        told = len(self.values) + len(self.rests_on)
        for each in conditions:
            if each not in absences and not (refusal and each.is_about(vocabulary.OPTION)):
                self._read(each, reach)
        if refusal or len(self.values) + len(self.rests_on) == told:
            for absence in absences:
                self._read_false(absence, reach)
        self.values += _sums(node)

    def _read(self, node: Proof, reach: int) -> None:
        match node.kind:
            case Kind.INPUT if node.atom:
                self.values.append(affirmed(node.atom))
            case Kind.RULE | Kind.FACT:
                self._read_true(node, reach)
            case Kind.NEGATION if not node.holds:
                for blocker in node.children[:_ELEMENTS_SHOWN]:
                    self._read_blocker(blocker, reach)
            case Kind.ABSENT | Kind.NEGATION:
                self._read_false(node, reach)
            case Kind.COMPARISON if not node.holds:
                self.values.append(f"{node.claim} fails ({node.detail})")
            case Kind.COMPARISON if _is_telling(node):
                self.values.append(f"{node.claim} ({node.detail})")
            case Kind.AGGREGATE:
                self.values.append(_tally(node))
            case Kind.CONDITIONAL:
                for case in node.children:
                    self._read(case.children[-1], reach)

    def _read_true(self, node: Proof, reach: int) -> None:
        if node.is_about(vocabulary.PARAM) and node.atom:
            self.values.append(f"{affirmed(node.atom)}{self._origin(node)}")
        elif is_frame(node):
            self.rests_on += causes(node)
        elif reach and node.children and self._absorbs(node, reach):
            self.read_rule(node, reach - 1)
        elif not node.static or _sums(node) or self.node.static:
            self.rests_on.append(node)
        elif reach:
            for child in node.children:
                if child.kind is Kind.RULE and numbers(child) & numbers(node):
                    self._read_true(child, reach - 1)

    def _read_false(self, node: Proof, reach: int) -> None:
        if node.atom and node.instead and node.is_about(vocabulary.PARAM):
            self.values.append(f"{denied(node.atom, node.instead)}{self._origin(node.instead)}")
            return
        nearest = list(causes(node))
        if nearest and reach and all(self._absorbs(each, reach) for each in nearest):
            for each in nearest:
                self.read_rule(each, reach - 1)
        elif node.atom:
            self.values.append(denied(node.atom, node.instead))
            self.rests_on += [node.instead] if node.instead and node.instead.rule else nearest[:1]

    def _read_blocker(self, blocker: Proof, reach: int) -> None:
        if blocker.kind is not Kind.INPUT and not _is_view(blocker, reach):
            self.values.append(f"{blocker.claim} holds")
        self._read(blocker, reach)

    def _absorbs(self, node: Proof, reach: int) -> bool:
        """Whether a rule's values belong with this one's: it is a view, or has the same comment."""
        ours, theirs = (each.source.comment if each.source else "" for each in (self.node, node))
        plain = node.kind is not Kind.RETRACTED and not _gives_another(node)
        return plain and (ours == theirs != "" or _is_view(node, reach))

    def _origin(self, parameter: Proof) -> str:
        """Where a parameter's value is given, in as few words as will do beside this rule."""
        origin = next(causes(parameter)).source
        return f" ({_cited_beside(origin, self.node.source)})" if origin else ""


def reason_for(node: Proof) -> Reason:
    """The reason that one of `causes`, or of `rests_on`, gives."""
    if node.kind is Kind.RETRACTED:
        reason = Reason(node.children[0], node.claim)
    elif node.kind is Kind.MISS:
        reason = Reason(node, f"but it gives {node.atom}" if _gives_another(node) else "")
    elif node.atom and node.is_about(vocabulary.REFUSED):
        reason = Reason(node, f"refused for {node.atom.args[2]}")
    else:
        reason = Reason(_relayed(node) or node, affirmed(node.atom) if node.atom else "")
        reason.values += [] if reason.node is node else [reason.node.claim]
    reason.read_rule(reason.node, _REACH)
    return reason


def numbers(node: Proof) -> set[int]:
    return {abs(arg) for arg in node.atom.args if isinstance(arg, int)} if node.atom else set()


def _relayed(node: Proof) -> Proof | None:
    """The premise of an `add` that only books it, taking over both its amount and its reason."""
    match [child for child in node.children if child.kind is not Kind.NEGATION]:
        case [premise] if node.is_about(vocabulary.ADD) and premise.kind is Kind.RULE:
            assert node.rule
            books = variables(node.rule.head.args[2]) and numbers(node) & numbers(premise)
            return premise if books and not is_frame(premise) else None
    return None


def _gives_another(node: Proof) -> bool:
    return node.kind is Kind.MISS and all(child.holds for child in node.children)


def _is_view(node: Proof, reach: int) -> bool:
    """Whether the rule does no more than give a name to some values of the state."""
    if node.is_about(vocabulary.HOLDS) or node.kind is Kind.COMPARISON:
        return True
    if node.kind not in (Kind.RULE, Kind.MISS, Kind.ABSENT) or not reach or _sums(node):
        return False
    if _gives_another(node):
        return False
    parts = [each for each in node.children if not each.static or each.is_about(vocabulary.PARAM)]
    return bool(parts) and not node.static and all(_is_view(part, reach - 1) for part in parts)


def _tally(aggregate: Proof) -> str:
    total, *verdict = aggregate.detail.partition(", which ")
    elements = listed((each.claim for each in aggregate.children), _ELEMENTS_SHOWN)
    return "".join([total, f" ({elements})" if elements else "", *verdict])


def _is_telling(test: Proof) -> bool:
    """A short test of size is. One of identity or against zero is plain from the values."""
    sized = "<" in test.claim or ">" in test.claim
    return sized and not test.claim.endswith(" 0") and len(test.claim) <= _LONGEST_TEST


def _sums(node: Proof) -> list[str]:
    """The simple arithmetic in the head of a rule that applies, with its values."""
    heads = node.rule.head.args if node.rule and node.kind is Kind.RULE else ()
    return [
        f"{substitute(arg, node.binding)} = {result}"
        for arg in heads
        if isinstance(arg, Operation)
        and len(arg.args) == 2
        and sum(isinstance(part, Operation) for part in walk(arg)) <= _MOST_OPERATIONS
        and isinstance(result := simplified(arg, node.binding), int)
    ]


def _cited_beside(source: Source, neighbour: Source | None) -> str:
    file, line = Path(source.location.file), source.location.line
    beside = Path(neighbour.location.file) if neighbour else None
    if beside is None or line is None or beside.parent != file.parent:
        return cited(source)
    return f"line {line}" if beside == file else f"{file.name}:{line}"
