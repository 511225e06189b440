"""Explains a discrepancy by one changed parameter."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache

import numpy as np

from ruleshift.asp.language import vocabulary
from ruleshift.asp.rules import Rules
from ruleshift.asp.terms import MAX_INTEGER, Term, arguments, functor, order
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

_MOST_VALUES = 20_000
_MOST_COMPILED_IN = 4
_MOST_ROUNDS = 8
_EVENTS_A_ROUND = 8


class ParameterSearch:
    """Looks for the parameters that would explain the discrepancy at `seed`."""

    def __init__(self, inquiry: Inquiry, seed: Point, language: Language) -> None:
        self._inquiry, self._seed, self._language = inquiry, seed, language
        self._seen = inquiry.replays[seed.log]
        self._rules = self._seen.game.rules
        self._sieve: Callable[[Point], Sieve] = cache(
            lambda point: Sieve(inquiry.replays[point.log], point.event)
        )

    def likely(self) -> Iterator[Trial]:
        """Numbers, within their declared ranges, that the engine can change at will."""
        for name in self._suspects(quick=True):
            yield from self._trials(name, self._numbers(name, wide=False), "parameter")

    def unlikely(self) -> Iterator[Trial]:
        """Parameters that shape the game, then what it lacks, then numbers out of range."""
        for name in self._suspects(quick=False)[:_MOST_COMPILED_IN]:
            if isinstance(self._rules.parameters[name], int):
                yield from self._trials(name, self._numbers(name, wide=False), "parameter")
            else:
                yield from self._trials(name, self._names(name), "symbolic_parameter")
        subject, size = (
            self._inquiry.misses[self._seed].subject,
            self._language.size("new_parameter"),
        )
        for membership in memberships(self._rules, [subject or ""], size):
            yield from self._if_sound(membership)
        for name in self._sieve(self._seed).suspects.absent:
            yield from self._declared(name)
        for name in self._suspects(quick=True):
            yield from self._trials(name, self._numbers(name, wide=True), "parameter_out_of_range")

    def _suspects(self, *, quick: bool) -> list[Term]:
        log, tunable = self._seen.log, self._seen.game.tunable
        known = {*log.setup, *(log.public or ())}
        names = [name for name in self._sieve(self._seed).suspects.parameters if name not in known]
        numeric = [name for name in names if isinstance(self._rules.parameters[name], int)]
        fast = [name for name in numeric if name in tunable or not tunable]
        if quick:
            return fast
        concerned = _concerned(self._inquiry.misses[self._seed])
        symbolic = [
            name for name in names if name not in numeric and concerned >= set(arguments(name)[:1])
        ]
        # A thing may also have left a group that it shared with one of those, such as a colour.
        groups = {(functor(name), self._rules.parameters[name]) for name in symbolic}
        symbolic += [
            name
            for name in names
            if (functor(name), self._rules.parameters[name]) in groups and name not in symbolic
        ]
        return [name for name in numeric if name not in fast] + symbolic

    def _numbers(self, name: Term, *, wide: bool) -> list[Term]:
        """Values to try, with those that the size of the discrepancy suggests first."""
        old = self._old_number(name)
        low, high = _declared_range(self._rules, name) or _guessed_range(old)
        hinted = _hinted(old, self._inquiry.misses[self._seed])
        if wide:
            low, high = min(low, 0) * 10, max(high, 10) * 10
        else:
            hinted = [number for number in hinted if low <= number <= high]
        centre = min(max(old, low + _MOST_VALUES // 2), high - _MOST_VALUES // 2)
        near = range(max(low, centre - _MOST_VALUES // 2), min(high, centre + _MOST_VALUES) + 1)
        numbers = dict.fromkeys([*hinted, *sorted(near, key=lambda number: abs(number - old))])
        return [number for number in numbers if number != old]

    def _old_number(self, name: Term) -> int:
        old = self._rules.parameters[name]
        return old if isinstance(old, int) else 0

    def _names(self, name: Term) -> list[Term]:
        """The values of every kind of parameter that can have this one's value."""
        parameters = self._rules.parameters
        kinds = {functor(other) for other, value in parameters.items() if value == parameters[name]}
        values = {value for other, value in parameters.items() if functor(other) in kinds}
        values |= set(self._rules.players) if parameters[name] in self._rules.players else set()
        return sorted(values - {parameters[name]}, key=order)

    def _declared(self, name: Term) -> Iterator[Trial]:
        """One more parameter of a known kind, such as a seventh face's weight."""
        parameters = self._rules.parameters
        kin = [value for other, value in parameters.items() if functor(other) == functor(name)]
        values, sieve = sorted(kin, key=kin.count)[-1:], self._sieve(self._seed)
        if name in sieve.suspects.early:
            # One step cannot test it, and each replay takes a compile, so it must be in the move.
            moves = self._seen.log.events[self._seed.event].moves
            made = {
                leaf for move in moves for action in move.values() for leaf in arguments(action)
            }
            values *= made.issuperset(arguments(name))
        elif values:
            most = max((abs(value) for value in kin if isinstance(value, int)), default=None)
            values += range(0 if most is None else _guessed_range(most)[1] + 1)
            values = sieve.narrowed(name, list(dict.fromkeys(values)))
            values = self._also_fitting(name, values, list(self._inquiry.misses))
        for value in values[:1]:
            size: float = self._language.size("new_parameter")
            # Some number fits almost any line or two, so an unusual one must be paid for.
            size += (
                digits(np.array(value)).item() if isinstance(value, int) and value not in kin else 0
            )
            summary, rules = f"{name} is new, and is {value}", (f"default({name}, {value}).",)
            yield from self._if_sound(Hypothesis(summary, rules, size))

    def _if_sound(self, hypothesis: Hypothesis) -> Iterator[Trial]:
        if (trial := put_on_trial(hypothesis, self._inquiry)) and trial.sound:
            yield trial

    def _trials(self, name: Term, tried: list[Term], kind: str) -> Iterator[Trial]:
        self._inquiry.begin(Work.PARAMETER, f"Trying {name}", 0, 1)
        values = self._sieve(self._seed).narrowed(name, tried)
        values = self._also_fitting(name, values, list(self._inquiry.misses))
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
        return [roundest(numbers, self._old_number(name)), min(numbers), max(numbers)]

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

    def _also_fitting(self, name: Term, values: list[Term], points: Sequence[Point]) -> list[Term]:
        """Narrows the values by other events, passing over any that no value fits."""
        if name not in self._seen.game.tunable:
            # Each takes a call to clingo, so an attempt that is repeated is tried once.
            misses = self._inquiry.misses
            alike = {(p in misses and misses[p].subject and str(misses[p])) or p: p for p in points}
            points = list(alike.values())
        for point in _spread(points):
            if len(values) > 1:
                values = self._sieve(point).narrowed(name, values) or values
        return values


def _spread(points: Sequence[Point]) -> Sequence[Point]:
    return points[:: max(1, len(points) // _EVENTS_A_ROUND)]


def _concerned(miss: Discrepancy) -> set[Term]:
    named = [miss.subject or "", *(each.name for each in miss.differences)]
    return {argument for term in named for argument in arguments(term)}


def _declared_range(rules: Rules, name: Term) -> tuple[int, int] | None:
    for other, low, high in rules.setup.rows(vocabulary.RANGE):
        if other == name and isinstance(low, int) and isinstance(high, int):
            return low, high
    return None


def _guessed_range(old: int) -> tuple[int, int]:
    reach = max(100, 5 * abs(old))
    return (-reach if old < 0 else 0), reach


def _hinted(old: int, miss: Discrepancy) -> list[int]:
    """Where the parameter would be if it counted a few times toward a wrong number."""
    gaps = {
        each.observed - each.expected
        for each in miss.differences
        if isinstance(each.observed, int) and isinstance(each.expected, int)
    }
    shifts = (
        sign * gap // times for times in range(1, 13) for gap in sorted(gaps) for sign in (1, -1)
    )
    return [old + shift for shift in shifts if abs(old + shift) <= MAX_INTEGER]


def _bounds(name: Term, values: Sequence[Term], tried: Sequence[Term]) -> tuple[Bounds, ...]:
    fitting = [value for value in values if isinstance(value, int)]
    if len(fitting) < 2:
        return ()
    low, high = min(fitting), max(fitting)
    open_above = high == max(tried, key=order)
    open_below = low == min(tried, key=order) and not open_above
    return (Bounds(str(name), None if open_below else low, None if open_above else high),)
