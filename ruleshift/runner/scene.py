"""Where a case stands when an expectation is checked, and what a failed one reports."""

from __future__ import annotations

import textwrap
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from ruleshift.asp.game import Game
from ruleshift.asp.language.syntax import Atom, Expression, expression_of
from ruleshift.asp.logs.events import Log
from ruleshift.asp.position import Position
from ruleshift.asp.problems import Location
from ruleshift.asp.rules import Move
from ruleshift.asp.terms import Term
from ruleshift.documents.fields import blaming
from ruleshift.reasoner.diagnosis.moments import Moment
from ruleshift.reasoner.explanation.explain import explain
from ruleshift.runner.spelling import Spelling

_spelling_of = lru_cache(maxsize=8)(Spelling)


@dataclass(frozen=True)
class Failure:
    location: Location
    subject: str
    expected: str
    actual: str
    proof: str = ""

    def __str__(self) -> str:
        details = f"expected  {self.expected}\nactual    {self.actual}\n{self.proof}".rstrip()
        return f"{self.location}: {self.subject}\n{textwrap.indent(details, '    ')}"

    def as_json(self) -> dict[str, object]:
        return {
            "file": self.location.file,
            "line": self.location.line,
            "subject": self.subject,
            "expected": self.expected,
            "actual": self.actual,
            "proof": self.proof,
        }


@dataclass(frozen=True)
class Scene:
    """One point of a case.

    game    the rules as the case names them, without any log's own set-up
    logs    the case's logs, up to its line
    locate  finds the moment, which takes a replay if there is a log, and so waits until needed
    past    each earlier position of the case, with the move that was made from it
    """

    game: Game
    logs: Sequence[Log]
    locate: Callable[[], Moment]
    past: tuple[Moment, ...] = ()

    @cached_property
    def moment(self) -> Moment:
        return self.locate()

    @property
    def position(self) -> Position:
        return self.moment.position

    def after(self, move: Move) -> Scene:
        reached = Moment(self.position.after(move))
        past = (*self.past, Moment(self.position, (move,)))
        return replace(self, locate=lambda: reached, past=past)

    def during(self, index: int) -> Scene:
        """The scene as one of the past moves was about to be made."""
        return replace(self, locate=lambda: self.past[index], past=self.past[:index])

    def check_names(self, atom: Atom, location: Location) -> None:
        """Raise InputError if the atom has a name that neither the rules nor the play know."""
        position, moves = self.moment.position, self.moment.moves
        with blaming(location):
            _spelling_of(position.game.rules).check(atom, position.state, moves)

    def is_fluent(self, query: Atom) -> bool:
        return _spelling_of(self.position.game.rules).names.is_fluent(query)

    def proof(self, query: object, move: Move | None = None) -> str:
        """Why an atom holds here, or why not."""
        return str(explain(self.position, str(query), (move,) if move else self.moment.moves))


def atom(name: str, *args: Term | Expression) -> Atom:
    return Atom(name, tuple(expression_of(arg) if isinstance(arg, tuple) else arg for arg in args))


def listing(terms: Iterable[object]) -> str:
    return ", ".join(map(str, terms)) or "none"
