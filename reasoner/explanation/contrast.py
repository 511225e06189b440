"""What would differ in a position under an overlay, and which of its rules makes the difference.

>>> from ruleshift.asp.engines import load_game
>>> position = Position.start(load_game("pig")).changed({"pot": 12})
>>> print(contrast(position, "banking_fee"))
Under banking_fee:
  Banking a pot of ten or more costs two points. (kb/novelties/pig/banking_fee.lp:2)
    score(ann) after ann plays bank: 10, not 12
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice, product
from textwrap import indent

from ruleshift.asp.language import vocabulary
from ruleshift.asp.language.model import Model
from ruleshift.asp.language.reading import Layer
from ruleshift.asp.language.syntax import ANONYMOUS, Atom, Source, expression_of
from ruleshift.asp.position import Position
from ruleshift.asp.rules import Move, Overlay
from ruleshift.asp.terms import Term, compound, order, term_to_data
from ruleshift.reasoner.explanation.course import Course
from ruleshift.reasoner.explanation.explain import Explanation, answer
from ruleshift.reasoner.explanation.proofs import Kind, Proof, source_as_json
from ruleshift.reasoner.explanation.queries import Names, move_in_terms, parse_query
from ruleshift.reasoner.explanation.summary import heading, wrapped
from ruleshift.reasoner.explanation.wording import played
from ruleshift.reasoner.odds.forecasts import ready_for

MOVES_COMPARED = 40
_SHOWN_FOR_A_RULE = 6
_CHOICES = (vocabulary.LEGAL, vocabulary.OUTCOME, vocabulary.TERMINAL, vocabulary.GOAL)


@dataclass(frozen=True)
class Difference:
    """Something that has one value `without` the overlay and another `under` it, or none."""

    subject: str
    without: Term | None
    under: Term | None
    rules: tuple[Source, ...]

    def __str__(self) -> str:
        if self.without is None:
            return f"{self.subject}: {self.under} (new)"
        return f"{self.subject}: {'gone' if self.under is None else self.under}, not {self.without}"

    def as_json(self) -> dict[str, object]:
        values = {"without": self.without, "under": self.under}
        return {
            "subject": self.subject,
            **{side: None if each is None else term_to_data(each) for side, each in values.items()},
            "rules": list(map(source_as_json, self.rules)),
        }


@dataclass(frozen=True)
class Contrast:
    """`sides` has a query's explanations without the overlay and under it, if one was asked."""

    overlay: str
    differences: tuple[Difference, ...]
    sides: tuple[Explanation, Explanation] | None = None
    remarks: tuple[str, ...] = ()

    def __str__(self) -> str:
        return self._text(list(map(str, self.sides or ())), _SHOWN_FOR_A_RULE)

    def tree_text(self) -> str:
        return self._text([side.tree_text() for side in self.sides or ()], len(self.differences))

    def as_json(self) -> dict[str, object]:
        found = {"overlay": self.overlay, "differences": [d.as_json() for d in self.differences]}
        found |= {"remarks": list(self.remarks)}
        if self.sides is None:
            return dict(found)
        return {**self.sides[0].as_json(), "versus": self.sides[1].as_json(), **found}

    def _text(self, sides: Sequence[str], most: int) -> str:
        if not sides:
            return "\n".join([*self._by_rule(most), *self.remarks])
        without, under = (indent(side, "  ") for side in sides)
        if not self.differences:
            return f"The answer is the same under {self.overlay}:\n{under}"
        rules = [line for rule in self.differences[0].rules for line in wrapped(heading(rule), 1)]
        lines = [f"Without {self.overlay}:", without, f"Under {self.overlay}:", under]
        return "\n".join([*lines, *(["What makes the difference:"] if rules else []), *rules])

    def _by_rule(self, most: int) -> Iterator[str]:
        groups: dict[str, list[Difference]] = {}
        for difference in self.differences:
            rule = difference.rules[0] if difference.rules else None
            groups.setdefault(rule.comment or rule.text if rule else "", []).append(difference)
        yield f"Under {self.overlay}:" if groups else f"Nothing differs here under {self.overlay}."
        for group in groups.values():
            yield from wrapped(heading(group[0].rules[0]) if group[0].rules else "Also:", 1)
            for difference in group[:most]:
                yield from wrapped(str(difference), 2)
            if len(group) > most:
                yield f"    and {len(group) - most} more"


def contrast(
    position: Position,
    overlay: Overlay,
    query: str | None = None,
    moves: Sequence[Move] = (),
    *,
    changed: bool = False,
) -> Contrast:
    """Answer a query on both sides, or list all that differs. `changed` makes it a fluent.

    The position is the same on both sides, with starting values for fluents that the overlay adds.
    With no query and no `moves`, the effects of up to `MOVES_COMPARED` legal moves are compared.
    """
    rules = position.game.rules
    other = rules.with_overlays(overlay)
    layer, made = other.layers[-1], list(map(move_in_terms, moves))
    asked = None if query is None else parse_query(query)
    if asked:
        rules, other = (ready_for(asked.signature, each) for each in (rules, other))
    names = Names([rules, other], position.state, made)
    state = {fluent: position.state.get(fluent, start) for fluent, start in other.start.items()}
    sides = _Sides(Course(rules, position.state, made), Course(other, state, made), layer)
    if asked is None:
        return sides.in_general()
    without = answer(sides.without, asked, names, changed=changed)
    under = answer(sides.under, asked, names, changed=changed)
    if _outcome(without) == _outcome(under):
        return Contrast(sides.overlay, (), (without, under))
    difference = Difference(str(asked), without.verdict, under.verdict, sides.blamed(under.proof))
    return Contrast(sides.overlay, (difference,), (without, under))


def _outcome(side: Explanation) -> tuple[object, ...]:
    """All that an answer says. A verdict names only the first few instances."""
    several = side.proof.kind is Kind.GROUP and side.proof.claim == side.query
    return side.verdict, {each.claim for each in side.proof.children} if several else None


@dataclass(frozen=True)
class _Sides:
    without: Course
    under: Course
    layer: Layer

    @property
    def overlay(self) -> str:
        return self.layer.name

    def blamed(self, proof: Proof) -> tuple[Source, ...]:
        """The overlay's rules that apply in a proof, outermost first.

        A why-not is not exhaustive. If it has none, any that applies and could matter is named.
        """
        own = {rule.source for rule in self.layer.rules}
        nodes = proof.walk(stop=lambda node: node.holds and node.source in own)
        found = [node.rule for node in nodes if node.holds and node.rule and node.source in own]
        predicate = proof.atom.signature if proof.atom else vocabulary.NEXT
        rules = found or self.under.applying(predicate, own)
        return tuple(dict.fromkeys(rule.source for rule in rules))

    def in_general(self) -> Contrast:
        rules = self.without.rules, self.under.rules
        without, under = (c.rules.model(c.state, {}, _CHOICES) for c in (self.without, self.under))
        found = [
            *self._compared("{}", "param", rules[0].parameters, rules[1].parameters),
            *self._compared("{} at the start", "start", rules[0].start, rules[1].start),
            *self._legality(without, under),
            *self._compared(
                "weight of {}", "outcome", *(m.pairs(vocabulary.OUTCOME) for m in (without, under))
            ),
            *self._ending(without, under),
        ]
        if self.without.moves:
            return Contrast(self.overlay, (*found, *self._effects(self.without.moves)))
        shared = list(islice(_shared_moves(without, under), MOVES_COMPARED + 1))
        found += [each for move in shared[:MOVES_COMPARED] for each in self._effects([move])]
        cut_short = f"Only the effects of the first {MOVES_COMPARED} legal moves were compared."
        remarks = (cut_short,) if len(shared) > MOVES_COMPARED else ()
        return Contrast(self.overlay, tuple(found), remarks=remarks)

    def _compared(
        self, subject: str, predicate: str, without: Mapping[Term, Term], under: Mapping[Term, Term]
    ) -> Iterator[Difference]:
        for name in _differing(without, under):
            proof = self.under.proofs(Atom(predicate, (expression_of(name), ANONYMOUS)))[0]
            yield Difference(
                subject.format(name), without.get(name), under.get(name), self.blamed(proof)
            )

    def _legality(self, without: Model, under: Model) -> Iterator[Difference]:
        tried = [pair for move in self.without.moves[:1] for pair in move.items()]
        listed = [{*model.rows(vocabulary.LEGAL)} for model in (without, under)]
        for player, action in sorted({*tried} | (listed[0] ^ listed[1]), key=str):
            asked = Atom("legal", (expression_of(player), expression_of(action)))
            before, after = (course.proofs(asked)[0] for course in (self.without, self.under))
            if before.holds != after.holds:
                verdicts = ("legal", "illegal") if before.holds else ("illegal", "legal")
                yield Difference(f"{action} by {player}", *verdicts, self.blamed(after))

    def _ending(self, without: Model, under: Model) -> Iterator[Difference]:
        over = ["terminal" in model for model in (without, under)]
        if over[0] != over[1]:
            verdicts = ("over", "going on") if over[0] else ("going on", "over")
            [proof] = self.under.proofs(Atom("terminal"))
            yield Difference("the game", *verdicts, self.blamed(proof))
        elif over[0]:
            goals = (model.pairs(vocabulary.GOAL) for model in (without, under))
            yield from self._compared("payoff of {}", "goal", *goals)

    def _effects(self, moves: Sequence[Move]) -> Iterator[Difference]:
        without, under = (Course(c.rules, c.state, moves) for c in (self.without, self.under))
        before, after = without.states[-1], under.states[-1]
        for fluent in _differing(before, after):
            if fluent in after and (fluent in before or after[fluent] != under.state[fluent]):
                subject = f"{fluent} after {played(moves[0]) if len(moves) == 1 else 'these moves'}"
                blamed = self.blamed(under.change(fluent))
                yield Difference(subject, before.get(fluent), after[fluent], blamed)


def _differing(one: Mapping[Term, Term], other: Mapping[Term, Term]) -> list[Term]:
    names = one.keys() | other.keys()
    return sorted((name for name in names if one.get(name) != other.get(name)), key=order)


def _shared_moves(without: Model, under: Model) -> Iterator[Move]:
    """The outcomes and joint moves that are legal on both sides."""
    outcomes = under.pairs(vocabulary.OUTCOME)
    for outcome in without.pairs(vocabulary.OUTCOME):
        if outcome in outcomes:
            yield {vocabulary.CHANCE_PLAYER: outcome}
    actions: dict[Term, list[Term]] = {}
    for player, action in without.rows(vocabulary.LEGAL):
        if compound("legal", player, action) in under:
            actions.setdefault(player, []).append(action)
    if actions:
        yield from (dict(zip(actions, each, strict=True)) for each in product(*actions.values()))
