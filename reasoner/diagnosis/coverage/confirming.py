"""Works out what some logs confirm, by asking which other rules they would have contradicted."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress

import numpy as np

from ruleshift.asp.clingo_game import ClingoGame
from ruleshift.asp.game import Game, Integers
from ruleshift.asp.language import vocabulary
from ruleshift.asp.language.overlays import as_written
from ruleshift.asp.problems import InputError, Location
from ruleshift.asp.terms import MAX_INTEGER, MIN_INTEGER, Term
from ruleshift.reasoner.diagnosis.coverage.claims import Coverage, ParameterClaim, RuleClaim
from ruleshift.reasoner.diagnosis.coverage.switches import (
    Switchboard,
    parameters_behind,
    switchboard,
)
from ruleshift.reasoner.diagnosis.coverage.witnesses import Variant, Witnesses
from ruleshift.reasoner.diagnosis.inquiry import Inquiry
from ruleshift.reasoner.diagnosis.judging import Judge
from ruleshift.reasoner.diagnosis.recoding import recoded
from ruleshift.reasoner.diagnosis.replay import Replay
from ruleshift.reasoner.diagnosis.setting import game_of

# Variants to try together, the rows to try them on, and what to try once each has fallen.
_Round = tuple[list[Variant], Integers, dict[Variant, Variant]]
_ENDING = (vocabulary.TERMINAL, vocabulary.GOAL)


def coverage_of(inquiry: Inquiry) -> Coverage | None:
    """None unless the game runs on the native engine, as this takes thousands of variants."""
    game = inquiry.theory.game
    if isinstance(game, ClingoGame):
        return None
    board = switchboard(game)
    # Rules that range over every parameter would take the switches for part of the game.
    if board.game.fluents != game.fluents or not board.game.tunable >= {*board.rules.values()}:
        return None
    survey = _Survey(game, board, {name for seen in inquiry.replays for name in seen.log.setup})
    for number, seen in enumerate(inquiry.replays[inquiry.since.log :], inquiry.since.log):
        inquiry.progress("Finding what the logs confirm", number, len(inquiry.replays))
        survey.add(seen, inquiry.since.event if number == inquiry.since.log else 0)
    return survey.coverage()


class _Survey:
    """The variants of the rules that are still standing, and where the others fell."""

    def __init__(self, game: Game, board: Switchboard, setup: set[Term]) -> None:
        self._game, self._board = game, board
        self._values, tunable = game.rules.parameters, game.tunable
        self._starting = parameters_behind(game.rules, [vocabulary.INIT])
        read = (self._starting | parameters_behind(game.rules)) - setup
        self._names = [name for name in self._values if name in read]
        self._switches = [Variant(switch, 0) for switch in board.rules.values()]
        self._preconditions = [
            Variant(board.rules[source], 0)
            for source, head in board.heads.items()
            if head == vocabulary.REFUSED
        ]
        self._switches += (
            Variant(switch, 0) for name, switch in board.hidden.items() if name not in tunable
        )
        # Each number's far variants, below and above, and the near one on the same side.
        self._sides: list[dict[Variant, Variant]] = [{}, {}]
        for name in self._names:
            if name in tunable and isinstance(value := self._values[name], int):
                for side, sign in zip(self._sides, (-1, 1), strict=True):
                    far, near = (_shifted(name, value, sign * x) for x in (abs(value) or 1, 1))
                    side[far] = near
        graph = game.rules.dependencies
        ending = {as_written(predicate) for predicate in graph.needed_for(_ENDING)}
        closing = parameters_behind(game.rules, _ENDING)
        self._ending = {
            *(board.rules[source] for source, head in board.heads.items() if head in ending),
            *(board.hidden.get(name, name) for name in closing - tunable),
            *closing,
        }
        self._fallen: dict[Variant, Location] = {}
        self._shown: dict[Term, Location] = {}

    def add(self, seen: Replay, since: int) -> None:
        log = seen.log
        game = game_of(self._board.game, log)
        if not since:
            self._read_header(seen)
        witnesses = Witnesses(seen, game, since)

        refusing = self._standing(self._preconditions, game)
        others = [each for each in self._standing(self._switches, game) if each not in refusing]
        rounds: list[_Round] = [(refusing, witnesses.refusals, {}), (others, witnesses.rows, {})]
        for side in self._sides:
            due = (near if far in self._fallen else far for far, near in side.items())
            heirs = {far: near for far, near in side.items() if far != near}
            rounds.append((self._standing(due, game), witnesses.rows, heirs))
        for variants, rows, heirs in rounds:
            for variant, event in witnesses.against(variants, rows, heirs):
                self._fallen.setdefault(variant, Location(log.file, log.events[event].line))
        self._read_ending(seen, game, since)

    def _standing(self, variants: Iterable[Variant], game: Game) -> list[Variant]:
        tunable = game.tunable
        return [each for each in variants if each not in self._fallen and each.name in tunable]

    def _numbers(self) -> Iterator[Variant]:
        return (variant for side in self._sides for pair in side.items() for variant in pair)

    def _read_header(self, seen: Replay) -> None:
        """It shows the public parameters outright, and others through the starting state."""
        log, start = seen.log, seen.game.rules.start
        header = Location(log.file, log.first_line)
        for name, value in (log.public or {}).items():
            if self._values.get(name) == value:
                self._shown.setdefault(name, header)
        agreed = [name for name in log.state if start.get(name) == log.state[name]]
        for variant in () if log.resumed else self._standing(self._numbers(), seen.game):
            if variant.name in self._starting:
                with suppress(InputError):
                    other = seen.game.with_parameters({variant.name: variant.value}).rules.start
                    if any(other.get(name) != start[name] for name in agreed):
                        self._fallen[variant] = header

    def _read_ending(self, seen: Replay, game: Game, since: int) -> None:
        last = len(seen.log.events) - 1
        if last < since or seen.log.events[last].goals is None:
            return
        if last in seen.misses or seen.doubted[last]:
            return
        event, judge = seen.log.events[last], Judge(game, seen.log)
        state = recoded(seen.states[last, None], seen.game, game)
        for variant in self._standing([*self._switches, *self._numbers()], game):
            if variant.name in self._ending:
                with suppress(InputError):
                    varied = {variant.name: np.array([variant.value])}
                    if not judge.advance(state, event, varied)[0][0]:
                        self._fallen[variant] = Location(seen.log.file, event.line)

    def coverage(self) -> Coverage:
        board = self._board
        rules = [
            RuleClaim(source, board.heads[source], self._fallen.get(Variant(switch, 0)))
            for source, switch in board.rules.items()
        ]
        pairs: dict[Term, list[tuple[Variant, Variant]]] = {}
        for side in self._sides:
            for far, near in side.items():
                pairs.setdefault(far.name, []).append((far, near))
        return Coverage(rules, [self._claim(name, pairs.get(name, [])) for name in self._names])

    def _claim(self, name: Term, pairs: Sequence[tuple[Variant, Variant]]) -> ParameterClaim:
        variants = tuple(far for far, _ in pairs)
        if not pairs and name in self._board.hidden:
            variants = (Variant(self._board.hidden[name], 0),)
        places = [self._shown.get(name), *map(self._fallen.get, variants)]
        exact = name in self._shown or (
            bool(pairs) and all(near in self._fallen for _, near in pairs)
        )
        place = next(filter(None, places), None)
        return ParameterClaim(name, self._values[name], place, exact, bool(variants or place))


def _shifted(name: Term, value: int, shift: int) -> Variant:
    return Variant(name, max(MIN_INTEGER, min(value + shift, MAX_INTEGER)))
