"""The top of a tree, as much as can be shown, with each search's path through it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction

from ruleshift.planners.trees.payoffs import number_text, payoffs_text
from ruleshift.planners.trees.table import Outcome
from ruleshift.planners.trees.tree import CHANCE, ROOT, Tree, action_of, printable

_LONGEST_LABEL = 40


@dataclass
class Twig:
    """A node as it is shown.

    paths   the places of the outcomes whose expected play comes this way
    hidden  how many of its children are left out
    """

    node: int
    action: str
    paths: Sequence[int]
    depth: int = 0
    hidden: int = 0
    twigs: list[Twig] = field(default_factory=list)

    def walk(self) -> Iterator[Twig]:
        yield self
        for twig in self.twigs:
            yield from twig.walk()


def outline(tree: Tree, outcomes: Sequence[Outcome], most: int, deepest: int) -> Twig:
    """Whole rows while they come to at most so many nodes, and from there on only the paths."""
    root = Twig(ROOT, "", range(len(outcomes)))
    row, count, whole_rows = [root], 1, True
    while row:
        width = sum(len(tree.nodes[twig.node].children) for twig in row)
        whole_rows = whole_rows and count + width <= most
        for twig in row:
            twig.hidden = len(tree.nodes[twig.node].children)
            if twig.depth < deepest and (whole_rows or twig.paths):
                shown = [each for each in _twigs(tree, outcomes, twig) if whole_rows or each.paths]
                if whole_rows or count + len(shown) <= most + deepest:
                    twig.twigs, twig.hidden = shown, twig.hidden - len(shown)
                    count += len(shown)
        row = [child for twig in row for child in twig.twigs]
    return root


def label(tree: Tree, at: int) -> str:
    """A leaf's payoffs or the mover, and any name."""
    node = tree.nodes[at]
    if not node.children:
        text = payoffs_text(tree.written(node.utilities))
    else:
        text = "chance" if node.mover == CHANCE else shortened(tree.players[node.mover])
    return f'{text} "{shortened(printable(node.name))}"' if node.name else text


def shortened(text: str) -> str:
    return text if len(text) <= _LONGEST_LABEL else text[: _LONGEST_LABEL - 3] + "..."


def _twigs(tree: Tree, outcomes: Sequence[Outcome], parent: Twig) -> Iterator[Twig]:
    node = tree.nodes[parent.node]
    total = sum(node.weights)
    taken = {
        path: node.children.index(outcomes[path].play.moves[parent.node])
        for path in parent.paths
        if node.mover >= 0
    }
    for place, child in enumerate(node.children):
        action = shortened(action_of(node, place))
        if total:
            action += f" [{number_text(Fraction(node.weights[place], total))}]"
            paths = parent.paths if node.weights[place] else []
        else:
            paths = [path for path in parent.paths if taken[path] == place]
        yield Twig(child, action, paths, parent.depth + 1)
