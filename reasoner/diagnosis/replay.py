"""Replays a log: predict each event, keep any discrepancy, believe what was seen, and go on.

No discrepancy does not prove that the rules are unchanged: a rule that never came into play
leaves no evidence.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from ruleshift.asp.clingo_game import ClingoGame
from ruleshift.asp.game import Game, Integers
from ruleshift.asp.language import vocabulary
from ruleshift.asp.logs.events import Event, Log
from ruleshift.asp.problems import Location
from ruleshift.asp.progress import Progress, silent
from ruleshift.asp.rules import State
from ruleshift.asp.terms import Term, functor
from ruleshift.reasoner.diagnosis.discrepancies import Difference, Discrepancy, Kind, describe
from ruleshift.reasoner.diagnosis.guessing import LOOKAHEAD, Doubts
from ruleshift.reasoner.diagnosis.judging import Judge, Verdict
from ruleshift.reasoner.diagnosis.recoding import recoded
from ruleshift.reasoner.diagnosis.setting import game_of, layout_changes
from ruleshift.reasoner.diagnosis.trace import Trace

_HISTORY = 200
_REPORT_EVERY = 50


@dataclass(frozen=True)
class Replay:
    """A log as some rules see it.

    states   what was believed before each event, and then at the end
    opening  what is amiss in the header, and each kind of fluent that the rules lack
    misses   the discrepancies of play, by the index of their event
    guesses  the values that unobserved fluents were guessed to have, by the index of the event
    doubted  before each event, the slots of the fluents that were in doubt
    """

    log: Log
    judge: Judge
    states: Integers
    opening: tuple[Discrepancy, ...]
    misses: dict[int, Discrepancy]
    guesses: dict[int, State]
    doubted: tuple[frozenset[int], ...]
    trace: Trace

    @property
    def game(self) -> Game:
        return self.judge.game

    @property
    def carries_state(self) -> bool:
        """Whether a prediction can go wrong in an unobserved fluent, and show only later."""
        return not (self.log.steered or self.judge.observed.all())

    @property
    def discrepancies(self) -> list[Discrepancy]:
        found = [*self.opening, *self.misses.values()]
        return sorted(found, key=lambda discrepancy: discrepancy.location.line or 0)

    def verdict(self, index: int) -> Verdict:
        """The judgment of one event, under the first reading that fits or else the closest."""
        return closest_reading(self.judge, self.states[index], self.log.events[index])


def replay(
    game: Game,
    log: Log,
    progress: Progress = silent,
    *,
    earlier: Replay | None = None,
    always_guess: bool = False,
) -> Replay:
    """An `earlier` replay of the log under other rules saves judging the events that go alike.

    With `always_guess`, unobserved fluents are in doubt wherever an event does not fit.
    """
    judge = Judge(game_of(game, log), log)
    start = judge.game.start()
    states = np.empty((len(log.events) + 1, len(start)), dtype=np.int64)
    states[0] = judge.overwritten(start[None], log.state)[0]
    trace, known, settled = _head_start(earlier, judge, log, states[0])
    doubts, misses, guesses, doubted = Doubts(judge), {}, {}, []
    if log.resumed:
        doubts.note_gap()
    for index, event in enumerate(log.events):
        if index % _REPORT_EVERY == 0:
            progress(f"Replaying {log.file}", index, len(log.events))
        doubted.append(doubts.slots)
        if event.given and not (event.moves or log.steered):
            doubts.note_gap()
        if index in settled and states[index].tobytes() == known[index].tobytes():
            states[index + 1] = known[index + 1]
            continue
        verdict = closest_reading(judge, states[index], event)
        if not verdict.fits[0]:
            if always_guess:
                doubts.doubt_all()
            history = states[max(0, index - _HISTORY) : index + 1]
            mended = doubts.mended(verdict, history, log.events[index : index + LOOKAHEAD])
            if mended is not None:
                guesses[index] = judge.game.changes(states[index], mended)
                states[index], verdict = mended, closest_reading(judge, mended, event)
        doubts.settle(verdict)
        if not (verdict.fits[0] or doubts.excuse(verdict)):
            misses[index] = describe(judge.game, verdict, Location(log.file, event.line))
            if not log.steered:
                doubts.doubt_all()
        trace.record(judge.game, index, verdict)
        states[index + 1] = verdict.after[0]
    opening = (*_header_discrepancies(game, judge.game, log), *_unknown_fluents(judge.game, log))
    return Replay(log, judge, states, opening, misses, guesses, tuple(doubted), trace)


def _head_start(
    earlier: Replay | None, judge: Judge, log: Log, start: Integers
) -> tuple[Trace, Integers, set[int]]:
    """A trace and states made in one batch, and the events that fit from those states."""
    game = judge.game
    alike = earlier and (earlier.game.fluents, earlier.game.movers) == (game.fluents, game.movers)
    if not (earlier and alike and log.events) or earlier.carries_state:
        if not (log.events and judge.observed.all()) or isinstance(game, ClingoGame):
            return Trace.blank(game, log), np.zeros(0, dtype=np.int64), set()
        trace, states, fits = Trace.as_logged(game, log, start)
        return trace, states, set(np.flatnonzero(fits).tolist())
    trace, same = earlier.trace.retaken(earlier.game, game)
    # To judge an ending again would take one more compile.
    same[-1] |= not log.events[-1].moves and _ending(earlier.game) == _ending(game)
    settled = {
        index
        for index in np.flatnonzero(same).tolist()
        if index not in earlier.misses and trace.readings[index] is log.events[index]
    }
    return trace, recoded(earlier.states, earlier.game, game), settled


def _ending(game: Game) -> object:
    """Equal for games that end alike, and with the same payoffs."""
    graph = game.rules.dependencies
    rules = graph.rules_of(graph.needed_for([vocabulary.TERMINAL, vocabulary.GOAL]))
    return [(rule.head, rule.body) for rule in rules], game.rules.parameters


def closest_reading(judge: Judge, state: Integers, event: Event) -> Verdict:
    verdict = judge.judge(state[None], event)
    if verdict.fits[0] or event.otherwise is None:
        return verdict
    other = closest_reading(judge, state, event.otherwise)
    return other if other.fits[0] else verdict


def _header_discrepancies(believed: Game, played: Game, log: Log) -> Iterator[Discrepancy]:
    header = Location(log.file, log.first_line)
    if layout := layout_changes(believed.rules, log):
        differences = (Difference(name, *values) for name, values in layout.items())
        yield Discrepancy(header, Kind.LAYOUT, differences=tuple(differences))
    start = played.rules.start
    changed = [name for name in start if log.state.get(name, start[name]) != start[name]]
    if changed and not log.resumed:
        differences = (Difference(name, start[name], log.state[name]) for name in changed)
        yield Discrepancy(header, Kind.START, differences=tuple(differences))


def _unknown_fluents(game: Game, log: Log) -> Iterator[Discrepancy]:
    first_seen: dict[Term, tuple[int, Term]] = {}
    for line, values in [(log.first_line, log.state), *((e.line, e.changes) for e in log.events)]:
        for fluent in values:
            if fluent not in game.slots:
                first_seen.setdefault(fluent, (line, values[fluent]))
    groups: dict[tuple[int, str], list[Difference]] = {}
    for fluent, (line, value) in first_seen.items():
        groups.setdefault((line, functor(fluent)), []).append(Difference(fluent, None, value))
    for (line, _), found in groups.items():
        yield Discrepancy(
            Location(log.file, line), Kind.UNKNOWN_FLUENT, found[0].name, None, tuple(found)
        )
