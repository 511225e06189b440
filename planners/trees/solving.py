"""Searches a tree for one player, by what the players know.

>>> from ruleshift.planners.trees.brackets import parse_tree
>>> tree = parse_tree("A[B[(7,4) (2,6)] B[(5,5) (6,3)]]", minimises="B")
>>> [each.expected for each in solve(tree, searches=["minimax", "om"]).outcomes]
[(5, 5), (7, 4)]
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

from ruleshift.asp.problems import InputError, Problem
from ruleshift.planners.trees.announcing import Counsel, counsel
from ruleshift.planners.trees.decided import Decided, Reason
from ruleshift.planners.trees.payoffs import Number, number_data
from ruleshift.planners.trees.printing import solution_text
from ruleshift.planners.trees.searches import FOR_TWO, KINDS, Search, Searches, Ties
from ruleshift.planners.trees.suspicions import Prospect, Suspicion, prospects
from ruleshift.planners.trees.table import Outcome, Table
from ruleshift.planners.trees.tree import ROOT, Tree, in_bulk
from ruleshift.reasoner.epistemic.formulas import seat_of
from ruleshift.reasoner.epistemic.knowledge import Knowledge
from ruleshift.reasoner.epistemic.levels import level_data


@dataclass(frozen=True)
class Solution:
    """What a tree holds for the player in `seat`.

    outcomes       one for each search
    security       what the player can be sure of, whatever the others do
    newly_decided  the nodes that the announcements decided
    counsel        whether to announce, unless every node is decided
    prospects      the first moves, if there are odds on what the opponent knows
    """

    tree: Tree
    seat: int
    knowledge: Knowledge
    against: Search
    outcomes: Sequence[Outcome]
    security: Number
    decided: frozenset[int]
    newly_decided: frozenset[int]
    reason: Reason
    counsel: Counsel | None
    prospects: Sequence[Prospect]

    def __str__(self) -> str:
        return solution_text(self)

    def as_json(self) -> dict[str, object]:
        """The fields of the first search stand at the top."""
        levels = map(level_data, self.knowledge.levels.levels)
        return {
            **self.outcomes[0].as_json(),
            "value": number_data(self.outcomes[0].expected[self.seat]),
            "security": number_data(self.security),
            "player": self.tree.players[self.seat],
            "players": list(self.tree.players),
            "against": str(self.against),
            "levels": dict(zip(self.tree.players, levels, strict=True)),
            "nodes": len(self.tree.nodes),
            "height": self.tree.heights[ROOT],
            "note": self.tree.note,
            "searches": [outcome.as_json() for outcome in self.outcomes],
            "why": self.reason.as_json(),
            "announcing": self.counsel.as_json() if self.counsel else None,
            "moves": [prospect.as_json() for prospect in self.prospects],
            "newly_decided": sorted(self.newly_decided),
            "decided": sorted(self.decided),
        }


@in_bulk()
def solve(
    tree: Tree,
    knowledge: Knowledge | None = None,
    searches: Sequence[str] = (),
    *,
    player: str | None = None,
    against: str = "kop",
    ties: Ties = "unknown",
    their_ties: Ties | None = None,
    why: str | int = ROOT,
    suspicions: Sequence[Suspicion] = (),
) -> Solution:
    """Run some searches, or all that apply, for a player, who is by default the first.

    `ties` is what the player knows of how everyone breaks them. The others use the search
    `against`, and break ties by `their_ties`: by default as the player thinks, or else `first`.
    """
    knowledge = knowledge or Knowledge(tree.players)
    if tuple(knowledge.players) != tree.players:
        remedy = "Start from Knowledge(tree.players)."
        raise InputError(Problem("the knowledge is about other players", remedy=remedy))
    seat = seat_of(player, tree.players) if player else 0
    fitting = [kind for kind in KINDS if len(tree.players) <= 2 or kind not in FOR_TWO]
    wanted = dict.fromkeys(map(Search.named, searches or fitting))
    rival = Search.named(against)
    decided = Decided(tree, knowledge, tree.find(why))
    own = Searches(tree, ties)
    their_ties = their_ties or ("first" if ties == "unknown" else ties)
    theirs = own if their_ties == ties else Searches(tree, their_ties)
    table = Table(own, theirs, seat, knowledge, decided.foresees)
    before = Decided(tree, replace(knowledge, announced=())) if knowledge.announced else decided
    return Solution(
        tree,
        seat,
        knowledge,
        rival,
        [table.outcome(search, rival) for search in wanted],
        tree.written(table.play(Search("minimax"), seat).expected)[seat],
        decided.nodes,
        decided.nodes - before.nodes,
        decided.reason,
        None if ROOT in decided.nodes else counsel(table, rival),
        prospects(table, suspicions) if suspicions else [],
    )
