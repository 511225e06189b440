"""Explains a discrepancy by one changed parameter."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache, cached_property

import numpy as np

from ruleshift.asp.terms import Term, arguments, functor, order
from ruleshift.reasoner.diagnosis.discrepancies import Discrepancy
from ruleshift.reasoner.diagnosis.effort import Work
from ruleshift.reasoner.diagnosis.hypotheses import (
    Bounds,
    Hypothesis,
    Trial,
    parameter_change,
    put_on_trial,
)
from ruleshift.reasoner.diagnosis.inquiry import Inquiry, Point
from ruleshift.reasoner.diagnosis.language import Language
from ruleshift.reasoner.diagnosis.members import memberships
from ruleshift.reasoner.diagnosis.round_numbers import digits, roundest
from ruleshift.reasoner.diagnosis.sieve import Sieve
from ruleshift.reasoner.diagnosis.values import names_for, numbers_for, old_number, values_like

_MOST_COMPILED_IN = 4
_MOST_ROUNDS = 8
_EVENTS_A_ROUND = 8


class ParameterSearch:
    """Looks for the parameters that would explain the discrepancy at `seed`."""

    def __init__(self, inquiry: Inquiry, seed: Point, language: Language) -> None:
        self._inquiry, self._seed, self._language = inquiry, seed, language
        self._seen = inquiry.replays[seed.log]
        self._rules, self._miss = self._seen.game.rules, inquiry.misses[seed]
        self._sieve: Callable[[Point], Sieve] = cache(
            lambda point: Sieve(inquiry.replays[point.log], point.event)
        )

    def likely(self) -> Iterator[Trial]:
        """Numbers, within their declared ranges, that the engine can change at will."""
        for name in self._quick_numbers:
            yield from self._trials(name, numbers_for(self._rules, name, self._miss), "parameter")

    def unlikely(self) -> Iterator[Trial]:
        """Parameters that shape the game, then what it lacks, then numbers out of range."""
        rules, miss = self._rules, self._miss
        slow_numbers = [name for name in self._numbers if name not in self._quick_numbers]
        for name in [*slow_numbers, *self._names][:_MOST_COMPILED_IN]:
            if name in slow_numbers:
                yield from self._trials(name, numbers_for(rules, name, miss), "parameter")
            else:
                yield from self._trials(name, names_for(rules, name), "symbolic_parameter")
        size = self._language.size("new_parameter")
        for membership in memberships(rules, [miss.subject or ""], size):
            yield from self._if_sound(membership)
        for name in self._sieve(self._seed).suspects.absent:
            yield from self._declared(name)
        for name in self._quick_numbers:
            values = numbers_for(rules, name, miss, wide=True)
            yield from self._trials(name, values, "parameter_out_of_range")

    @cached_property
    def _suspects(self) -> dict[Term, Term]:
        """The parameters that the prediction read and the log does not give, with their values."""
        log, read = self._seen.log, self._sieve(self._seed).suspects.parameters
        given = {*log.setup, *(log.public or ())}
        return {name: self._rules.parameters[name] for name in read if name not in given}

    @cached_property
    def _numbers(self) -> list[Term]:
        return [name for name, value in self._suspects.items() if isinstance(value, int)]

    @cached_property
    def _quick_numbers(self) -> list[Term]:
        """On an engine that can tune none, no number is slower to try than another."""
        tunable = self._seen.game.tunable
        return [name for name in self._numbers if name in tunable or not tunable]

    @cached_property
    def _names(self) -> list[Term]:
        """Those about a thing in the discrepancy, then those about others of its group."""
        concerned = _concerned(self._miss)
        groups = {
            name: (functor(name), value)
            for name, value in self._suspects.items()
            if not isinstance(value, int)
        }
        near = {name: groups[name] for name in groups if concerned >= set(arguments(name)[:1])}
        return [*near, *(n for n in groups if n not in near and groups[n] in near.values())]

    def _declared(self, name: Term) -> Iterator[Trial]:
        """One more parameter of a known kind, such as a seventh face's weight."""
        parameters, sieve = self._rules.parameters, self._sieve(self._seed)
        kin = [value for other, value in parameters.items() if functor(other) == functor(name)]
        values = values_like(kin)
        if name in sieve.suspects.early:
            # One step cannot test it, and each replay takes a compile, so it must be in the move.
            if not self._named_by_move().issuperset(arguments(name)):
                return
        elif values:
            values = self._also_fitting(name, sieve.narrowed(name, values), self._inquiry.misses)
        for value in values[:1]:
            size: float = self._language.size("new_parameter")
            if isinstance(value, int) and value not in kin:
                # Some number fits almost any line or two, so an unusual one must be paid for.
                size += digits(np.array(value)).item()
            summary, rules = f"{name} is new, and is {value}", (f"default({name}, {value}).",)
            yield from self._if_sound(Hypothesis(summary, rules, size))

    def _named_by_move(self) -> set[Term]:
        moves = self._seen.log.events[self._seed.event].moves
        return {thing for move in moves for action in move.values() for thing in arguments(action)}

    def _if_sound(self, hypothesis: Hypothesis) -> Iterator[Trial]:
        if (trial := put_on_trial(hypothesis, self._inquiry)) and trial.sound:
            yield trial

    def _trials(self, name: Term, tried: list[Term], kind: str) -> Iterator[Trial]:
        self._inquiry.begin(Work.PARAMETER, f"Trying {name}", 0, 1)
        values = self._sieve(self._seed).narrowed(name, tried)
        values = self._also_fitting(name, values, self._inquiry.misses)
        if values:
            values = self._sieve(self._seed).decided(name, values)
        trials: dict[Term, Trial | None] = {}
        # Trying both ends shows that the values between them fit as well.
        for _ in range(_MOST_ROUNDS):
            untried = [value for value in self._probes(name, values) if value not in trials]
            if not untried:
                break
            old = self._rules.parameters[name]
            hypothesis = parameter_change(name, old, untried[0], self._language.size(kind))
            trial = trials[untried[0]] = put_on_trial(hypothesis, self._inquiry)
            values = self._surviving(name, values, untried[0], trial)
        sound = [trial for value in self._probes(name, values) if (trial := trials.get(value))]
        if sound:
            bounds = _bounds(name, values, tried)
            size = sound[0].hypothesis.size
            if any(None in (each.low, each.high) for each in bounds):
                size += self._language.size("unbounded")
            yield replace(
                sound[0], hypothesis=replace(sound[0].hypothesis, bounds=bounds, size=size)
            )

    def _probes(self, name: Term, values: Sequence[Term]) -> list[Term]:
        numbers = [value for value in values if isinstance(value, int)]
        if not numbers:
            return list(values[:1])
        return [roundest(numbers, old_number(self._rules, name)), min(numbers), max(numbers)]

    def _surviving(
        self, name: Term, values: list[Term], value: Term, trial: Trial | None
    ) -> list[Term]:
        """The values that remain after one of them was tried on the whole of the logs."""
        if trial is None or not trial.sound:
            values = [other for other in values if other != value]
        if trial is None:
            return values
        broken = [
            point for point in trial.broken if point > self._seed and point not in trial.later
        ]
        for point in _spread(broken):
            values = self._sieve(point).narrowed(name, values) if values else []
        # Earlier events count too, unless the rule turns out to have changed since.
        return values if trial.later else self._also_fitting(name, values, trial.broken)

    def _also_fitting(self, name: Term, values: list[Term], points: Iterable[Point]) -> list[Term]:
        """Narrows the values by other events, passing over any that no value fits."""
        if name not in self._seen.game.tunable:
            # Each takes a call to clingo, so an attempt that is repeated is tried once.
            points = {self._attempt(point): point for point in points}.values()
        for point in _spread(list(points)):
            if len(values) > 1:
                values = self._sieve(point).narrowed(name, values) or values
        return values

    def _attempt(self, point: Point) -> object:
        """Equal for events at which the same action went wrong in the same way."""
        miss = self._inquiry.misses.get(point)
        return str(miss) if miss and miss.subject else point


def _spread(points: Sequence[Point]) -> Sequence[Point]:
    return points[:: max(1, len(points) // _EVENTS_A_ROUND)]


def _concerned(miss: Discrepancy) -> set[Term]:
    named = [miss.subject or "", *(each.name for each in miss.differences)]
    return {argument for term in named for argument in arguments(term)}


def _bounds(name: Term, values: Sequence[Term], tried: Sequence[Term]) -> tuple[Bounds, ...]:
    fitting = [value for value in values if isinstance(value, int)]
    if len(fitting) < 2:
        return ()
    low, high = min(fitting), max(fitting)
    open_above = high == max(tried, key=order)
    open_below = low == min(tried, key=order) and not open_above
    return (Bounds(str(name), None if open_below else low, None if open_above else high),)
