"""Which values of a parameter fit an event.

A fast engine sweeps through the values to narrow them. The choice-rule program of
`kb/reasoner/fit.lp` decides: the game's own rules, with the parameter left to choose and the
observation as constraints.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, cached_property

import numpy as np

from ruleshift.asp.clingo_game import ClingoGame
from ruleshift.asp.language import vocabulary
from ruleshift.asp.language.reading import Layer, parse_layer
from ruleshift.asp.logs.events import Event
from ruleshift.asp.problems import InputError
from ruleshift.asp.rules import Rules, input_facts
from ruleshift.asp.solver import process
from ruleshift.asp.solver.messages import Limits
from ruleshift.asp.solver.program import facts_text
from ruleshift.asp.terms import Term, compound, signature
from ruleshift.reasoner.diagnosis.inquiry import Inquiry, Point
from ruleshift.reasoner.diagnosis.judging import Judge, Verdict
from ruleshift.reasoner.diagnosis.replay import Replay
from ruleshift.reasoner.diagnosis.suspects import Suspects, suspects
from ruleshift.reasoner.encodings import encoding

_CHOICE = """
    override(Name, Value) :- _pick(Name, Value).
    default(Name, Value) :- _candidate(Name, Value), _absent(Name).
"""
_MOST_CHOICES = 2500
_MOST_RELOADS = 40
_EVENTS_A_ROUND = 8
_CHOICE_LIMITS = Limits(seconds=2)
_LEGALITY = (vocabulary.LEGAL, vocabulary.OUTCOME)
_STEP = (*_LEGALITY, vocabulary.SET, vocabulary.ADD)
_ENDING = (vocabulary.TERMINAL, vocabulary.GOAL)


class Sieves:
    """A sieve for each event of an inquiry, made when it is first needed."""

    def __init__(self, inquiry: Inquiry) -> None:
        self._inquiry = inquiry
        self.at: Callable[[Point], Sieve] = cache(
            lambda point: Sieve(inquiry.replays[point.log], point.event)
        )

    def refined(self, name: Term, values: list[Term], points: Iterable[Point]) -> list[Term]:
        """Narrows the values by some events, passing over any that no value fits."""
        if name not in self._inquiry.theory.game.tunable:
            # Each takes a call to clingo, so an attempt that is repeated is tried once.
            points = {self._attempt(point): point for point in points}.values()
        for point in spread(list(points)):
            if len(values) > 1:
                values = self.at(point).narrowed(name, values) or values
        return values

    def _attempt(self, point: Point) -> object:
        """Equal for events at which the same action went wrong in the same way."""
        miss = self._inquiry.misses.get(point)
        return str(miss) if miss and miss.subject else point


def spread(points: Sequence[Point]) -> Sequence[Point]:
    return points[:: max(1, len(points) // _EVENTS_A_ROUND)]


class Sieve:
    """Sifts values against one event of a replay. Give it the likeliest values first."""

    def __init__(self, seen: Replay, index: int) -> None:
        self._seen, self._index = seen, index
        # Unobserved fluents may have gone wrong at any time since a gap was last guessed across.
        gaps = (at for at in seen.guesses if at <= min([index, *seen.misses]))
        self._first = max(gaps, default=0) if seen.carries_state else index
        self._events = seen.log.events[self._first : index + 1]
        self._one_step = len(self._events) == 1 and len(self._events[0].moves) <= 1

    @cached_property
    def suspects(self) -> Suspects:
        return suspects(self._seen, self._index)

    def narrowed(self, name: Term, values: Sequence[Term]) -> list[Term]:
        """The values that fit, by the quickest means."""
        if name in self._seen.game.tunable:
            return self._swept(name, values)
        if not self._one_step and name not in (*self.suspects.parameters, *self.suspects.absent):
            return [] if self._index in self._seen.misses else list(values)
        chosen = self._chosen(name, values[:_MOST_CHOICES])
        return self._reloaded(name, values[:_MOST_RELOADS]) if chosen is None else chosen

    def decided(self, name: Term, values: Sequence[Term]) -> list[Term]:
        """Those of the narrowed values that the choice-rule program accepts too."""
        swept = name in self._seen.game.tunable
        chosen = self._chosen(name, values) if swept and len(values) <= _MOST_CHOICES else None
        return list(values) if chosen is None else chosen

    def _swept(self, name: Term, values: Sequence[Term]) -> list[Term]:
        numbers = np.array(values, dtype=np.int64)
        rows = np.repeat(self._seen.states[self._first][None], len(numbers), axis=0)
        for offset, event in enumerate(self._events, self._first):
            if not len(rows):
                break
            fits, rows = self._seen.judge.advance(rows, event, {name: numbers})
            if self._must_fit(offset):
                numbers, rows = numbers[fits], rows[fits]
        return list(numbers.tolist())

    def _reloaded(self, name: Term, values: Sequence[Term]) -> list[Term]:
        return [value for value in values if self._fits_reloaded(name, value)]

    def _fits_reloaded(self, name: Term, value: Term) -> bool:
        old = self._seen.game
        try:
            game = ClingoGame(old.rules.with_parameters({name: value}))
            state = {**game.rules.start, **old.decode_state(self._seen.states[self._first])}
        except InputError:
            return False
        judge, rows = Judge(game, self._seen.log), game.encode_state(state)[None]
        for offset, event in enumerate(self._events, self._first):
            fits, rows = judge.advance(rows, event)
            if self._must_fit(offset) and not fits[0]:
                return False
        return True

    def _must_fit(self, index: int) -> bool:
        return index == self._index or index not in self._seen.misses

    def _chosen(self, name: Term, values: Sequence[Term]) -> list[Term] | None:
        """None where one step cannot tell, or the program is too large to ground."""
        if not self._one_step and name in self.suspects.early:
            return None
        candidates = facts_text(compound("_candidate", name, value) for value in values)
        if name not in self._seen.game.rules.parameters:
            candidates += facts_text([compound("_absent", name)])
        fitting: set[Term] = set()
        for program in self._programs:
            try:
                solved = process.solve([program + candidates], ["--models=0"], _CHOICE_LIMITS)
            except process.SolverStoppedError:
                return None
            fitting.update(value for answer in solved.answers for value in answer)
        return [value for value in values if value in fitting]

    @cached_property
    def _programs(self) -> list[str]:
        """One program for each reading of the event."""
        event: Event | None = self._events[-1]
        game, programs = self._seen.game, []
        while event:
            verdict = self._seen.judge.judge(self._seen.states[self._index][None], event)
            move = event.moves[-1] if event.moves else {}
            state = game.decode_state(verdict.states[max(0, len(event.moves) - 1)][0])
            rules = _choosing(game.rules).dependencies.given_actions(
                frozenset(map(signature, move.values()))
            )
            goals = _ENDING if not move else _STEP if event.accepted else _LEGALITY
            facts = [*input_facts(state, move), *self._observation(verdict)]
            needed = "\n".join(map(str, rules.rules_of(rules.needed_for(goals))))
            programs.append("\n".join([needed, encoding("reasoner/fit.lp"), facts_text(facts)]))
            event = event.otherwise
        return programs

    def _observation(self, verdict: Verdict) -> Iterator[Term]:
        game, event = self._seen.game, verdict.event
        if event.goals is not None:
            yield "_ended"
            yield from (compound("_payoff", *payoff) for payoff in event.goals.items())
        for mover in event.moves[-1] if event.refused else ():
            yield compound("_must_refuse" if mover in event.refused else "_must_allow", mover)
        if event.moves:
            yield "_accepted" if event.accepted else "_turned_down"
        for fluent, value in game.decode_state(verdict.after[0]).items():
            observed = fluent in self._seen.log.state or fluent in event.changes
            if observed and fluent not in event.unjudged:
                yield compound("_seen", fluent, *event.leeway.get(fluent, (value, value)))


def _choosing(rules: Rules) -> Rules:
    return Rules([*rules.layers, _choice_layer()])


@cache
def _choice_layer() -> Layer:
    return parse_layer(_CHOICE, "<choice>")
