"""Why an atom holds in a position or why not, and why a fluent changes.

>>> from ruleshift.asp.engines import load_game
>>> print(explain(Position.start(load_game("pig")), "legal(ann, bank)"))
No: ann may not play bank.
  There must be something to bank. (kb/games/pig/pig.lp:20)
    refused for empty_pot: pot is 0
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ruleshift.asp.language import vocabulary
from ruleshift.asp.language.evaluation import may_equal
from ruleshift.asp.language.syntax import Atom, expression_of
from ruleshift.asp.position import Position
from ruleshift.asp.rules import Move
from ruleshift.reasoner.explanation.causes import stoppage
from ruleshift.reasoner.explanation.course import Course
from ruleshift.reasoner.explanation.proofs import Kind, Proof
from ruleshift.reasoner.explanation.queries import Names, move_in_terms, parse_query
from ruleshift.reasoner.explanation.scene import spelt
from ruleshift.reasoner.explanation.summary import summary
from ruleshift.reasoner.explanation.wording import affirmed, denied, listed, played

_INSTANCES_NAMED = 6


@dataclass(frozen=True)
class Explanation:
    """`str()` is a few lines for a player: the verdict, the rules behind it and any remarks."""

    query: str
    proof: Proof
    verdict: str
    remarks: tuple[str, ...] = ()

    @property
    def holds(self) -> bool:
        """Whether the atom is true, or some instance of it. For a fluent, whether it changes."""
        return self.proof.holds

    def __str__(self) -> str:
        return "\n".join([self.verdict, *summary(self.proof, self.verdict), *self.remarks])

    def tree_text(self) -> str:
        """Every step, with `+` before what holds and `-` before what does not."""
        return "\n".join([self.verdict, self.proof.as_text(), *self.remarks])

    def as_json(self) -> dict[str, object]:
        proof, *continued = self.proof.as_json()
        told = {"query": self.query, "holds": self.holds, "text": str(self)}
        return {**told, "proof": proof, "continued": continued}


def explain(
    position: Position, query: str, moves: Sequence[Move] = (), *, changed: bool = False
) -> Explanation:
    """Explain an atom, its instances if it has variables, or the change of a fluent.

    `moves` are about to be made, in order, and need not be legal. An atom that depends on them is
    judged at the first step where it holds, or else at the last. With `changed` the query is a
    fluent, even if a predicate has the same name. Raises InputError for a query that is no atom,
    or that has a name unknown to the game.
    """
    rules, made = position.game.rules, list(map(move_in_terms, moves))
    names = Names([rules], position.state, made)
    return answer(Course(rules, position.state, made), parse_query(query), names, changed=changed)


def answer(course: Course, query: Atom, names: Names, *, changed: bool = False) -> Explanation:
    if changed or names.is_fluent(query):
        names.check("fluent", spelt(query))
        return _changes(course, query)
    names.check_atom(query)
    found = course.proofs(query)
    remarks = tuple(_remarks(course, query, found))
    if course.moves and names.has_fluent(query):
        remarks += (f"This is the predicate. For the fluent, ask for next({query},_).",)
    if not found[0].holds:
        return Explanation(str(query), found[0], _refutation(query, found[0]), remarks)
    said = [_stated(proof) for proof in found]
    proof = found[0] if len(found) == 1 else Proof(Kind.GROUP, str(query), True, lambda: found)
    return Explanation(str(query), proof, f"Yes: {listed(said, _INSTANCES_NAMED, '; ')}.", remarks)


def _refutation(query: Atom, absent: Proof) -> str:
    words = denied(query, absent.instead)
    if stop := stoppage(absent):
        words += (
            ", as the game is over"
            if stop.is_about(vocabulary.TERMINAL)
            else ", as chance is to move"
        )
    return f"No: {words}."


def _stated(proof: Proof) -> str:
    words = affirmed(proof.atom) if proof.atom else proof.claim
    return f"{words} holds" if words == proof.claim else words


def _remarks(course: Course, query: Atom, found: Sequence[Proof]) -> Iterator[str]:
    if course.depends_on_moves(query) and (course.moves or not found[0].holds):
        yield from _move_remarks(course)
    elif query.signature == vocabulary.LEGAL and found[0].holds:
        yield "No rule refuses it." if len(found) == 1 else "No rule refuses them."


def _move_remarks(course: Course) -> Iterator[str]:
    if not course.moves:
        yield "No move is being made here."
    elif len(course.moves) > 1:
        yield f"The steps: {'; '.join(map(played, course.moves))}."
    for move in course.illegal_moves():
        yield f"The rules do not allow the move ({played(move)}). This is what it would do."


def _changes(course: Course, query: Atom) -> Explanation:
    fluents = [each for each in course.state if may_equal(spelt(query), expression_of(each))]
    changes = {fluent: course.change(fluent) for fluent in fluents}
    shown = [proof for proof in changes.values() if proof.holds] or list(changes.values())
    proof = (
        shown[0]
        if len(shown) == 1
        else Proof(Kind.GROUP, str(query), any(p.holds for p in shown), lambda: shown)
    )
    verdict = f"{listed((each.claim for each in shown), _INSTANCES_NAMED, '; ')}."
    return Explanation(str(query), proof, verdict, tuple(_move_remarks(course)))
