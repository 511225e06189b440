"""The tree that an explanation is made of, and its forms as text and as JSON."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from enum import Enum
from functools import cached_property
from typing import Any, NamedTuple

from ruleshift.asp.catalogue import shown_path
from ruleshift.asp.language.evaluation import Binding
from ruleshift.asp.language.syntax import Atom, Rule, Source
from ruleshift.asp.terms import Signature, Term, term_to_data

# JSON readers and terminals both give out on deep trees, so a deeper one is written in parts.
MAX_DEPTH = 40


class Kind(Enum):
    """What a node is. The comments say what its children are."""

    INPUT = "input"
    FACT = "fact"
    RULE = "rule"  # each condition of the rule
    ABSENT = "absent"  # the misses and retractions of a false atom
    MISS = "miss"  # the conditions that fail, and those that gave them their values
    RETRACTED = "retracted"  # the retraction, or the later override
    NEGATION = "negation"  # as for ABSENT, or else the atoms that are true
    COMPARISON = "comparison"
    AGGREGATE = "aggregate"  # the elements that contribute
    CONDITIONAL = "conditional"  # every case, or else those that fail
    CASE = "case"  # the conditions of one element or case
    GROUP = "group"  # the instances of a query, or the steps of a change


@dataclass(frozen=True, eq=False, repr=False)
class Proof:
    """A claim, whether it holds, and why. A sub-proof that is needed twice is one object.

    detail   the actual values, where the claim does not show them
    atom     what the claim is about, as the user would write it
    rule     the rule that derives the atom, or that misses, with the `binding` of its variables
    instead  for a false atom, the true one that has another value
    static   it is settled before play
    rank     for a miss, how far off it is; equally near misses rank alike
    """

    kind: Kind
    claim: str
    holds: bool
    expand: Callable[[], Iterable[Proof]] = tuple
    detail: str = ""
    atom: Atom | None = None
    rule: Rule | None = None
    binding: Binding = field(default_factory=dict)
    instead: Proof | None = None
    static: bool = False
    rank: tuple[int, ...] = ()

    def __repr__(self) -> str:
        return f"<Proof: {self.claim} {'holds' if self.holds else 'fails'}>"

    @cached_property
    def children(self) -> tuple[Proof, ...]:
        return tuple(self.expand())

    @property
    def source(self) -> Source | None:
        return self.rule.source if self.rule else None

    def is_about(self, *predicates: Signature) -> bool:
        return self.atom is not None and self.atom.signature in predicates

    def walk(self, stop: Callable[[Proof], bool] = lambda node: False) -> Iterator[Proof]:
        """This node and each that it leads to, once, breadth first and not past any `stop`."""
        seen, found = {self}, [self]
        for node in found:
            yield node
            linked = () if stop(node) else (*node.children, node.instead or node)
            new = [each for each in dict.fromkeys(linked) if each not in seen]
            seen.update(new)
            found += new

    def as_text(self) -> str:
        return "\n".join(line for visit in _visits(self) for line in _lines(visit))

    def as_json(self) -> list[dict[str, Any]]:
        """The tree, and then the parts that continue it below `MAX_DEPTH`."""
        parts: list[dict[str, Any]] = []
        siblings = [parts]
        numbers: dict[Proof, int] = {}
        for node, depth, mark in _visits(self):
            children: list[dict[str, Any]] = []
            entry = {"id": numbers.setdefault(node, len(numbers)), **_fields(node)}
            siblings[depth].append(
                {**entry, **({mark: True} if mark else {}), "children": children}
            )
            siblings[depth + 1 :] = [children]
        return parts


class _Visit(NamedTuple):
    node: Proof
    depth: int
    mark: str


def _visits(root: Proof) -> Iterator[_Visit]:
    """In reading order. The mark says why a node's children are not here."""
    seen, parts = {root}, [root]
    for part in parts:
        yield _Visit(part, 0, "")
        pending = [(child, 1) for child in reversed(part.children)]
        while pending:
            node, depth = pending.pop()
            if node in seen and node.children:
                yield _Visit(node, depth, "repeated")
            elif depth == MAX_DEPTH and node.children:
                parts.append(node)
                yield _Visit(node, depth, "continued")
            else:
                yield _Visit(node, depth, "")
                pending += [(child, depth + 1) for child in reversed(node.children)]
            seen.add(node)


def cited(source: Source) -> str:
    file, line = shown_path(source.location.file), source.location.line
    return file if line is None else f"{file}:{line}"


def _lines(visit: _Visit) -> Iterator[str]:
    node, indent = visit.node, "  " * visit.depth
    parts = [f"{indent}{'+' if node.holds else '-'} {node.claim}"]
    parts += [f"[{node.detail}]"] if node.detail else []
    if visit.mark:
        parts.append("(continued below)" if visit.mark == "continued" else "(shown elsewhere)")
    elif node.source:
        parts.append(f"({cited(node.source)})")
        parts += [f"% {node.source.comment}"] if node.source.comment else []
    yield "  ".join(parts)


def source_as_json(source: Source) -> dict[str, object]:
    where = source.location
    return {"file": where.file, "line": where.line, "rule": source.text, "comment": source.comment}


def _fields(node: Proof) -> dict[str, object]:
    fields: dict[str, object] = {"kind": node.kind.value, "claim": node.claim, "holds": node.holds}
    if node.detail:
        fields["detail"] = node.detail
    if node.source:
        fields |= source_as_json(node.source)
        fields["values"] = _named(node.binding.items())
    return fields


def _named(values: Iterable[tuple[str, Term]]) -> dict[str, object]:
    return {name: term_to_data(value) for name, value in values if not name.startswith("_")}
