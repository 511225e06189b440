"""Chooses a rule's conditions, by the choice rules and the minimisation of `choose.lp`."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property

import numpy as np

from ruleshift.asp.catalogue import KB
from ruleshift.asp.game import Flags
from ruleshift.asp.language.syntax import Atom
from ruleshift.asp.problems import read_text
from ruleshift.asp.solver import process
from ruleshift.reasoner.diagnosis.induction.amounts import Amount
from ruleshift.reasoner.diagnosis.induction.conditions import Candidate, candidates
from ruleshift.reasoner.diagnosis.induction.scope import Column, Scope

_SHORTLIST = 60
_SOLVER_OPTIONS = ["--models=0", "--solve-limit=20000"]


@dataclass(frozen=True, eq=False)
class Head:
    """What a rule would derive, and what that would do to the evidence in each case.

    odd       it would mend a discrepancy
    ordinary  it would spoil a step that went as predicted
    meaning   says it in words, with `{}` for each of `mentions`
    listings  more rules with the same conditions: each is a head, and then its own trigger
    """

    atoms: tuple[Atom, ...]
    odd: Flags
    ordinary: Flags
    meaning: str
    mentions: tuple[object, ...] = ()
    needs: tuple[Column, ...] = ()
    size: int = 0
    listings: tuple[tuple[str, ...], ...] = ()
    amount: Amount | None = None


@dataclass(frozen=True, eq=False)
class Problem:
    """A head that needs a body. `partners` gives the further heads that suit a chosen body."""

    scope: Scope
    head: Head
    seed: int
    partners: Callable[[Flags], Iterable[Head]] = field(default=lambda fires: ())

    @property
    def ceiling(self) -> int:
        """The most that any rule for this head could gain."""
        return Clause(self, ()).gain

    @cached_property
    def candidates(self) -> list[Candidate]:
        return candidates(self.scope, self.seed, self.head.odd, self.head.ordinary)


@dataclass(frozen=True, eq=False)
class Clause:
    """With an `onset`, the rule is only said to hold from the first step that it explains."""

    problem: Problem
    conditions: tuple[Candidate, ...]
    onset: bool = False

    @cached_property
    def fires(self) -> Flags:
        everywhere = np.ones(len(self.problem.scope.steps), dtype=np.bool_)
        return np.asarray(np.all([everywhere, *(each.holds for each in self.conditions)], axis=0))

    @cached_property
    def explained(self) -> int:
        """How many steps it mends."""
        return len(np.unique(self.problem.scope.steps[self.fires & self.problem.head.odd]))

    @property
    def size(self) -> int:
        scope, parts = self.problem.scope, sum(each.size for each in self.conditions)
        return scope.language.size("rule") + scope.size + self.problem.head.size + parts

    @property
    def gain(self) -> int:
        size = self.problem.scope.language.size
        return size("evidence") * self.explained - self.size - self.onset * size("onset")

    @property
    def in_force(self) -> Flags:
        steps = self.problem.scope.steps
        return np.asarray(steps >= (steps[self.problem.head.odd].min() if self.onset else 0))

    @property
    def ordinary(self) -> Flags:
        """The cases in which it must not fire."""
        return self.problem.head.ordinary & self.in_force


def best_clauses(problem: Problem) -> Iterator[Clause]:
    """The best rule for a head, if there is any, and the best if the change began in mid-log."""
    always, lately = Clause(problem, ()), Clause(problem, (), onset=True)
    for bare in [always] if (always.ordinary == lately.ordinary).all() else [always, lately]:
        if (
            conditions := _chosen(bare, problem.candidates if bare.ordinary.any() else [])
        ) is not None:
            yield Clause(problem, conditions, bare.onset)


def rival_clauses(clause: Clause) -> Iterator[Clause]:
    """For each condition of a rule, the best rule that does without what that condition reads."""
    bare = Clause(clause.problem, (), clause.onset)
    for banned in clause.conditions:
        others = [each for each in clause.problem.candidates if not _alike(each, banned)]
        if (conditions := _chosen(bare, others)) is not None:
            yield Clause(clause.problem, conditions, clause.onset)


def _alike(one: Candidate, other: Candidate) -> bool:
    return one is other or (type(one.condition), one.needs) == (type(other.condition), other.needs)


def _chosen(bare: Clause, offered: Sequence[Candidate]) -> tuple[Candidate, ...] | None:
    odd, ordinary = bare.problem.head.odd, bare.ordinary
    if not ordinary.any():
        return ()
    if not offered:
        return None
    size = bare.problem.scope.language.size
    shortlist = _shortlist(offered, odd, ordinary, size("evidence"))
    holds = np.array([each.holds for each in shortlist])
    if holds[:, ordinary].all(axis=0).any():
        return None
    facts = [f"most({size('most_conditions')})."]
    facts += [f"condition({index}, {each.size})." for index, each in enumerate(shortlist)]
    facts += _case_facts("ordinary({case}).", "o", holds[:, ordinary], 0)
    facts += _case_facts("odd({case}, {worth}).", "x", holds[:, odd], size("evidence"))
    try:
        answers = process.solve([_encoding() + "\n".join(facts)], _SOLVER_OPTIONS).answers
    except process.SolverStoppedError:
        return None
    # Each answer improves on the one before.
    return (
        tuple(each for index, each in enumerate(shortlist) if index in answers[-1])
        if answers
        else None
    )


def _case_facts(template: str, prefix: str, holds: Flags, worth: int) -> Iterator[str]:
    """Cases that the conditions cannot tell apart are stated once."""
    patterns, repeats = np.unique(holds, axis=1, return_counts=True)
    for number, (pattern, times) in enumerate(zip(patterns.T, repeats, strict=True)):
        case = f"{prefix}{number}"
        yield template.format(case=case, worth=worth * times)
        if failing := ";".join(map(str, np.flatnonzero(~pattern))):
            yield f"fails(({failing}), {case})."


def _shortlist(
    offered: Sequence[Candidate], odd: Flags, ordinary: Flags, worth: int
) -> list[Candidate]:
    """Of the conditions that sort the cases differently, those that look best in a greedy search.

    Each round lists the best against the ordinary cases that the last round's winner let through.
    """
    holds = np.array([each.holds for each in offered])
    patterns = [row.tobytes() for row in np.packbits(holds[:, odd | ordinary], axis=1)]
    firsts = sorted(
        {pattern: index for index, pattern in reversed(list(enumerate(patterns)))}.values()
    )
    holds, sizes = holds[firsts], np.array([offered[index].size for index in firsts])
    listed: dict[int, None] = {}
    for _ in range(3):
        if not ordinary.any():
            break
        let_through = holds[:, ordinary].sum(axis=1)
        lost = odd.sum() - holds[:, odd].sum(axis=1)
        progress = np.log1p(ordinary.sum()) - np.log1p(let_through)
        ranks = np.argsort(-progress / (sizes + worth * lost), kind="stable")
        listed |= dict.fromkeys(ranks[: _SHORTLIST // 3].tolist())
        listed |= dict.fromkeys(ranks[lost[ranks] == 0][: _SHORTLIST // 6].tolist())
        odd, ordinary = odd & holds[ranks[0]], ordinary & holds[ranks[0]]
    return [offered[firsts[index]] for index in listed]


@cache
def _encoding() -> str:
    return read_text(KB / "reasoner" / "choose.lp")
