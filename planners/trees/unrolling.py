"""Unrolls a game's rules into a tree, one step at a time for all positions together.

Lines of play that come to one state in as many steps share a node. A step in which only one
player has more than one legal action is that player's turn, whoever else must pass.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from fractions import Fraction
from math import prod
from typing import Literal, TypeAlias

import numpy as np

from ruleshift.asp.game import NO_MOVE, Game, Integers
from ruleshift.asp.language import vocabulary
from ruleshift.asp.position import Position
from ruleshift.asp.problems import InputError, Problem
from ruleshift.asp.terms import Term, Text, order
from ruleshift.planners.payoff_range import loss_and_win
from ruleshift.planners.trees.payoffs import Payoffs, whole
from ruleshift.planners.trees.tree import CHANCE, NOBODY, Node, Tree, in_bulk, player_names
from ruleshift.planners.valuation import goals_in, valuation
from ruleshift.planners.worth import with_worth
from ruleshift.reasoner.diagnosis.recoding import recoded
from ruleshift.reasoner.phrases import counted

Measure: TypeAlias = Literal["goal", "worth"]
# For each mover who has any, the codes of their actions with the weights.
Menu: TypeAlias = dict[int, dict[int, int]]
Actions: TypeAlias = Mapping[Term, Sequence[Term]]

DEFAULT_MOVES = 50_000
MAX_MOVES = 500_000
MAX_DEPTH = 1_000
# Each move makes a state, which takes 8 bytes for each fluent.
_MAX_CELLS = 50_000_000


def most_moves(game: Game) -> int:
    return min(MAX_MOVES, _MAX_CELLS // max(1, len(game.fluents)))


@in_bulk()
def unroll(
    position: Position,
    depth: int | None = None,
    measure: Measure | None = None,
    *,
    moves: int = DEFAULT_MOVES,
    leader: Term | None = None,
    opening: Actions | None = None,
) -> Tree:
    """The tree to a depth, or else as deep as `moves` allows, and at least one step.

    Leaves are valued by goal/2, or by worth/4 if the game has that and some line is cut short.
    Simultaneous moves raise InputError, unless a `leader` is taken to move before the others.
    `opening` replaces some players' actions at the root.
    """
    valued = position.game.rules.derives(vocabulary.WORTH)
    if measure == "worth" and not valued:
        raise InputError(Problem("the game has no worth/4", remedy="Value it by goal."))
    if depth is not None and not 0 < depth <= MAX_DEPTH:
        raise InputError(Problem(f"the depth must be from 1 to {MAX_DEPTH:,}"))
    growth, most = _Growth(position, leader, opening or {}), most_moves(position.game)
    while growth.frontier and growth.steps < (depth or MAX_DEPTH):
        total = growth.moves + growth.next_moves()
        if total > min(moves, most) and growth.steps and not depth:
            break
        if total > most:
            cause = f"step {growth.steps + 1} takes the tree past the limit of {most:,} moves"
            raise InputError(Problem(cause, remedy=f"Choose a depth of {growth.steps} or less."))
        growth.grow()
    cut = bool(growth.frontier)
    measure = measure or ("worth" if valued and cut else "goal")
    states = np.concatenate([*growth.final_states, growth.states])
    if measure == "worth":
        payoffs = _by_worth(position, states)
    else:
        payoffs = _by_goal(position.game, states, len(growth.finished))
    for at, utilities in zip([*growth.finished, *growth.frontier], payoffs, strict=True):
        growth.nodes[at] = Node(NOBODY, utilities=tuple([utilities[n] for n in growth.listed]))
    extent = f"for {counted(growth.steps, 'step')}" if cut else "to its end"
    note = f"The game is unrolled {extent}, and valued by {measure}."
    return Tree(_names([position.game.players[n] for n in growth.listed]), growth.nodes, note=note)


class _Growth:
    """`frontier` has the nodes where play goes on, and `states` their states.

    A mover is a place in `Game.movers`. The tree seats them in the order of `listed`.
    """

    def __init__(self, position: Position, leader: Term | None, opening: Actions) -> None:
        self._game = game = position.game
        self._leader = None if leader is None else game.players.index(leader)
        self.listed = _as_listed(game)
        self.nodes = [Node(NOBODY)]
        self.finished: list[int] = []
        self.final_states: list[Integers] = []
        self.steps = self.moves = 0
        self._waits: set[tuple[int, ...]] = set()
        self._arrive([0], position.row[None])
        for player, actions in opening.items():
            self._menus[0][game.players.index(player)] = dict.fromkeys(map(game.encode, actions), 1)

    def next_moves(self) -> int:
        return sum(prod(map(len, menu.values())) for menu in self._menus)

    def grow(self) -> None:
        """Add a step. A child is numbered only once its state is known."""
        ends = [
            (row, children, move)
            for row, (at, menu) in enumerate(zip(self.frontier, self._menus, strict=True))
            for children, move in self._branch(at, menu)
        ]
        rows, lists, moves = zip(*ends, strict=True)
        after = self._game.step(self.states[list(rows)], np.array(moves, dtype=np.int64)).after
        known: dict[bytes, int] = {}
        fresh = []
        for place, (state, children) in enumerate(zip(after, lists, strict=True)):
            children.append(known.setdefault(state.tobytes(), len(self.nodes)))
            if children[-1] == len(self.nodes):
                self.nodes.append(Node(NOBODY))
                fresh.append(place)
        self.steps, self.moves = self.steps + 1, self.moves + len(ends)
        self._arrive(list(known.values()), after[fresh])

    def _arrive(self, nodes: list[int], states: Integers) -> None:
        menus: dict[int, Menu] = {}
        for row, mover, code, weight in self._game.legal(states).tolist():
            menus.setdefault(row, {}).setdefault(mover, {})[code] = weight
        over = [row for row in range(len(nodes)) if row not in menus]
        self.finished += [nodes[row] for row in over]
        self.final_states.append(states[over])
        self.frontier, self.states = [nodes[row] for row in menus], states[list(menus)]
        self._menus = [
            {mover: self._in_order(actions) for mover, actions in menu.items()}
            for menu in menus.values()
        ]

    def _in_order(self, actions: dict[int, int]) -> dict[int, int]:
        """Engines list actions in their own orders, and ties must break alike on all."""
        if len(actions) == 1:
            return actions
        return dict(sorted(actions.items(), key=lambda pair: order(self._game.decode(pair[0]))))

    def _branch(self, at: int, menu: Menu) -> list[tuple[list[int], list[int]]]:
        """Fill in a node, and give each joint move with the list that its child belongs in."""
        game = self._game
        passes = [next(iter(menu.get(mover, [NO_MOVE]))) for mover in range(len(game.movers))]
        *earlier, last = self._choosers(menu)
        partial = [(at, passes)]
        for mover in earlier:
            later = []
            for parent, move in partial:
                children = self._fill(parent, mover, menu)
                for code in menu[mover]:
                    children.append(len(self.nodes))
                    self.nodes.append(Node(NOBODY))
                    later.append((children[-1], [*move[:mover], code, *move[mover + 1 :]]))
            partial = later
        lists = [(self._fill(parent, last, menu), move) for parent, move in partial]
        return [
            (children, [*move[:last], code, *move[last + 1 :]])
            for children, move in lists
            for code in menu[last]
        ]

    def _choosers(self, menu: Menu) -> list[int]:
        choosers = [mover for mover, actions in menu.items() if len(actions) > 1]
        if len(choosers) > 1 and self._leader is None:
            names = " and ".join(str(self._game.movers[mover]) for mover in choosers)
            cause = f"imperfect information: {names} choose at once in step {self.steps + 1}"
            remedy = "The searches need players to take turns."
            shorter = f" A depth of {self.steps} stops before that." if self.steps else ""
            raise InputError(Problem(cause, remedy=remedy + shorter))
        waiting = {mover: (mover, *menu[mover]) for mover in menu if mover not in choosers}
        if not choosers:
            # The turn is forced. It is shown as that of one whose action is not how they wait.
            return [min(waiting, key=lambda mover: waiting[mover] in self._waits)]
        self._waits.update(waiting.values())
        return sorted(choosers, key=lambda mover: mover != self._leader)

    def _fill(self, at: int, mover: int, menu: Menu) -> list[int]:
        children: list[int] = []
        actions = [str(self._game.decode(code)) for code in menu[mover]]
        if mover == len(self._game.players):
            self.nodes[at] = Node(CHANCE, children, actions, list(menu[mover].values()))
        else:
            self.nodes[at] = Node(self.listed.index(mover), children, actions)
        return children


def _by_goal(game: Game, states: Integers, finished: int) -> list[Payoffs]:
    """Where no unfinished game has a score, they rank between the best ending and the worst."""
    goals = np.nan_to_num(goals_in(game, states)).astype(np.int64)
    payoffs: list[Payoffs] = list(map(tuple, goals.tolist()))
    if finished and not goals[finished:].any():
        seen = int(goals[:finished].min()), int(goals[:finished].max())
        ends = seen if seen[0] < seen[1] else loss_and_win(game.rules) or seen
        middle = whole(Fraction(sum(ends), 2))
        payoffs[finished:] = [(middle,) * len(game.players)] * (len(payoffs) - finished)
    return payoffs


def _by_worth(position: Position, states: Integers) -> list[Payoffs]:
    game = with_worth(position).game
    if game is not position.game:
        states = recoded(states, position.game, game)
    columns = []
    for player in game.players:
        parts = valuation(game, states, player)
        totals = (sum(parts.terms.values()) - parts.rivals + parts.ending).tolist()
        exact = {each: whole(Fraction(each).limit_denominator(1000)) for each in set(totals)}
        columns.append(map(exact.__getitem__, totals))
    return list(zip(*columns, strict=True))


def _as_listed(game: Game) -> list[int]:
    """The places in `game.players` of those whom the rules list, in that order, and of the rest."""
    rules = (rule for layer in game.rules.layers for rule in layer.rules)
    named = [str(rule.head.args[0]) for rule in rules if rule.head.signature == vocabulary.PLAYER]
    places = {str(player): place for place, player in enumerate(game.players)}
    return [places[name] for name in dict.fromkeys([*named, *places]) if name in places]


def _names(players: Sequence[Term]) -> tuple[str, ...]:
    try:
        return player_names(p.value if isinstance(p, Text) else str(p) for p in players)
    except ValueError as error:
        raise InputError(Problem(str(error))) from None
