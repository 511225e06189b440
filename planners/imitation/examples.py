"""Examples to learn from: what the learner sees at each decision, and what the exemplar did.

>>> import ruleshift
>>> log = ruleshift.read_log(ruleshift.shipped("logs/pig_clean.jsonl"))
>>> examples = capture(ruleshift.load_game("pig"), [log], ["ann"])
>>> examples.actions
('bank', 'roll')
>>> examples.features.shape == (len(examples), len(examples.view.columns))
True
"""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence, Sized
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ruleshift.asp.game import Flags, Floats, Game, Integers
from ruleshift.asp.logs.events import Log
from ruleshift.asp.problems import InputError, Location, Problem
from ruleshift.asp.progress import Progress, silent
from ruleshift.asp.terms import Compound, Term, order
from ruleshift.planners.imitation.capture import Decisions, decisions_in, identity_of
from ruleshift.planners.imitation.conditions import ANY
from ruleshift.planners.imitation.view import Lens, Sightings, View, sightings
from ruleshift.planners.worth import known_player

HELD_BACK = 0.25


@dataclass(frozen=True)
class Examples:
    """The decisions of some games, end to end. An action is an index into `actions`.

    `copies` counts the logs that were left out, because they repeat another.
    """

    decisions: Sequence[Decisions]
    copies: int = 0

    def __len__(self) -> int:
        return len(self.games)

    @cached_property
    def games(self) -> Integers:
        """For each example, the index of its game in `decisions`."""
        return np.arange(len(self.decisions)).repeat(list(map(len, self.decisions)))

    @cached_property
    def sightings(self) -> list[Sightings]:
        return [sightings(each.game, each.states, each.seats) for each in self.decisions]

    @cached_property
    def view(self) -> View:
        return View.of(self.sightings)

    @cached_property
    def features(self) -> Floats:
        """A row for each example, and a column for each of the view's."""
        return self.seen_through(self.view)

    def seen_through(self, view: View) -> Floats:
        """The features under another view, such as that of a saved model."""
        return np.concatenate([Lens(view, x.game).tabulated(x) for x in self.sightings])

    @cached_property
    def actions(self) -> tuple[Term, ...]:
        """Every action that was ever legal, in clingo's order of terms."""
        found = {
            each.game.decode(code)
            for each in self.decisions
            for code in np.unique(each.options[:, 1]).tolist()
        }
        return tuple(sorted(found, key=order))

    @cached_property
    def taken(self) -> Integers:
        return np.concatenate([self.numbered(each.game, each.taken) for each in self.decisions])

    @cached_property
    def options(self) -> Integers:
        """A row of example and action for each legal action, sorted by example."""
        firsts = np.cumsum([0, *map(len, self.decisions)])
        return np.concatenate(
            [
                np.column_stack([x.options[:, 0] + first, self.numbered(x.game, x.options[:, 1])])
                for x, first in zip(self.decisions, firsts, strict=False)
            ]
        )

    @cached_property
    def first_options(self) -> Integers:
        """Where each example's rows begin in `options`, and then where the last one's end."""
        return np.searchsorted(self.options[:, 0], np.arange(len(self) + 1))

    @cached_property
    def legal(self) -> Flags:
        """`options` as a mask, with a row for each example and a column for each action."""
        legal = np.zeros((len(self), len(self.actions)), np.bool_)
        legal[self.options[:, 0], self.options[:, 1]] = True
        return legal

    @cached_property
    def listed(self) -> Flags:
        """For each of `options`, whether the game lists it, so that a policy could take it."""
        examples, actions = self.options.T
        listed = np.concatenate([each.listed for each in self.decisions])
        return np.asarray(listed[examples] | (actions != self.taken[examples]))

    @cached_property
    def seats(self) -> Integers:
        return np.concatenate([each.seats for each in self.decisions])

    @cached_property
    def kinds(self) -> tuple[Term, ...]:
        return tuple(dict.fromkeys(map(kind_of, self.actions)))

    @cached_property
    def action_kinds(self) -> Integers:
        """For each of `actions`, its index in `kinds`."""
        places = {kind: place for place, kind in enumerate(self.kinds)}
        return np.array([places[kind_of(action)] for action in self.actions], np.int64)

    @cached_property
    def on_offer(self) -> Flags:
        """For each example and kind, whether an action of that kind is among `options`."""
        offered = np.zeros((len(self), len(self.kinds)), np.bool_)
        offered[self.options[:, 0], self.action_kinds[self.options[:, 1]]] = True
        return offered

    def numbered(self, game: Game, codes: Integers) -> Integers:
        """The index in `actions` of each of a game's codes, or -1."""
        distinct, places = np.unique(codes, return_inverse=True)
        numbers = [self._numbers.get(game.decode(code), -1) for code in distinct.tolist()]
        return np.array(numbers, np.int64)[places]

    @cached_property
    def _numbers(self) -> dict[Term, int]:
        return {action: number for number, action in enumerate(self.actions)}

    def origin(self, example: int) -> tuple[Decisions, int]:
        """The example's game, and its place among that game's decisions."""
        game = int(self.games[example])
        return self.decisions[game], example - int(np.searchsorted(self.games, game))

    def location(self, example: int) -> Location:
        decisions, place = self.origin(example)
        return Location(decisions.header.file, int(decisions.lines[place]))

    def held_back(self, seed: int = 0) -> Flags:
        """The examples to test on: whole games, as one game's decisions are too much alike.

        Where only one game has any, they are its last ones.
        """
        games = np.unique(self.games)
        if len(games) == 1:
            return np.arange(len(self)) >= len(self) - _part(len(self))
        chosen = np.random.default_rng(seed).permutation(games)[: _part(len(games))]
        return np.isin(self.games, chosen)

    def most_common(self, training: Flags) -> Integers:
        """The baseline: in each example, the legal action that was taken most often in training."""
        counts = np.bincount(self.taken[training], minlength=len(self.actions))
        examples, actions = self.options[self.listed].T
        best_first = np.lexsort((actions, -counts[actions], examples))
        return np.asarray(actions[best_first[np.searchsorted(examples, np.arange(len(self)))]])

    def agreement(self, chosen: Integers, among: Flags) -> float:
        """The share of some examples in which a learner's choice is the exemplar's."""
        return float((chosen == self.taken)[among].mean())


def kind_of(action: Term) -> Term:
    """The pattern that fits the action and all others of its name. Bare numbers are one kind.

    >>> print(kind_of(Compound("bid", (5,))), kind_of("roll"), kind_of(7))
    bid(_) roll _
    """
    if isinstance(action, Compound):
        return Compound(action.name, (ANY,) * len(action.args))
    return ANY if isinstance(action, int) else action


def _part(size: int) -> int:
    """At least one, and not all, where there are two to share out."""
    return min(max(1, round(size * HELD_BACK)), size - 1)


def capture(
    game: Game,
    logs: Iterable[Log],
    players: Collection[Term] | None = None,
    progress: Progress = silent,
) -> Examples:
    """The decisions of some players, or of all. Raises InputError if there are not even two.

    A game that is given twice counts once, or it could be both learned from and held back.
    """
    wanted = None if players is None else [known_player(game, each) for each in players]
    found, seen, copies = [], set(), 0
    for done, log in enumerate(logs):
        if isinstance(logs, Sized):
            progress("Replaying the logs", done, len(logs))
        if (identity := identity_of(log)) in seen:
            copies += 1
        else:
            found.append(decisions_in(game, log, wanted))
        seen.add(identity)
    if sum(map(len, found)) < 2:
        who = "the players" if wanted is None else ", ".join(f"`{each}`" for each in wanted)
        cause = f"the logs show fewer than two choices by {who}, which is too few to learn from"
        raise InputError(Problem(cause, remedy="Record more play. Forced moves do not count."))
    return Examples(found, copies)
