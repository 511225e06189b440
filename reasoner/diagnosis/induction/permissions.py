"""Heads for wrong legality: a new or lifted precondition, a new action, a new chance outcome."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import replace
from statistics import median_low

import numpy as np

from ruleshift.asp.game import Flags, Integers
from ruleshift.asp.language import vocabulary
from ruleshift.asp.language.syntax import (
    ANONYMOUS,
    Atom,
    Expression,
    Function,
    Literal,
    expression_of,
)
from ruleshift.asp.terms import Term, arguments, compound, functor
from ruleshift.reasoner.diagnosis.discrepancies import Discrepancy, Kind
from ruleshift.reasoner.diagnosis.induction.clauses import Head, Problem
from ruleshift.reasoner.diagnosis.induction.relations import Selection, filled, split
from ruleshift.reasoner.diagnosis.induction.scope import trigger_column
from ruleshift.reasoner.diagnosis.induction.table import Step, Table
from ruleshift.reasoner.diagnosis.induction.triggers import Cases, Workshop, retraction

_MOST_LISTED = 12
_MOST_IDLE_CASES = 3000


def permission_problems(workshop: Workshop, step: int, miss: Discrepancy) -> Iterator[Problem]:
    if miss.mover is None or miss.subject is None:
        return
    if miss.kind == Kind.UNKNOWN_OUTCOME:
        yield from _new_outcome(workshop, step, miss.subject)
        return
    attempts = _Attempts(workshop, step, miss.mover, miss.subject)
    if miss.kind == Kind.LEGAL_REFUSED:
        yield from attempts.new_precondition()
    elif miss.kind in (Kind.ILLEGAL_ACCEPTED, Kind.UNKNOWN_ACTION):
        yield from attempts.lifted_precondition() if attempts.objections else attempts.new_option()


def where(table: Table, test: Callable[[Step], object]) -> Flags:
    return np.array([bool(test(step)) for step in table.steps], dtype=np.bool_)


class _Attempts:
    """Every time that anyone tried an action of the same shape as the odd one."""

    def __init__(self, workshop: Workshop, step: int, player: Term, action: Term) -> None:
        self._workshop, self._table, self._step = workshop, workshop.relations.table, step
        table = self._table
        self._shape, leaves = split(compound("does", player, action))
        made = workshop.relations.of(self._shape)
        self._steps, self._leaves = made.keys, made.leaves
        tried = [
            (table.steps[at], table.decode(who))
            for at, who in zip(made.keys, made.leaves[:, 0], strict=True)
        ]
        self._refused = np.array([_was_refused(*attempt) for attempt in tried])
        self._accepted = (
            np.array([each.event.accepted or bool(each.event.refused) for each, _ in tried])
            & ~self._refused
        )
        self._odd = np.array(
            [
                bool(each.miss and each.miss.mover == who and "legality" in each.miss.errors)
                for each, who in tried
            ]
        )
        at_seed = (made.leaves == [table.encode(leaf) for leaf in leaves]).all(axis=1)
        self._seed = int(np.argmax(at_seed & (made.keys == step)))
        refusals = table.atoms(vocabulary.REFUSED, step)
        self.objections = [atom for atom in refusals if arguments(atom)[:2] == (player, action)]

    def new_precondition(self) -> Iterator[Problem]:
        cases, (player, action) = self._cases("option", self._steps, self._leaves)
        atom = Atom("refused", (player, action, self._workshop.tag))
        head = Head((atom,), self._refused & self._odd, self._accepted, "{} is refused", (action,))
        yield Problem(
            self._workshop.scope(cases, [self._seed], [vocabulary.REFUSED]), head, self._seed
        )

    def lifted_precondition(self) -> Iterator[Problem]:
        """All the reasons that stood against the odd action are lifted together."""
        cases, (player, action) = self._cases("option", self._steps, self._leaves)
        reasons = list(dict.fromkeys(split(atom)[0].args[2] for atom in self.objections))
        only_reasons = sum(map(self._objections, reasons)) == self._objections(ANONYMOUS)
        liftable = only_reasons & (self._objections(ANONYMOUS) > 0)
        atoms = tuple(retraction(Atom("refused", (player, action, reason))) for reason in reasons)
        meaning = "{} is no longer refused for " + " or ".join(
            f"`{functor_of(r)}`" for r in reasons
        )
        head = Head(
            atoms,
            liftable & self._accepted,
            liftable & self._refused,
            meaning,
            (action,),
            size=len(atoms) - 1,
        )
        bare = Cases((), cases.steps, cases.columns)
        yield Problem(
            self._workshop.scope(bare, [self._seed], [vocabulary.REFUSED]), head, self._seed
        )

    def _objections(self, reason: Expression) -> Integers:
        """How many refusals of this shape stand against each attempt."""
        selection = Selection(Atom("refused", (*self._shape.args, reason)))
        return self._workshop.relations.look_up(
            selection, self._steps, dict(enumerate(self._leaves.T))
        ).counts

    def new_option(self) -> Iterator[Problem]:
        """Whoever has a legal action must move, so a player who sat still did not have this one."""
        odd = self._accepted & self._odd
        taken = np.unique(self._leaves[odd, 1:], axis=0)
        idle_steps, idle_players = self._idle()
        idle = np.column_stack([idle_players, taken[np.arange(len(idle_players)) % len(taken)]])
        steps, leaves = (
            np.concatenate([self._steps, idle_steps]),
            np.concatenate([self._leaves, idle]),
        )
        cases, (player, action) = self._cases("does", steps, leaves)
        padding = np.ones(len(idle), dtype=np.bool_)
        objected = self._objections(ANONYMOUS) > 0
        odd, ordinary = np.append(odd, ~padding), np.append(self._refused & ~objected, padding)
        listed, anyone = Atom("option", (player, action)), Literal(Atom("player", (player,)))
        head = Head((listed,), odd, ordinary, "{} may {}", (player, action))
        if not taken.size:
            cases = replace(cases, trigger=(anyone,))
        else:
            # Any arguments are judged when tried, and planners are offered those that were seen.
            seen = (np.unique(codes)[:_MOST_LISTED].tolist() for codes in taken.T)
            pools = (
                f"{column.variable} = ({'; '.join(map(str, map(self._table.decode, codes)))})"
                for column, codes in zip(cases.columns[1:], seen, strict=True)
            )
            listing = (str(listed), str(anyone), *pools)
            head = replace(
                head,
                atoms=(Atom("open", listed.args),),
                listings=(listing,) * (taken.shape[1] <= 2),
            )
        yield Problem(
            self._workshop.scope(cases, [self._seed], [vocabulary.OPTION]), head, self._seed
        )

    def _idle(self) -> tuple[Integers, Integers]:
        idle = [
            (index, self._table.encode(player))
            for index, step in enumerate(self._table.steps)
            if step.move and step.event.accepted and vocabulary.CHANCE_PLAYER not in step.move
            for player in self._table.game.players
            if player not in step.move
        ]
        steps, players = (
            np.array(idle[:: len(idle) // _MOST_IDLE_CASES + 1], dtype=np.int64).reshape(-1, 2).T
        )
        return steps, players

    def _cases(
        self, trigger: str, steps: Integers, leaves: Integers
    ) -> tuple[Cases, tuple[Expression, ...]]:
        """The cases, and the player and the action written with their variables."""
        columns = tuple(map(trigger_column, leaves.T))
        args = filled(self._shape, (column.variable for column in columns)).args
        return Cases((Literal(Atom(trigger, args)),), steps, columns), args


def functor_of(reason: Expression) -> str:
    return reason.name if isinstance(reason, Function) else str(reason)


def _was_refused(step: Step, player: Term) -> bool:
    if step.event.refused:
        return player in step.event.refused
    return not step.event.accepted and len(step.move) == 1


def _new_outcome(workshop: Workshop, step: int, outcome: Term) -> Iterator[Problem]:
    """It cannot come up where a player moved, or where chance picked another kind of thing."""
    table, chance = workshop.relations.table, vocabulary.CHANCE_PLAYER
    step = next(i for i in range(step, -1, -1) if table.steps[i].move.get(chance) == outcome)
    rivals = [arguments(atom) for atom in table.atoms(vocabulary.OUTCOME, step)]
    kinds = {functor(outcome), *(functor(other) for other, _ in rivals)}
    weight = median_low([weight for _, weight in rivals if isinstance(weight, int)] or [1])
    cases = workshop.steps(where(table, lambda each: each.move and each.event.accepted))
    odd = where(table, lambda each: each.miss and each.move.get(chance) == outcome)
    ordinary = where(table, lambda each: functor(each.move.get(chance, "")) not in kinds)
    atom = Atom("chance", (expression_of(outcome), weight))
    head = Head((atom,), odd[cases.steps], ordinary[cases.steps], "chance may pick {}", (outcome,))
    seed = int(np.searchsorted(cases.steps, step))
    yield Problem(workshop.scope(cases, [seed], [vocabulary.CHANCE]), head, seed)
