"""The K-decided nodes of a tree, and why one of them is or is not."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

from ruleshift.planners.trees.tree import CHANCE, ROOT, Tree
from ruleshift.reasoner.epistemic.deciding import LEAF_SHAPE, Need, Shapes, foresight
from ruleshift.reasoner.epistemic.knowledge import Knowledge
from ruleshift.reasoner.phrases import listed

_MOST_LISTED = 8


@dataclass(frozen=True)
class Reason:
    """Why a node is decided or not. `undecided` has those of its children that are not."""

    players: Sequence[str]
    node: int
    needs: Sequence[Need]
    undecided: Sequence[int]
    committed: bool

    @property
    def decided(self) -> bool:
        return all(need.met for need in self.needs)

    @property
    def missing(self) -> list[str]:
        """Formulas that would decide the node. Where they are chains, nothing weaker would."""
        lacking = [need for need in self._weightiest() if not need.met]
        if len(self.players) == 2:
            longest = {need.owner: need for need in sorted(lacking, key=lambda n: n.length)}
            lacking = sorted(longest.values(), key=lambda need: need.player)
        return list(dict.fromkeys(need.formula(self.players) for need in lacking))

    def __str__(self) -> str:
        subject = f"Node {self.node}" if self.node else "The root"
        if not self.needs:
            return f"{subject} is decided: there is no choice to foresee from there on."
        if self.committed:
            return f"{subject} is decided: M^h has been announced, and M^h is the best reply."
        lines = [f"{subject} is {'decided' if self.decided else 'not decided'}."]
        for need in self._weightiest():
            whose = f"{self.players[need.owner]}'s" if len(self.players) == 2 else "the"
            lines.append(
                f"  To foresee {whose} choices from there on, "
                f"{self.players[need.player]} needs {need.described(self.players)}, "
                f"which {'holds' if need.met else 'does not follow'}."
            )
        if self.undecided:
            lines.append(f"  Its undecided children: {listed(self.undecided, _MOST_LISTED)}")
        if self.missing:
            lines.append(f"  It would be decided by {' & '.join(self.missing)}.")
        return "\n".join(lines)

    def _weightiest(self) -> Sequence[Need]:
        """Among more than two players, one level covers all the chains of a player."""
        if len(self.players) == 2:
            return self.needs
        ranked = sorted(self.needs, key=lambda need: (need.player, not need.met, need.length))
        return list({need.player: need for need in ranked}.values())

    def as_json(self) -> dict[str, object]:
        return {
            "node": self.node,
            "decided": self.decided,
            "needs": [
                {
                    "player": self.players[need.player],
                    "formula": need.formula(self.players),
                    "length": need.length,
                    "holds": need.met,
                }
                for need in self.needs
            ],
            "missing": self.missing,
        }


class Decided:
    """What `kb/epistemic/decide.lp` says of each node of a tree."""

    def __init__(self, tree: Tree, knowledge: Knowledge, explained: int = ROOT) -> None:
        self._tree, self._knowledge, self._explained = tree, knowledge, explained
        shapes, self._shape_of = _shapes(tree)
        self._foresight = foresight(knowledge, shapes, self._shape_of[explained])

    def foresees(self, seat: int, node: int) -> bool:
        return self._shape_of[node] in self._foresight.foreseen[seat]

    @cached_property
    def nodes(self) -> frozenset[int]:
        decided = self._foresight.decided
        return frozenset(at for at, shape in enumerate(self._shape_of) if shape in decided)

    @property
    def reason(self) -> Reason:
        children = dict.fromkeys(self._tree.nodes[self._explained].children)
        return Reason(
            self._tree.players,
            self._explained,
            self._foresight.needs,
            [child for child in children if child not in self.nodes],
            self._knowledge.committed,
        )


@lru_cache(maxsize=1)
def _shapes(tree: Tree) -> tuple[Shapes, list[int]]:
    shapes, shape_of = Shapes(), [LEAF_SHAPE] * len(tree.nodes)
    for at in tree.upwards:
        mover, children = tree.nodes[at][:2]
        if len(children) == 1:
            shape_of[at] = shape_of[children[0]]
        else:
            below = map(shape_of.__getitem__, children)
            shape_of[at] = shapes.of_choice("chance" if mover == CHANCE else mover, below)
    return shapes, shape_of
