"""A proof as a tree of folds, cut to a size that a page can hold."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field

from ruleshift.asp.language.syntax import Source
from ruleshift.reasoner.explanation.causes import causes, is_frame
from ruleshift.reasoner.explanation.proofs import MAX_DEPTH, Kind, Proof

MOST_NODES = 300


@dataclass(eq=False)
class Fold:
    """`elided` says why the children are not all here."""

    proof: Proof
    parent: Fold | None = None
    depth: int = 0
    children: list[Fold] = field(default_factory=list)
    open: bool = False
    tag: str = ""
    elided: str = ""

    @property
    def of_frame(self) -> bool:
        return is_frame(self.proof)

    def reveal(self) -> None:
        """Opens this fold, and every one that hides it."""
        self.open = True
        if self.parent:
            self.parent.reveal()


def without_frame(proof: Proof) -> Proof:
    """The same claim, resting straight on the game's own rules if any is behind it."""
    own = tuple(dict.fromkeys(causes(proof)))
    if own in ((), (proof,)):
        return proof
    return Proof(Kind.GROUP, proof.claim, proof.holds, lambda: own)


def folded(proof: Proof, tags: Mapping[Source, str]) -> Fold:
    """Open for two levels, and as far as the first use of each rule that has a tag."""
    folds, seen = [Fold(proof)], set[Proof]()
    for fold in folds:
        node, room = fold.proof, MOST_NODES - len(folds)
        fold.open, fold.tag = fold.depth < 2, tags.get(node.source, "") if node.source else ""
        if node in seen:
            fold.elided = "shown elsewhere" if node.children else ""
            continue
        seen.add(node)
        kept = node.children[:room] if fold.depth < MAX_DEPTH else ()
        fold.children = [Fold(each, fold, fold.depth + 1) for each in kept]
        fold.elided = "cut short" if len(kept) < len(node.children) else ""
        folds += fold.children
    for first in {fold.proof.source: fold for fold in reversed(folds) if fold.tag}.values():
        first.reveal()
    return folds[0]
