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
from ruleshift.asp.language.evaluation import match
from ruleshift.asp.language.syntax import ANONYMOUS, Atom
from ruleshift.asp.position import Position
from ruleshift.asp.rules import Move
from ruleshift.reasoner.explanation.causes import causes, stoppage
from ruleshift.reasoner.explanation.course import Course
from ruleshift.reasoner.explanation.proofs import Kind, Proof
from ruleshift.reasoner.explanation.queries import Names, move_in_terms, parse_query
from ruleshift.reasoner.explanation.scene import spelt
from ruleshift.reasoner.explanation.summary import summary, wrapped
from ruleshift.reasoner.explanation.wording import affirmed, denied, played
from ruleshift.reasoner.odds.forecasts import ready_for
from ruleshift.reasoner.phrases import listed

_NAMED = 4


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
        remarks = (line for remark in self.remarks for line in wrapped(remark, 0))
        return "\n".join([*summary(self.proof, self.verdict), *remarks])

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
    asked, made = parse_query(query), list(map(move_in_terms, moves))
    rules = ready_for(asked.signature, position.game.rules)
    names = Names([rules], position.state, made)
    return answer(Course(rules, position.state, made), asked, names, changed=changed)


def answer(course: Course, query: Atom, names: Names, *, changed: bool = False) -> Explanation:
    """The same for a query that has been read."""
    if changed or names.is_fluent(query):
        names.check("fluent", spelt(query))
        return _changes(course, query)
    names.check_atom(query)
    if query.signature == vocabulary.LEGAL and query.args[0] == vocabulary.CHANCE_PLAYER:
        query = Atom(vocabulary.OUTCOME[0], (query.args[1], ANONYMOUS))
    found = course.proofs(query)
    proof = _together(query, found)
    verdict = _confirmation(found) if proof.holds else _refutation(query, proof)
    remarks = [*_remarks(query, proof)]
    if course.depends_on_moves(query) and (course.moves or not proof.holds):
        remarks += _move_remarks(course)
    if course.moves and names.has_fluent(query):
        remarks.append(f"This is the predicate. For the fluent, ask for next({query},_).")
    return Explanation(str(query), proof, verdict, tuple(remarks))


def _changes(course: Course, query: Atom) -> Explanation:
    fluents = [each for each in course.state if match([spelt(query)], [each], {}) is not None]
    changing = [each for each in fluents if course.states[-1][each] != course.state[each]]
    if changing or len(fluents) == 1:
        found = list(map(course.change, changing or fluents))
        proof, verdict = _together(query, found), listed((f.claim for f in found), _NAMED, "; ")
    else:
        verdict = f"No fluent {query} changes"
        proof = Proof(Kind.GROUP, verdict, False)
    return Explanation(str(query), proof, f"{verdict}.", tuple(_move_remarks(course)))


def _together(query: Atom, proofs: Sequence[Proof]) -> Proof:
    return proofs[0] if len(proofs) == 1 else Proof(Kind.GROUP, str(query), True, lambda: proofs)


def _confirmation(found: Sequence[Proof]) -> str:
    first, *others = found
    if others:
        return f"Yes, in {len(found)} ways: {listed((each.claim for each in found), _NAMED, '; ')}."
    words = affirmed(first.atom) if first.atom else first.claim
    return f"Yes: {words}{' holds' if words == first.claim else ''}."


def _refutation(query: Atom, absent: Proof) -> str:
    words = denied(query, absent.instead)
    if stop := stoppage(absent):
        words += (
            ", as the game is over"
            if stop.is_about(vocabulary.TERMINAL)
            else ", as chance is to move"
        )
    return f"No: {words}."


def _remarks(query: Atom, proof: Proof) -> Iterator[str]:
    """What the rules leave unsaid."""
    if query.signature == vocabulary.LEGAL and proof.holds:
        yield f"No rule refuses {'them' if proof.kind is Kind.GROUP else 'it'}."
    elif any(causes(proof)) or query.signature in (vocabulary.HOLDS, vocabulary.DOES):
        return
    elif query.signature == vocabulary.NEXT:
        yield "No rule changes it."
    elif query.signature == vocabulary.LEGAL:
        yield "No rule offers that action."
    elif not proof.holds:
        yield "No fact or rule fits it."


def _move_remarks(course: Course) -> Iterator[str]:
    if not course.moves:
        yield "No move is being made here."
    elif len(course.moves) > 1:
        yield f"The steps: {'; '.join(map(played, course.moves))}."
    for move in course.illegal_moves():
        yield f"The rules do not allow the move ({played(move)}). This is what it would do."
    if idle := list(dict.fromkeys(course.left_out())):
        yield f"Also to move, and here taken to do nothing: {listed(idle, _NAMED)}."
