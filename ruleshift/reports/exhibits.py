"""A novelty's first evidence: one question put to the old rules and the new, and the board."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import NamedTuple

from ruleshift.asp.clingo_game import ClingoGame
from ruleshift.asp.language.reading import parse_layer
from ruleshift.asp.language.syntax import Source
from ruleshift.asp.language.vocabulary import CHANCE_PLAYER
from ruleshift.asp.position import Position
from ruleshift.asp.problems import InputError
from ruleshift.asp.rules import Move, Rules, State
from ruleshift.asp.terms import Term, arguments, functor
from ruleshift.reasoner.diagnosis.chance.drifts import Drift
from ruleshift.reasoner.diagnosis.discrepancies import EFFECTS, Discrepancy, Kind
from ruleshift.reasoner.diagnosis.novelties import Novelty
from ruleshift.reasoner.diagnosis.replay import Replay
from ruleshift.reasoner.diagnosis.report import Diagnosis
from ruleshift.reasoner.diagnosis.setting import game_of
from ruleshift.reasoner.explanation.explain import explain
from ruleshift.reasoner.explanation.wording import played
from ruleshift.reports.board_drawing import Drawing, draw
from ruleshift.reports.boards import board_of
from ruleshift.reports.changes import Passage, changed_rules
from ruleshift.reports.trees import Fold, folded, without_frame

# Its lines are those of the file that `--save` writes.
_LEARNED = "<learned>"
_OF_LEGALITY = (
    *(Kind.LEGAL_REFUSED, Kind.ILLEGAL_ACCEPTED),
    *(Kind.UNKNOWN_ACTION, Kind.UNKNOWN_OUTCOME),
)


class Answer(NamedTuple):
    """`tree` leaves out the frame, and `whole` does not. With neither, the verdict says why."""

    verdict: str
    tree: Fold | None = None
    whole: Fold | None = None
    remarks: Sequence[str] = ()


class _Question(NamedTuple):
    query: str
    state: State
    moves: Sequence[Move] = ()
    of_fluent: bool = False


@dataclass(frozen=True)
class Exhibit:
    """`states` has the state before each of the line's moves, and then the one that was seen."""

    diagnosis: Diagnosis
    novelty: Novelty
    seen: Replay
    states: Sequence[State]
    moves: Sequence[Move]
    accepted: bool = True

    @classmethod
    def of(cls, diagnosis: Diagnosis, novelty: Novelty) -> Exhibit:
        first = novelty.evidence[0]
        seen = next(x for x in diagnosis.inquiry.replays if x.log.file == first.location.file)
        events = seen.log.events
        on_line = [i for i, event in enumerate(events) if event.line == first.location.line]
        if not on_line:
            return cls(diagnosis, novelty, seen, [seen.game.decode_state(seen.states[0])], ())
        concerned = [i for i in on_line if _step_of(first, events[i].moves) is not None]
        verdict = seen.verdict((concerned or on_line)[-1])
        event = verdict.event
        rows = [*verdict.states[: max(1, len(event.moves))], verdict.after]
        states = [seen.game.decode_state(row[0]) for row in rows]
        return cls(diagnosis, novelty, seen, states, event.moves, event.accepted)

    @property
    def evidence(self) -> Discrepancy:
        return self.novelty.evidence[0]

    @property
    def played(self) -> str:
        return "; ".join(map(played, self.moves)) + ("" if self.accepted else ", and is refused")

    @cached_property
    def old_rules(self) -> list[Passage]:
        layer = parse_layer("\n".join(self.novelty.rules), _LEARNED)
        return changed_rules(self._given, layer)

    @cached_property
    def old(self) -> Answer | None:
        tags = {x: old.fate for old in self.old_rules for x in old.sources if old.fate != "kept"}
        return self._answer(self._given, tags, side=0)

    @cached_property
    def new(self) -> Answer | None:
        if not self.novelty.rules:
            return None
        layer = parse_layer(self.diagnosis.overlay(), _LEARNED)
        tags = {rule.source: "learned" for rule in layer.rules}
        return self._answer(Rules([*self._given.layers, layer]), tags, side=1)

    @cached_property
    def board(self) -> Drawing | None:
        """Outlined are the cells that the line changes or, for a layout, those that are new."""
        rules = self.seen.game.rules
        if not (board := board_of(rules, self.states[0])):
            return None
        if self.evidence.kind is Kind.LAYOUT:
            other = board_of(self._given, self._given.start)
        else:
            other = board_of(rules, self.states[-1])
        return draw(board, board.differences(other or board))

    @property
    def _given(self) -> Rules:
        return self.diagnosis.inquiry.theory.base.rules

    def _answer(self, rules: Rules, tags: Mapping[Source, str], side: int) -> Answer | None:
        if not (asked := self._question()):
            return None
        # A parameter that changed twice has other values here than at either end of the logs.
        changes = self.novelty.hypothesis.parameters if self.novelty.hypothesis else {}
        try:
            values = {
                name: both[side] for name, both in changes.items() if name in rules.parameters
            }
            then = {
                name: value for name, value in values.items() if rules.parameters[name] != value
            }
            game = ClingoGame(rules.with_parameters(then))
            played_on = game if self.evidence.kind is Kind.LAYOUT else game_of(game, self.seen.log)
            position = Position.of(played_on, asked.state)
            found = explain(position, asked.query, asked.moves, changed=asked.of_fluent)
            brief = without_frame(found.proof)
            whole = None if brief is found.proof else folded(found.proof, {})
            # With several steps the remarks list them, as the page does already.
            remarks = found.remarks if len(asked.moves) < 2 else ()
            return Answer(found.verdict, folded(brief, tags), whole, remarks)
        except InputError as error:
            return Answer(f"They have no answer: {error.problems[0].cause}.")

    def _question(self) -> _Question | None:
        first, (before, *_), after = self.evidence, self.states, self.states[-1]
        step = _step_of(first, self.moves) or 0
        name = _most_telling(first, self.seen.game.players)
        if first.kind in EFFECTS and name is not None:
            return _Question(str(name), before, self.moves if self.accepted else (), of_fluent=True)
        if first.kind in _OF_LEGALITY:
            return _Question(f"legal({first.mover}, {first.subject})", self.states[step])
        if isinstance(self.novelty, Drift) and self.novelty.estimates:
            outcome = self.novelty.estimates[0].outcome
            return _Question(f"outcome({outcome}, _)", self.states[step])
        return {
            Kind.LAYOUT: _Question(f"param({name}, _)", before),
            Kind.START: _Question(f"start({name}, _)", before),
            Kind.UNKNOWN_FLUENT: _Question(f"start({name}, _)", before),
            Kind.LEFT_OUT: _Question(f"legal({first.subject}, _)", before),
            Kind.PLAYED_ON: _Question("terminal", before),
            Kind.ENDED_EARLY: _Question("terminal", after),
            Kind.PAYOFF: _Question(f"goal({name}, _)", after),
        }.get(first.kind)


def _step_of(evidence: Discrepancy, moves: Sequence[Move]) -> int | None:
    """Which of a line's moves the evidence is about."""
    for step, move in enumerate(moves):
        made = move.get(evidence.mover or CHANCE_PLAYER)
        if made is not None and evidence.subject is not None and _fits(made, evidence.subject):
            return step
    return None


def _fits(action: Term, pattern: Term) -> bool:
    """A source of chance is named with blanks, as `die(1,_)`."""
    pairs = zip(arguments(action), arguments(pattern), strict=False)
    return functor(action) == functor(pattern) and all(part in (own, "_") for own, part in pairs)


def _most_telling(evidence: Discrepancy, players: Sequence[Term]) -> Term | None:
    """Of the values that are wrong, the mover's own, or else any player's."""
    wrong = [difference.name for difference in evidence.differences]
    movers = (name for name in wrong if evidence.mover in arguments(name))
    anyones = (name for name in wrong if any(part in players for part in arguments(name)))
    return next(chain(movers, anyones, wrong), None)
