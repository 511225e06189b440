"""Agents that unroll the game at each move, and run one of the knowledge-oriented searches."""

from __future__ import annotations

from math import prod
from random import Random
from typing import ClassVar

from ruleshift.agents.agent import Agent, Briefing, Request
from ruleshift.asp.terms import Term
from ruleshift.planners.trees.searches import Search, Searches
from ruleshift.planners.trees.table import play_of
from ruleshift.planners.trees.tree import ROOT
from ruleshift.planners.trees.unrolling import Actions, most_moves, unroll
from ruleshift.reasoner.diagnosis.setting import game_of

PLAYERS = ("minimax", "om", "mstar", "mh", "hybrid")

_DEFAULT_ORDER = 2
_MOVES_A_SIMULATION = 8
_MOVES_A_SECOND = 50_000


class TreeAgent(Agent):
    """Where several move at once, it supposes that the others will see its move first."""

    search: ClassVar[Search]

    def __init__(self, briefing: Briefing) -> None:
        super().__init__(briefing)
        self._game = game_of(briefing.game, briefing.header)
        self._random = Random(briefing.seed)
        budget = briefing.budget
        by_clock = int((budget.seconds or 0) * _MOVES_A_SECOND)
        by_count = (budget.simulations or 0) * _MOVES_A_SIMULATION
        self._moves = min(filter(None, [by_clock, by_count, budget.moves, most_moves(self._game)]))

    def act(self, request: Request) -> Term | None:
        player, position = self.briefing.player, request.position(self._game)
        legal = position.legal()
        actions = list(filter(request.permits, legal.get(player, [])))
        if len(actions) < 2:
            return next(iter(actions), None)
        # Of equally good moves a search takes the first, and that should be any of them.
        self._random.shuffle(actions)
        opening = {player: actions, **self._replies(legal, len(actions))}
        tree = unroll(position, moves=self._moves, leader=player, opening=opening)
        root = tree.nodes[ROOT]
        play = play_of(Searches(tree, "unknown"), self.search, root.mover)
        return actions[root.children.index(play.moves[ROOT])]

    def _replies(self, legal: Actions, own: int) -> Actions:
        """The actions of those who choose at the same time: a sample, if all would not fit."""
        others = (each for each in self._game.players if each != self.briefing.player)
        rivals = {each: legal[each] for each in others if len(legal.get(each, ())) > 1}
        if not rivals or own * prod(map(len, rivals.values())) <= self._moves:
            return {}
        most = max(2, int((self._moves / own) ** (1 / len(rivals))))
        return {
            each: self._random.sample(actions, min(most, len(actions)))
            for each, actions in rivals.items()
        }


def tree_agent(name: str) -> type[TreeAgent] | None:
    """The agent for one of PLAYERS, or for `mstar-K` or `hybrid-D`."""
    named = Search.matching(name)
    if named is None or named.kind not in PLAYERS:
        return None
    order = _DEFAULT_ORDER if named.order is None else named.order
    return type(name, (TreeAgent,), {"search": Search(named.kind, order)})
