"""What exactly went otherwise than the rules predict."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from enum import Enum, StrEnum

import numpy as np

from ruleshift.asp.game import Game
from ruleshift.asp.language import vocabulary
from ruleshift.asp.language.evaluation import may_unify
from ruleshift.asp.language.syntax import ANONYMOUS, Atom, expression_of
from ruleshift.asp.position import Position
from ruleshift.asp.problems import Location
from ruleshift.asp.rules import Move, Rules
from ruleshift.asp.terms import Term, functor, term_to_data
from ruleshift.reasoner.diagnosis.judging import Verdict, allows
from ruleshift.reasoner.phrases import log_line_as_json


class NoveltyClass(StrEnum):
    """The four classes of Thai et al. (2022)."""

    ACTION_EFFECT = "action_effect"
    ACTION_PRECONDITION = "action_precondition"
    STATE_TRIGGER = "state_trigger"
    NEW_ENTITY = "new_entity"


class Kind(Enum):
    """Each value completes a sentence, in which `{}` is the subject."""

    LAYOUT = "the layout is not the one in the rules"
    START = "the game starts in another state"
    UNKNOWN_FLUENT = "the rules have no fluent {}"
    UNKNOWN_PLAYER = "the rules have no player {}"
    UNKNOWN_ACTION = "the rules have no action {}"
    UNKNOWN_OUTCOME = "the rules do not let chance pick {} here"
    LEGAL_REFUSED = "{} is legal, but was refused"
    ILLEGAL_ACCEPTED = "{} is illegal, but was accepted"
    LEFT_OUT = "{} had to move, but did not"
    ACTION_EFFECT = "{} had other effects"
    CHANCE_EFFECT = "{} was followed by other effects"
    NO_ACTION = "the state changed with no action behind it"
    PLAYED_ON = "the game should be over, but went on"
    ENDED_EARLY = "the game should go on, but ended"
    PAYOFF = "the game ended with other payoffs"
    FAULT = "the rules cannot compute what {} does here"
    DRIFT = "chance does not pick {} as the rules say"


EFFECTS = (Kind.ACTION_EFFECT, Kind.CHANCE_EFFECT, Kind.NO_ACTION)
ENDINGS = (Kind.ENDED_EARLY, Kind.PAYOFF)

_CLASSES = {
    Kind.START: NoveltyClass.STATE_TRIGGER,
    Kind.CHANCE_EFFECT: NoveltyClass.STATE_TRIGGER,
    Kind.NO_ACTION: NoveltyClass.STATE_TRIGGER,
    Kind.ACTION_EFFECT: NoveltyClass.ACTION_EFFECT,
    Kind.LEGAL_REFUSED: NoveltyClass.ACTION_PRECONDITION,
    Kind.ILLEGAL_ACCEPTED: NoveltyClass.ACTION_PRECONDITION,
    Kind.LEFT_OUT: NoveltyClass.ACTION_PRECONDITION,
}
_MOST_SHOWN = 4


@dataclass(frozen=True)
class Difference:
    """A value that is not the expected one. None stands for one that does not exist."""

    name: Term
    expected: Term | None
    observed: Term | None

    def __str__(self) -> str:
        expected, observed = ("nothing" if v is None else v for v in (self.expected, self.observed))
        return f"{self.name}: expected {expected}, saw {observed}"

    def as_json(self) -> dict[str, object]:
        values = {"name": self.name, "expected": self.expected, "observed": self.observed}
        return {key: None if term is None else term_to_data(term) for key, term in values.items()}


@dataclass(frozen=True)
class Discrepancy:
    """A line that breaks the rules. `subject` is the action, player or fluent concerned.

    `beside` is the rest of a joint move, where the effects do not show whose action is to blame.
    """

    location: Location
    kind: Kind
    subject: Term | None = None
    mover: Term | None = None
    differences: tuple[Difference, ...] = ()
    beside: tuple[tuple[Term, Term], ...] = ()

    @property
    def novelty_class(self) -> NoveltyClass:
        return _CLASSES.get(self.kind, NoveltyClass.NEW_ENTITY)

    @property
    def pattern(self) -> tuple[Kind, str]:
        """Equal for discrepancies that look like the same change, seen again."""
        if self.subject is None or isinstance(self.subject, int):
            return self.kind, ""
        return self.kind, functor(self.subject)

    @property
    def errors(self) -> frozenset[Term]:
        """The separate things that are wrong. Mending any one of them is progress."""
        wrong = {difference.name for difference in self.differences}
        return frozenset(wrong if self.kind in (*EFFECTS, Kind.PAYOFF) else wrong | {"legality"})

    @property
    def headline(self) -> str:
        if self.mover in (None, vocabulary.CHANCE_PLAYER):
            return self.kind.value.format(self.subject)
        move = [(self.mover, self.subject), *self.beside]
        return self.kind.value.format(" with ".join(f"{act} by {who}" for who, act in move))

    def __str__(self) -> str:
        shown = "; ".join(map(str, self.differences[:_MOST_SHOWN]))
        more = len(self.differences) - _MOST_SHOWN
        details = f"{shown}; and {more} more" if more > 0 else shown
        return f"{self.headline} ({details})" if details else self.headline

    def as_json(self) -> dict[str, object]:
        return {
            **log_line_as_json(self.location),
            "kind": self.kind.name.lower(),
            "summary": self.headline,
            "differences": [difference.as_json() for difference in self.differences],
        }


def describe(game: Game, verdict: Verdict, location: Location) -> Discrepancy:
    """The first thing that is amiss in the verdict on one state, which does not fit."""
    event = verdict.event
    differences = tuple(_differences(game, verdict))
    for index, move in enumerate(event.moves):
        if breach := _breach(game, verdict, index, move):
            kind, mover = breach
            if mover is not None and mover in move and kind != Kind.UNKNOWN_PLAYER:
                return Discrepancy(location, kind, move[mover], mover, differences)
            return Discrepancy(location, kind, mover, None, differences)
    if not differences and event.goals is not None:
        return _ending(Position(game, verdict.after[0]), event.goals, location)
    if not (event.moves and event.accepted):
        return Discrepancy(location, Kind.NO_ACTION, differences=differences)
    (mover, action), *beside = event.moves[-1].items()
    kind = Kind.CHANCE_EFFECT if mover == vocabulary.CHANCE_PLAYER else Kind.ACTION_EFFECT
    return Discrepancy(location, kind, action, mover, differences, tuple(beside))


def _differences(game: Game, verdict: Verdict) -> Iterator[Difference]:
    for slot in np.flatnonzero(verdict.wrong[0]).tolist():
        fluent = game.fluents[slot]
        predicted = game.decode(int(verdict.states[-1][0, slot]))
        seen = game.decode(int(verdict.after[0, slot]))
        if fluent in verdict.event.leeway:  # Rounding is not part of the difference.
            low, high = verdict.event.leeway[fluent]
            seen = high if isinstance(predicted, int) and predicted > high else low
        yield Difference(fluent, predicted, seen)


def _breach(
    game: Game, verdict: Verdict, index: int, move: Move
) -> tuple[Kind, Term | None] | None:
    """How a move's legality went against the rules, and whose."""
    event, step = verdict.event, verdict.steps[index]
    position = Position(game, verdict.states[index][0])
    strangers = [mover for mover in move if mover not in game.movers]
    if strangers:
        return (Kind.UNKNOWN_PLAYER, strangers[0]) if event.accepted else None
    allowed = dict(zip(game.movers, step.allowed[0].tolist(), strict=True))
    if step.faulty[0]:
        allowed = {mover: allows(position, mover, action) for mover, action in move.items()}
    illegal = [mover for mover in move if not allowed[mover]]
    if not event.accepted:
        legal = [mover for mover in event.refused or (() if illegal else move) if allowed[mover]]
        if legal:
            return Kind.LEGAL_REFUSED, min(legal, key=game.movers.index)
        illegal = [mover for mover in illegal if event.refused and mover not in event.refused]
    if illegal and step.terminal[0] and not step.faulty[0]:
        return Kind.PLAYED_ON, None
    if illegal:
        return _illegality(game.rules, illegal[0], move[illegal[0]]), illegal[0]
    if event.accepted and step.faulty[0]:
        return Kind.FAULT, next(iter(move))
    left_out = [mover for mover, ok in allowed.items() if not ok and event.accepted]
    return (Kind.LEFT_OUT, left_out[0]) if left_out else None


def _illegality(rules: Rules, mover: Term, action: Term) -> Kind:
    if mover == vocabulary.CHANCE_PLAYER:
        return Kind.UNKNOWN_OUTCOME
    tried = Atom("", (ANONYMOUS, expression_of(action)))
    offered = (
        Atom("", rule.head.args)
        for layer in rules.layers[1:]
        for rule in layer.rules
        if rule.head.signature in (vocabulary.OPTION, vocabulary.OPEN)
    )
    known = any(may_unify(tried, head) for head in offered)
    return Kind.ILLEGAL_ACCEPTED if known else Kind.UNKNOWN_ACTION


def _ending(position: Position, goals: Mapping[Term, Term], location: Location) -> Discrepancy:
    over = bool(position.query(vocabulary.TERMINAL))
    expected = position.goals() if over else {}
    differences = (
        Difference(player, expected.get(player), payoff)
        for player, payoff in goals.items()
        if expected.get(player) != payoff
    )
    return Discrepancy(
        location, Kind.PAYOFF if over else Kind.ENDED_EARLY, differences=tuple(differences)
    )
