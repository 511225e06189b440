"""Explains a discrepancy by one changed parameter."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property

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
from ruleshift.reasoner.diagnosis.sieve import Sieves, spread
from ruleshift.reasoner.diagnosis.values import names_for, numbers_for, old_number, values_like

_MOST_COMPILED_IN = 4
_MOST_ROUNDS = 8


class ParameterSearch:
    """Looks for the parameters that would explain the discrepancy at `seed`."""

    def __init__(self, inquiry: Inquiry, seed: Point, language: Language) -> None:
        self._inquiry, self._seed, self._language = inquiry, seed, language
        self._seen = inquiry.replays[seed.log]
        self._rules, self._miss = self._seen.game.rules, inquiry.misses[seed]
        self._sieves = Sieves(inquiry)
        self._sieve = self._sieves.at(seed)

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
        for hypothesis in self._additions():
            if (trial := put_on_trial(hypothesis, self._inquiry)) and trial.sound:
                yield trial
        for name in self._quick_numbers:
            values = numbers_for(rules, name, miss, wide=True)
            yield from self._trials(name, values, "parameter_out_of_range")

    @cached_property
    def _suspects(self) -> dict[Term, Term]:
        """The parameters that the prediction read and the log does not give, with their values."""
        log, read = self._seen.log, self._sieve.suspects.parameters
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

    def _additions(self) -> Iterator[Hypothesis]:
        """One more thing in a list, or one more parameter, such as a seventh face's weight."""
        size = self._language.size("new_parameter")
        yield from memberships(self._rules, [self._miss.subject or ""], size)
        for name in self._sieve.suspects.absent:
            kin = [v for k, v in self._rules.parameters.items() if functor(k) == functor(name)]
            for value in self._first_values(name, values_like(kin))[:1]:
                # Some number fits almost any line or two, so an unusual one must be paid for.
                unusual = isinstance(value, int) and value not in kin
                cost = size + (digits(np.array(value)).item() if unusual else 0)
                rules = (f"default({name}, {value}).",)
                yield Hypothesis(f"{name} is new, and is {value}", rules, cost)

    def _first_values(self, name: Term, values: list[Term]) -> list[Term]:
        if values and name not in self._sieve.suspects.early:
            return self._fitting(name, values)
        # One step cannot test it, and each replay takes a compile, so it must be in the move.
        moves = self._seen.log.events[self._seed.event].moves
        named = {thing for move in moves for action in move.values() for thing in arguments(action)}
        return values if named.issuperset(arguments(name)) else []

    def _fitting(self, name: Term, values: list[Term]) -> list[Term]:
        """Those that fit the seed, and as many of the other discrepancies as can be."""
        return self._sieves.refined(name, self._sieve.narrowed(name, values), self._inquiry.misses)

    def _trials(self, name: Term, tried: list[Term], kind: str) -> Iterator[Trial]:
        self._inquiry.begin(Work.PARAMETER, f"Trying {name}", 0, 1)
        if values := self._fitting(name, tried):
            values = self._sieve.decided(name, values)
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
        for point in spread(broken):
            values = self._sieves.at(point).narrowed(name, values) if values else []
        # Earlier events count too, unless the rule turns out to have changed since.
        return values if trial.later else self._sieves.refined(name, values, trial.broken)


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
