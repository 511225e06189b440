"""Asks `kb/epistemic/decide.lp` which nodes each player foresees.

That depends on who moves where, and not on payoffs, so subtrees of one shape are sent once.
"""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from typing import cast

from ruleshift.reasoner.epistemic.answers import answers, numbers
from ruleshift.reasoner.epistemic.formulas import subscript
from ruleshift.reasoner.epistemic.knowledge import Knowledge

LEAF_SHAPE = 0

_LONGEST_WRITTEN = 12


class Shapes:
    """Numbers the shapes of subtrees, from the leaves up."""

    def __init__(self) -> None:
        self.forks: dict[tuple[int | str, int, int], int] = {}

    def of_choice(self, mover: int | str, children: Iterable[int]) -> int:
        """The shape of a choice by a seat or "chance" among two or more subtrees."""
        shape, *others = sorted(set(children))
        for other in others or [shape]:
            shape = self.forks.setdefault((mover, shape, other), len(self.forks) + 1)
        return shape


@dataclass(frozen=True)
class Need:
    """The longest chain of K's, from a player's own to an evaluation, that a node asks for."""

    player: int
    owner: int
    length: int
    met: bool

    def formula(self, players: Sequence[str]) -> str:
        """The chain or, if it is long or there are more players, the level that includes it."""
        if len(players) > 2 or self.length > _LONGEST_WRITTEN:
            return f"f({subscript(self.player, players)}, {self.length})"
        return f"{self._chain(self.length, players)} E_{subscript(self.owner, players)}"

    def described(self, players: Sequence[str]) -> str:
        if len(players) > 2 or self.length <= _LONGEST_WRITTEN:
            return self.formula(players)
        owner = subscript(self.owner, players)
        return f"{self._chain(4, players)} ... E_{owner} ({self.length:,} K's)"

    def _chain(self, length: int, players: Sequence[str]) -> str:
        seats = ((self.player + step) % 2 for step in range(length))
        return " ".join(f"K_{subscript(seat, players)}" for seat in seats)


@dataclass(frozen=True)
class Foresight:
    """The shapes that are decided, those that each player foresees, and what one of them needs."""

    decided: Collection[int]
    foreseen: Sequence[Collection[int]]
    needs: Sequence[Need]


def foresight(knowledge: Knowledge, shapes: Shapes, explained: int = LEAF_SHAPE) -> Foresight:
    facts = [*knowledge.facts(), *knowledge.levels.grasp, f"explained({explained})"]
    facts += [f"fork({shape},{who},{a},{b})" for (who, a, b), shape in shapes.forks.items()]
    (answer,) = answers("decide", facts)
    everything = range(len(shapes.forks) + 1)
    decided = set(everything if answer.rows(("all_decided", 0)) else numbers(answer, "decided"))
    rows = cast(Collection[tuple[int, int]], answer.rows(("foresees", 2)))
    foreseen = [
        decided | {shape for who, shape in rows if who == seat}
        for seat in range(len(knowledge.players))
    ]
    lacking = answer.rows(("lacks", 2))
    needs = cast(Collection[tuple[int, int, int]], answer.rows(("needs", 3)))
    return Foresight(
        decided, foreseen, [Need(*need, need[:2] not in lacking) for need in sorted(needs)]
    )
