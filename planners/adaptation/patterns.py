"""Reads the patterns, which are rules, and turns what they derive into proposals."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from ruleshift.asp import catalogue
from ruleshift.asp.checks.names import written
from ruleshift.asp.language.constants import with_constants_replaced
from ruleshift.asp.language.model import Model
from ruleshift.asp.language.overlays import combine
from ruleshift.asp.language.reading import read_layer
from ruleshift.asp.language.syntax import Atom, body_atoms
from ruleshift.asp.problems import InputError, Problem, did_you_mean, refuse
from ruleshift.asp.solver.program import Program, safety_problems
from ruleshift.asp.terms import Compound, Term, Text, arguments, functor, order
from ruleshift.planners.adaptation import edits
from ruleshift.planners.adaptation.edits import Edit, Place
from ruleshift.planners.adaptation.facts import VOCABULARY, Facts
from ruleshift.planners.adaptation.guards import Guard
from ruleshift.planners.adaptation.means import Means
from ruleshift.planners.adaptation.numbers import Number
from ruleshift.planners.adaptation.phrasing import text_of
from ruleshift.planners.adaptation.reasons import Reason
from ruleshift.planners.tasks.model import Task

T = TypeVar("T")

PATTERNS = catalogue.KB / "patterns"
_PROPOSAL, _TITLE, _EDIT, _BECAUSE = ("proposal", 3), ("title", 2), ("edit", 3), ("because", 3)
_EDITS = "The edits are insert/2, move/2, remove/1, require/2, set/2 and learn."


@dataclass(frozen=True)
class Proposal:
    """Those of one `family` are alternatives, of which at most one is made."""

    pattern: str
    family: tuple[Term, ...]
    task: str
    title: str
    reasons: tuple[Reason, ...]
    edits: tuple[Edit, ...]


class Patterns:
    """The shipped patterns, with more files laid over them. Raises InputError if one is unsound."""

    def __init__(self, more: Iterable[str | Path] = ()) -> None:
        layers = [read_layer(Path(path)) for path in (PATTERNS, *more)]
        self._rules = combine(with_constants_replaced(layers))
        known = VOCABULARY | {rule.head.signature for rule in self._rules}
        unknown = [
            rule.source.problem(
                f"unknown predicate `{written(atom.signature)}`",
                did_you_mean(written(atom.signature), map(written, known))
                or "docs/adapt.md lists the facts that a pattern can read.",
            )
            for rule in self._rules
            for atom, _ in body_atoms(*rule.body)
            if atom.signature not in known
        ]
        read = {atom.signature for rule in self._rules for atom, _ in body_atoms(*rule.body)}
        outputs = [_PROPOSAL, _TITLE, _EDIT, _BECAUSE]
        unread = [
            rule.source.problem(
                f"nothing reads `{written(rule.head.signature)}`",
                f"A pattern derives {', '.join(map(written, outputs))}.",
            )
            for rule in self._rules
            if rule.head.signature not in read.union(outputs)
        ]
        refuse([*unknown, *unread, *safety_problems(self._rules)])

    def proposals(self, facts: Facts) -> list[Proposal]:
        """Lowest rank first."""
        answer = Model(Program(self._rules, facts.atoms).answer())
        found: dict[Term, Proposal] = {}
        parts: dict[tuple[str, Term], list[Term]] = defaultdict(list)
        for predicate in (_TITLE, _EDIT, _BECAUSE):
            for name, *rest in answer.rows(predicate):
                parts[predicate[0], name].append(rest[-1])
        for name, task, rank in sorted(answer.rows(_PROPOSAL), key=lambda row: order(row[2])):
            if name not in found:
                found[name] = self._proposal(_Reader(facts), name, task, rank, parts)
        return [proposal for proposal in found.values() if proposal.edits]

    def _proposal(
        self,
        reader: _Reader,
        name: Term,
        task: Term,
        rank: Term,
        parts: dict[tuple[str, Term], list[Term]],
    ) -> Proposal:
        try:
            return Proposal(
                functor(name),
                (functor(name), *arguments(name)[:1], rank),
                reader.thing(task, Task).name,
                reader.words((parts[_TITLE[0], name] or [name])[0]),
                tuple(dict.fromkeys(map(reader.reason, parts[_BECAUSE[0], name]))),
                tuple(dict.fromkeys(map(reader.edit, parts[_EDIT[0], name]))),
            )
        except ValueError as error:
            homes = (rule for rule in self._rules if _is_about(rule.head, functor(name)))
            home = next(homes, self._rules[-1])
            raise InputError(
                Problem(f"in `{name}`, {error}", home.source.location, _EDITS)
            ) from None


class _Reader:
    def __init__(self, facts: Facts) -> None:
        self._things = facts.things

    def thing(self, handle: Term, kind: type[T]) -> T:
        if not isinstance(found := self._things.get(handle), kind):
            raise ValueError(f"`{handle}` is not a {_KINDS[kind]}")
        return found

    def edit(self, term: Term) -> Edit:
        match functor(term), arguments(term):
            case "insert", (means, gap):
                return edits.Insert(self.thing(means, Means), self._gap(gap))
            case "move", (step, gap):
                return edits.Move(self.thing(step, Place), self._gap(gap))
            case "remove", (step,):
                return edits.Remove(self.thing(step, Place))
            case "require", (task, guard):
                return edits.Require(self.thing(task, Task).name, self.thing(guard, Guard))
            case "set", (number, int(value)):
                return edits.Retune(self.thing(number, Number), value)
            case "learn", ():
                return edits.Learn()
        raise ValueError(f"`{term}` is no edit")

    def reason(self, term: Term) -> Reason:
        found = self._things.get(term)
        return found if isinstance(found, Reason) else Reason((self.words(term),))

    def words(self, term: Term) -> str:
        """A tuple is a sentence, and a handle is spelt as what it stands for."""
        if isinstance(term, Compound) and not term.name:
            return re.sub(r" (?=[.,:](?: |$))", "", " ".join(map(self.words, term.args)))
        match self._things.get(term):
            case Task(name) | Number(name):
                return f"`{name}`"
            case Means() as means:
                return f"`{means}`"
            case Guard(conditions):
                return f"`{text_of(conditions)}`"
        return term.value if isinstance(term, Text) else str(term)

    def _gap(self, term: Term) -> Place:
        if functor(term) not in ("before", "after") or len(arguments(term)) != 1:
            raise ValueError(f"`{term}` is neither before(Step) nor after(Step)")
        step = self.thing(arguments(term)[0], Place)
        return step._replace(position=step.position + (functor(term) == "after"))


_KINDS: dict[type, str] = {
    Task: "task",
    Means: "means",
    Place: "step",
    Guard: "guard",
    Number: "number",
}


def _is_about(head: Atom, pattern: str) -> bool:
    return head.signature == _PROPOSAL and str(head.args[0]).partition("(")[0] == pattern


def families(proposals: Sequence[Proposal]) -> Iterator[list[Proposal]]:
    for family in dict.fromkeys(proposal.family for proposal in proposals):
        yield [proposal for proposal in proposals if proposal.family == family]
