"""Turns as a Markov chain: the engine lists each turn, ProbLog weighs it, numpy chains them."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import TypeAlias

import numpy as np

from ruleshift.asp.game import Floats, Integers
from ruleshift.asp.progress import Progress
from ruleshift.reasoner.odds.choices import Choices, distinct, sums_by
from ruleshift.reasoner.odds.inference import Turn, odds_of
from ruleshift.reasoner.odds.turns import Turns

# ProbLog weighs about 500 branches a second, and turns that are alike only once.
MAX_BRANCHES_A_TURN = 2_000
MAX_BRANCHES_WEIGHED = 10_000
MAX_LONG_RUN_STATES = 1_000
_TURNS_AT_ONCE = 16
_SQUARINGS = 32

# The odds of going from one numbered state to another.
Links: TypeAlias = dict[tuple[int, int], float]


class TooManyWaysError(Exception):
    """The turns cannot all be listed within the limits."""


@dataclass
class _Draft:
    """One turn as it is being listed. Its states are numbered as they are met, the first as 0."""

    start: int
    numbers: dict[Hashable, int] = field(default_factory=dict)
    branches: Links = field(default_factory=lambda: defaultdict(float))
    ends: dict[int, int] = field(default_factory=dict)
    shows: dict[int, int] = field(default_factory=dict)


class Chain:
    """The states between turns, numbered as they are met, and the odds of the turns between them.

    With `watching`, it also notes the values that the fluent takes in the middle of a turn.
    Raises TooManyWaysError rather than make more than `max_steps` moves.
    """

    def __init__(
        self, turns: Turns, max_steps: int, progress: Progress, *, watching: bool = False
    ) -> None:
        self._turns, self._progress, self._watching = turns, progress, watching
        self._steps_left = max_steps
        self._rows: list[Integers] = []
        self._numbers: dict[bytes, int] = {}
        self._weighed: set[Turn] = set()
        self._ends: dict[int, dict[int, float]] = {}
        self._past: dict[int, Links] = defaultdict(dict)

    def number(self, state: Integers) -> int:
        number = self._numbers.setdefault(state.tobytes(), len(self._rows))
        if number == len(self._rows):
            self._rows.append(state.copy())
        return number

    def after_a_turn(self, start: int) -> dict[int, float]:
        """The odds of each value, by its code, at the end of one turn."""
        self.explore([start], 1)
        return self._by_value(self._ends[start].items())

    def in_the_long_run(self, start: int) -> dict[int, float]:
        """The share of turns that end on each value, as the turns go on for ever."""
        reached = self.explore([start], MAX_LONG_RUN_STATES + 1)
        if len(reached) > MAX_LONG_RUN_STATES:
            raise TooManyWaysError
        index = {state: place for place, state in enumerate(reached)}
        # Standing still half of the time changes no share, and makes a periodic chain settle.
        matrix = np.eye(len(reached)) / 2
        for state in reached:
            for end, odds in self._ends[state].items():
                matrix[index[state], index[end]] += odds / 2
        for _ in range(_SQUARINGS):
            matrix = matrix @ matrix
            matrix /= matrix.sum(axis=1, keepdims=True)
        return self._by_value(zip(reached, matrix[0].tolist(), strict=True))

    def within(self, start: int, count: int) -> dict[int, float]:
        """The odds that the fluent takes each value in `count` turns, or ends one of them on it."""
        self.explore([start], count)
        links = {(at, to): odds for at, ends in self._ends.items() for to, odds in ends.items()}
        places = {link: place for place, link in enumerate(links)}
        sources, targets = np.array(list(links)).T
        odds = np.array(list(links.values()))
        last_values = np.array(self._rows)[targets, self._turns.slot]
        found = {}
        for value in sorted({*last_values.tolist(), *self._past}):
            hits = np.where(last_values == value, odds, 0)
            for link, share in self._past.get(value, {}).items():
                hits[places[link]] = max(hits[places[link]], share)
            waiting: Floats = np.eye(1, len(self._rows), start)[0]
            found[value] = 0.0
            for _ in range(count):
                found[value] += float(waiting[sources] @ hits)
                waiting = sums_by(targets, waiting[sources] * (odds - hits), len(self._rows))
        return found

    def explore(self, starts: Iterable[int], count: int) -> list[int]:
        """Weigh every turn among the next `count`. Returns the states reached, the starts first."""
        reached = dict.fromkeys(starts)
        frontier = list(reached)
        for _ in range(count):
            pending = [state for state in frontier if state not in self._ends]
            for first in range(0, len(pending), _TURNS_AT_ONCE):
                self._progress("Working out the odds", len(self._ends), len(self._rows))
                for draft in self._listed(pending[first : first + _TURNS_AT_ONCE]):
                    self._weigh(draft)
            ends = dict.fromkeys(end for state in frontier for end in self._ends[state])
            frontier = [end for end in ends if end not in reached]
            reached.update(ends)
        return list(reached)

    def _listed(self, starts: list[int]) -> list[_Draft]:
        """Play these turns out side by side, a move at a time."""
        drafts = [_Draft(start) for start in starts]
        under_way = [(draft, 0, self._rows[draft.start]) for draft in drafts]
        depth = 0
        while under_way:
            depth, following = depth + 1, []
            states = np.array([state for _, _, state in under_way])
            for index, after, ended, odds in self._successors(states):
                draft, node, before = under_way[index]
                value = int(after[self._turns.slot])
                shown = self._watching and not ended and value != before[self._turns.slot]
                # Depth tells states apart, so that a turn that can go round has no cycle.
                key = self.number(after) if ended else (depth, shown, after.tobytes())
                if key not in draft.numbers:
                    new = draft.numbers[key] = len(draft.numbers) + 1
                    if isinstance(key, int):
                        draft.ends[new] = key
                    else:
                        following.append((draft, new, after))
                        draft.shows.update({new: value} if shown else {})
                draft.branches[node, draft.numbers[key]] += odds
                if len(draft.branches) > MAX_BRANCHES_A_TURN:
                    raise TooManyWaysError
            under_way = following
        return drafts

    def _successors(self, states: Integers) -> Iterator[tuple[int, Integers, bool, float]]:
        """Each move from each state: the state's index, what follows, if that ends, the odds."""
        unlike, back = distinct(states)
        choices = Choices.of(self._turns.game, unlike)
        counts = choices.counts()
        self._steps_left -= int(min(counts.sum(), self._steps_left + 1))
        if self._steps_left < 0 or counts.max() > MAX_BRANCHES_A_TURN:
            raise TooManyWaysError
        every = choices.every()
        after, ended = self._turns.advance(unlike[every.origins], every.moves)
        bounds = np.searchsorted(every.origins, np.arange(len(unlike) + 1)).tolist()
        for index, origin in enumerate(back.tolist()):
            for move in range(bounds[origin], bounds[origin + 1]):
                yield index, after[move], bool(ended[move]), float(every.odds[move])

    def _weigh(self, draft: _Draft) -> None:
        if not draft.branches:
            self._ends[draft.start] = {draft.start: 1.0}  # The game is over, and stays so.
            return
        # Values are renumbered, like states, so that turns that are alike look the same.
        values = list(dict.fromkeys(draft.shows.values()))
        turn = Turn(
            tuple(sorted((*link, odds) for link, odds in draft.branches.items())),
            tuple((node, values.index(value)) for node, value in draft.shows.items()),
        )
        if turn not in self._weighed:
            self._weighed.add(turn)
            if sum(len(each.branches) for each in self._weighed) > MAX_BRANCHES_WEIGHED:
                raise TooManyWaysError
        ends, past = odds_of(turn)
        self._ends[draft.start] = {draft.ends[node]: odds for node, odds in ends.items()}
        for (node, shown), odds in past.items():
            self._past[values[shown]][draft.start, draft.ends[node]] = odds

    def _by_value(self, odds: Iterable[tuple[int, float]]) -> dict[int, float]:
        totals: dict[int, float] = defaultdict(float)
        for state, share in odds:
            totals[int(self._rows[state][self._turns.slot])] += share
        return dict(totals)
