"""Whether it pays to announce. Either scheme decides every node, so both come to the same play."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

from ruleshift.planners.trees.payoffs import number_text
from ruleshift.planners.trees.searches import Search
from ruleshift.planners.trees.table import KNOWING, Outcome, Table
from ruleshift.reasoner.epistemic.knowledge import SCHEMES


@dataclass(frozen=True)
class Counsel:
    """A knowledge-oriented player's outcome in silence, and after announcing if they can.

    obstacles  for each scheme, why the player cannot use it, or None
    verdict    helps, hurts, changes nothing or impossible: by the realised payoff, and then by
               the guaranteed one
    """

    seat: int
    obstacles: Mapping[str, str | None]
    verdict: str
    before: Outcome
    after: Outcome | None

    def __str__(self) -> str:
        if self.after is None:
            return f"No scheme of communication is open: {next(iter(self.obstacles.values()))}."
        schemes = " or ".join(f"the {each}" for each, why in self.obstacles.items() if not why)
        realised, guaranteed = (
            " to ".join(map(number_text, pair))
            for pair in (
                (self.before.realised[self.seat], self.after.realised[self.seat]),
                (self.before.guaranteed, self.after.guaranteed),
            )
        )
        if self.verdict == "changes nothing":
            return f"Announcing {schemes} would decide every node, and change neither payoff."
        return (
            f"Announcing {schemes} {self.verdict}: the realised payoff goes from {realised}, "
            f"and the guaranteed one from {guaranteed}."
        )

    def as_json(self) -> dict[str, object]:
        return {
            "verdict": self.verdict,
            "schemes": [scheme for scheme, why in self.obstacles.items() if not why],
            "before": self.before.as_json(),
            "after": self.after.as_json() if self.after else None,
        }


def counsel(table: Table, against: Search) -> Counsel:
    """`against` is the opponent's search in silence. Once told, they play by what they know."""
    seat, knowledge = table.seat, table.knowledge
    obstacles = {scheme: knowledge.obstacle(scheme, seat) for scheme in SCHEMES}
    before = table.outcome(KNOWING, against)
    if all(obstacles.values()):
        return Counsel(seat, obstacles, "impossible", before, None)
    after = table.knowing(knowledge, lambda seat, node: True).outcome(KNOWING, KNOWING)
    sign = -1 if seat in table.tree.minimisers else 1
    gain = sign * (after.realised[seat] - before.realised[seat])
    gain = gain or sign * (after.guaranteed - before.guaranteed)
    verdict = "helps" if gain > 0 else "hurts" if gain < 0 else "changes nothing"
    return Counsel(seat, obstacles, verdict, before, after)
