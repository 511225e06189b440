"""Heads for wrong legality: a new or lifted precondition, a new action, a new chance outcome."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from statistics import median_low

import numpy as np

from ruleshift.asp.game import NO_MOVE, Flags, Integers
from ruleshift.asp.language import vocabulary
from ruleshift.asp.language.printing import pool
from ruleshift.asp.language.syntax import (
    ANONYMOUS,
    Atom,
    Comparison,
    Condition,
    Expression,
    Literal,
    expression_of,
)
from ruleshift.asp.terms import Signature, Term, arguments, compound
from ruleshift.reasoner.diagnosis.discrepancies import Discrepancy, Kind
from ruleshift.reasoner.diagnosis.induction.clauses import Head, Opening, Problem
from ruleshift.reasoner.diagnosis.induction.columns import Cases, trigger_column
from ruleshift.reasoner.diagnosis.induction.mends import Mends
from ruleshift.reasoner.diagnosis.induction.relations import filled, plain, split
from ruleshift.reasoner.diagnosis.induction.steps import Step
from ruleshift.reasoner.diagnosis.induction.table import MISSING
from ruleshift.reasoner.diagnosis.induction.tries import Tries
from ruleshift.reasoner.diagnosis.induction.workshop import Workshop, retraction

_MOST_LISTED = 12
_MOST_UNTRIED = 3000
# A new action or outcome is no stray number: seen once, it counts as this many more errors.
_WORTH_OF_A_NAME = 2


def permission_openings(workshop: Workshop, step: int, miss: Discrepancy) -> Iterator[Opening]:
    if miss.mover is None or miss.subject is None:
        return
    if miss.kind == Kind.UNKNOWN_OUTCOME:
        yield _new_outcome(workshop, step, miss.subject)
        return
    attempts = _Attempts(workshop, step, miss.mover, miss.subject)
    if miss.kind == Kind.LEGAL_REFUSED:
        yield attempts.new_precondition()
    elif miss.kind in (Kind.ILLEGAL_ACCEPTED, Kind.UNKNOWN_ACTION):
        yield attempts.lifted_precondition() if attempts.objections else attempts.new_option()


def _opening(cases: Cases, derived: Signature, head: Head, seed: int) -> Opening:
    return Opening(cases, [derived], lambda scope: [Problem(scope, head, seed)], head.mends.count)


class _Attempts:
    """Every time that anyone tried an action of the same shape as the odd one.

    These are the first cases. `_add_untried` adds some in which nobody did.
    """

    def __init__(self, workshop: Workshop, step: int, player: Term, action: Term) -> None:
        self._workshop, self._table = workshop, workshop.table
        table = self._table
        self._shape, leaves = split(compound("does", player, action))
        made = workshop.relations.of(self._shape)
        self._steps, self._leaves = made.keys, made.leaves
        movers = zip(made.keys.tolist(), made.leaves[:, 0].tolist(), strict=True)
        tried = [(table.steps[at], table.decode(who)) for at, who in movers]
        self._refused = np.array([_was_refused(*attempt) for attempt in tried])
        judged = np.array([each.event.accepted or bool(each.event.refused) for each, _ in tried])
        self._accepted = judged & ~self._refused
        self._odd = np.array([bool(s.miss and "legality" in s.miss.errors) for s, _ in tried])
        self._forgone = np.zeros(len(tried), dtype=np.bool_)
        at_seed = (made.leaves == [table.encode(leaf) for leaf in leaves]).all(axis=1)
        self._seed = int(np.argmax(at_seed & (made.keys == step)))
        refusals = workshop.atoms.at(vocabulary.REFUSED, step)
        self.objections = [atom for atom in refusals if arguments(atom)[:2] == (player, action)]

    def new_precondition(self) -> Opening:
        self._add_untried_options()
        cases, (player, action) = self._cases("option")
        atom = Atom("refused", (player, action, self._workshop.tag))
        mends = self._mends(self._refused & self._as_ruled(allowed=True))
        head = Head((atom,), mends, self._accepted, "{} is refused to {}", (action, player))
        # That nobody ever tries to build on some street does not say whether they may.
        tries = self._tries((self._objections(ANONYMOUS) == 0) & self._ever_tried())
        head = replace(head, tries=replace(tries, forbids=True))
        return _opening(cases, vocabulary.REFUSED, head, self._seed)

    def lifted_precondition(self) -> Opening:
        """All the reasons that stood against the odd action are lifted together."""
        self._add_untried_options()
        reasons = list(dict.fromkeys(split(atom)[0].args[2] for atom in self.objections))
        objections = self._objections(ANONYMOUS)
        liftable = (sum(map(self._objections, reasons)) == objections) & (objections > 0)
        self._keep(np.flatnonzero(liftable))
        groups, named = self._by_objection(reasons)
        cases, (player, action) = self._cases(None)
        about = tuple(map(trigger_column, named.T))
        cases = replace(cases, columns=(*cases.columns, *about), groups=groups)
        names = [column.variable for column in about]
        lifted = [filled(Atom("", (r,)), names).args[0] if names else r for r in reasons]
        first = np.diff(groups, prepend=-1) > 0
        head = Head(
            tuple(retraction(Atom("refused", (player, action, reason))) for reason in lifted),
            self._mends(first & self._accepted),
            first & self._refused,
            "{} is no longer refused to {} for " + " or ".join(["`{}`"] * len(reasons)),
            (action, player, *lifted),
            size=3 * (len(reasons) - 1),
            tries=self._tries(first, Atom("refused", (player, action, ANONYMOUS))),
        )
        return _opening(cases, vocabulary.REFUSED, head, self._seed)

    def _by_objection(self, reasons: Sequence[Expression]) -> tuple[Integers, Integers]:
        """Repeats each attempt for each thing that its reasons name, as `lacks(Other)` does.

        Returns which attempt each case is, and those things. Unlike reasons are not told apart.
        """
        relations, bound = self._workshop.relations, dict(enumerate(self._leaves.T))
        found = []
        for shape in (Atom("refused", (*self._shape.args, reason)) for reason in reasons):
            attempts, rows = relations.look_up(shape, self._steps, bound).pairs()
            found.append(
                np.column_stack([attempts, relations.of(shape).leaves[rows, len(bound) :]])
            )
        alike = len({each.shape[1] for each in found}) == 1
        pairs = np.unique(
            np.concatenate([each if alike else each[:, :1] for each in found]), axis=0
        )
        self._keep(pairs[:, 0])
        return pairs[:, 0], pairs[:, 1:]

    def new_option(self) -> Opening:
        """Each argument ranges over its kind. Where one has none, the action is open.

        A bare number is only listed, since to open that would allow any action at all.
        """
        table, is_bare = self._table, self._shape.args[1] == ANONYMOUS
        new = self._accepted & self._as_ruled(allowed=False)
        if is_bare:
            new &= self._leaves[:, 1] < MISSING
        new[self._seed] = True
        seen = [np.unique(codes) for codes in self._leaves[new, 1:].T]
        kinds = [self._workshop.kind_of_things(codes) for codes in seen]
        players = np.array(list(map(table.encode, table.game.players)))
        steps, random = np.arange(len(table.steps)).repeat(len(players)), np.random.default_rng(0)
        domains = [kind[1] if kind else codes for kind, codes in zip(kinds, seen, strict=True)]
        some = (random.choice(domain, len(steps)) for domain in domains)
        self._add_untried(steps, np.column_stack([np.tile(players, len(table.steps)), *some]))
        free = self._objections(ANONYMOUS) == 0
        cases, (player, action) = self._cases("does")
        typed: list[Condition] = []
        listed: list[Condition] = []
        for column, kind, domain in zip(cases.columns[1:], kinds, domains, strict=True):
            if kind:
                typed.append(Literal(filled(kind[0], [column.variable])))
            else:
                values = pool(
                    map(table.decode, domain[: None if is_bare else _MOST_LISTED].tolist())
                )
                (typed if is_bare else listed).append(Comparison(column.variable, "=", values))
            if kind or is_bare:
                free &= np.isin(column.values, domain)
        option = Atom("option", (player, action))
        offers = (Literal(Atom("player", (player,))), *typed, *listed)
        mends = self._mends(self._accepted & free & self._as_ruled(allowed=False))
        mends = mends.plus(self._seed, _WORTH_OF_A_NAME)
        tries = replace(self._tries(free, plain(vocabulary.OPTION)), is_new=True)
        head = Head((option,), mends, self._refused & free, "{} may {}", option.args, tries=tries)
        if listed:
            # Any value is judged when tried, and planners are offered those that were seen.
            listings = ((option, offers),) if len(listed) <= 2 else ()
            head = replace(head, atoms=(Atom("open", option.args),), listings=listings)
            offers = (*cases.trigger, *typed)
        return _opening(replace(cases, trigger=offers), vocabulary.OPTION, head, self._seed)

    def _add_untried_options(self) -> None:
        offered = self._workshop.relations.of(Atom("option", self._shape.args))
        self._add_untried(offered.keys, offered.leaves)

    def _add_untried(self, steps: Integers, leaves: Integers) -> None:
        """Whoever has a legal action must move, so a player who sat still did not have this one."""
        table = self._table
        by_players = table.where(lambda s: s.taken and vocabulary.CHANCE_PLAYER not in s.move)
        made = self._workshop.relations.look_up(self._shape, steps, dict(enumerate(leaves.T)))
        rows = np.flatnonzero(by_players[steps] & (made.counts == 0))
        rows = np.random.default_rng(0).permutation(rows)
        seats = np.array([table.encode(mover) for mover in table.game.movers])
        idle = ((table.moves[steps] == NO_MOVE) & (leaves[:, :1] == seats)).any(axis=1)
        both = (rows[idle[rows]], rows[~idle[rows]])
        rows = np.sort(np.concatenate([each[:_MOST_UNTRIED] for each in both]))
        self._steps = np.concatenate([self._steps, steps[rows]])
        self._leaves = np.concatenate([self._leaves, leaves[rows]])
        self._refused = np.concatenate([self._refused, idle[rows]])
        self._forgone = np.concatenate([self._forgone, ~idle[rows]])
        self._accepted, self._odd = (np.pad(e, (0, len(rows))) for e in (self._accepted, self._odd))

    def _keep(self, rows: Integers) -> None:
        """Only these cases, in order, which must include the seed."""
        self._seed = int(np.searchsorted(rows, self._seed))
        self._steps, self._leaves = self._steps[rows], self._leaves[rows]
        self._refused, self._accepted = self._refused[rows], self._accepted[rows]
        self._forgone, self._odd = self._forgone[rows], self._odd[rows]

    def _tries(self, among: Flags, *like: Atom) -> Tries:
        """The game's rules with heads `like` these are the precedents."""
        refused = self._refused & (self._matching(self._shape) > 0)
        precedents = self._workshop.prior.precedents(like)
        return Tries(self._accepted & among, refused & among, self._forgone & among, precedents)

    def _ever_tried(self) -> Flags:
        """The cases whose action, with the same arguments, someone tried at some time."""
        actions = np.unique(self._leaves[:, 1:], axis=0, return_inverse=True)[1]
        return np.isin(actions, actions[self._matching(self._shape) > 0])

    def _as_ruled(self, *, allowed: bool) -> Flags:
        """The attempts at odd steps that the rules allow, or those that they do not."""
        offered = self._matching(Atom("option", self._shape.args)) > 0
        return np.asarray(self._odd & ((offered & (self._objections(ANONYMOUS) == 0)) == allowed))

    def _objections(self, reason: Expression) -> Integers:
        """How many refusals of this shape stand against each case."""
        return self._matching(Atom("refused", (*self._shape.args, reason)))

    def _matching(self, shape: Atom) -> Integers:
        bound = dict(enumerate(self._leaves.T))
        return self._workshop.relations.look_up(shape, self._steps, bound).counts

    def _mends(self, odd: Flags) -> Mends:
        return Mends.where(odd, self._steps, self._leaves[:, 0] % (1 << 20))

    def _cases(self, trigger: str | None) -> tuple[Cases, tuple[Expression, ...]]:
        """The cases, and the player and the action written with their variables."""
        columns = tuple(map(trigger_column, self._leaves.T))
        args = filled(self._shape, (column.variable for column in columns)).args
        return Cases((Literal(Atom(trigger, args)),) if trigger else (), self._steps, columns), args


def _was_refused(step: Step, player: Term) -> bool:
    if step.event.refused:
        return player in step.event.refused
    return not step.event.accepted and len(step.move) == 1


def _new_outcome(workshop: Workshop, step: int, outcome: Term) -> Opening:
    """It cannot come up where a player moved, nor where chance picked from another pool."""
    table, chance = workshop.table, vocabulary.CHANCE_PLAYER
    step = next(i for i in range(step, -1, -1) if table.steps[i].move.get(chance) == outcome)
    odd = table.where(lambda each: each.miss and each.move.get(chance) == outcome)
    offers = workshop.atoms.rows(vocabulary.OUTCOME)
    rivals = offers[odd[offers[:, 0]]]
    pooled = np.isin(np.arange(len(odd)), offers[np.isin(offers[:, 1], rivals[:, 1]), 0])
    pooled |= table.where(lambda each: each.move.get(chance) == outcome)
    atom = Atom("chance", (expression_of(outcome), median_low(rivals[:, 2].tolist() or [1])))
    cases = workshop.steps(table.taken)
    seed = int(np.searchsorted(cases.steps, step))
    mends = Mends.where(odd[cases.steps], cases.steps).plus(seed, _WORTH_OF_A_NAME)
    head = Head((atom,), mends, ~pooled[cases.steps], "chance may pick {}", atom.args[:1])
    return _opening(cases, vocabulary.CHANCE, head, seed)
