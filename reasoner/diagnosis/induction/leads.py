"""The single atoms that, cancelled, altered or added, would mend some of one odd step."""

from __future__ import annotations

from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass, replace
from itertools import islice, product

import numpy as np

from ruleshift.asp.game import Floats, Integers
from ruleshift.asp.language import vocabulary
from ruleshift.asp.language.evaluation import ground_term
from ruleshift.asp.language.syntax import Atom
from ruleshift.asp.problems import InputError
from ruleshift.asp.terms import Signature, Term, compound
from ruleshift.reasoner.diagnosis.induction.relations import leaves_of, plain, split
from ruleshift.reasoner.diagnosis.induction.table import MISSING
from ruleshift.reasoner.diagnosis.induction.what_if import Change, Edit, WhatIf
from ruleshift.reasoner.diagnosis.induction.workshop import Workshop
from ruleshift.reasoner.diagnosis.suspects import question, read_by

_MOST_EDITS = 60
_ATOMS_A_QUESTION = 6
_MOST_COMPLETIONS = 150
_MOST_OF_AN_EDIT = 2
_FEW_VALUES = 5
# Of two leads that do the same, such as a payment and its negative, the positive one is kept.
_NEGATIVE = 0.04


@dataclass(frozen=True)
class Lead:
    """An edit, the leaves of its atom at the odd step, and how many errors it mends there."""

    edit: Edit
    leaves: Integers
    merit: float
    what_if: WhatIf


class Leads:
    """`found` has the best first. An added atom has the workshop's `reason` where any will do."""

    def __init__(self, workshop: Workshop, step: int) -> None:
        self._workshop, self._table, self._step = workshop, workshop.table, step
        self._wrong = np.flatnonzero(self._table.wrong[step]).tolist()
        self.reason = compound(workshop.tag.name, 0)
        try:
            self.found = sorted(self._tried(), key=lambda lead: -lead.merit)
        except InputError:
            self.found = []

    def _tried(self) -> Iterator[Lead]:
        guesses = dict(islice(self._guesses().items(), _MOST_EDITS))
        if not guesses:
            return
        # Cancelling all atoms of a shape at once shows in which steps any of them matters.
        sweeping = (Edit(Change.CANCEL_ALL, e.shape) for e in guesses if e.change is Change.CANCEL)
        what_if = WhatIf(self._table, [*guesses, *sweeping])
        for edit, atoms in guesses.items():
            leaves = np.array([list(map(self._table.encode, each)) for each in atoms], np.int64)
            steps = np.full(len(atoms), self._step)
            if edit.number is None:
                merits = what_if.outcomes(edit, steps, leaves).merit
            else:
                numbers, merits = what_if.best_numbers(edit, steps, leaves)
                merits -= _NEGATIVE * (numbers.high < 0)
            for row in self._best(merits, leaves):
                yield Lead(edit, leaves[row], float(merits[row]), what_if)

    def _best(self, merits: Floats, leaves: Integers) -> list[int]:
        """Any that mends as many errors as the best may be its partner, as two payments are."""
        best = np.flatnonzero((merits > 0) & (merits > np.floor(merits.max()) - 2 * _NEGATIVE))
        vague = (leaves[best] == self._table.encode(self.reason)).sum(axis=1)
        distinct: dict[frozenset[int], int] = {}
        for row in sorted(best[vague == vague.max(initial=0)].tolist(), key=lambda r: -merits[r]):
            distinct.setdefault(frozenset(leaves[row].tolist()), row)
        return list(distinct.values())[:_MOST_OF_AN_EDIT]

    def _guesses(self) -> dict[Edit, dict[tuple[Term, ...], None]]:
        """Edits of what the wrong prediction read, nearest first, each with the leaves to try."""
        table, step = self._table, self._table.steps[self._step]
        game = table.inquiry.replays[step.point.log].game
        state = game.decode_state(table.inputs(game, np.array([self._step]))[0][0])
        model = game.rules.model(state, step.move)
        wrong = [question("next", table.game.fluents[slot], None) for slot in self._wrong]
        editable = self._editable()
        guesses: dict[Edit, dict[tuple[Term, ...], None]] = {}
        for asked in read_by(game.rules, model, wrong).questions:
            if asked.signature not in editable:
                continue
            for atom, _ in islice(model.matching(asked, {}), _ATOMS_A_QUESTION):
                shape, leaves = split(atom)
                guesses.setdefault(cancel := Edit(Change.CANCEL, shape), {})[leaves] = None
                for number in [at for at, leaf in enumerate(leaves) if isinstance(leaf, int)][-1:]:
                    alter = replace(cancel, change=Change.ALTER, number=number)
                    guesses.setdefault(alter, {})[leaves] = None
            if asked.signature in table.events and asked.signature in table.views:
                edit, completions = self._completions(asked)
                guesses.setdefault(edit, {}).update(dict.fromkeys(completions))
        return guesses

    def _editable(self) -> set[Signature]:
        """Effects and the game's predicates, short of its data and what is settled before play."""
        graph = self._table.game.rules.dependencies
        computed = graph.dynamic | graph.affected_by([vocabulary.PARAM])
        fixed = graph.needed_for([vocabulary.START, vocabulary.PLAYER, vocabulary.PARAM])
        own = (set(self._table.views) & computed) - fixed - {vocabulary.HOLDS, vocabulary.DOES}
        return own | {vocabulary.SET, vocabulary.ADD}

    def _completions(self, asked: Atom) -> tuple[Edit, list[tuple[Term, ...]]]:
        """An event that was looked for, with its gaps filled from what went wrong."""
        table, shape = self._table, plain(asked.signature)
        domains = self._workshop.relations.of(shape).domains
        numeric = [at for at, domain in enumerate(domains) if domain and max(domain) < MISSING]
        known = [ground_term(arg) for arg in asked.args]
        number = next((at for at in reversed(numeric) if known[at] is None), None)
        seen = [table.decode(int(table.low[self._step, slot])) for slot in self._wrong]
        named = [leaf for slot in self._wrong for leaf in leaves_of(table.game.fluents[slot])]
        fillers = list(dict.fromkeys([*named, *seen, *table.game.players]))

        def options(at: int, term: Term | None) -> list[Term]:
            if term is not None or at == number:
                return [0 if term is None else term]
            return self._options(domains[at], fillers, numeric=at in numeric)

        ways = product(*(options(at, term) for at, term in enumerate(known)))
        return Edit(Change.ADD, shape, number), list(islice(ways, _MOST_COMPLETIONS))

    def _options(self, domain: Set[int], fillers: Sequence[Term], *, numeric: bool) -> list[Term]:
        """What an argument might be. One that is neither a number nor a player may be a reason."""
        table = self._table
        is_reason = not numeric and domain.isdisjoint(map(table.encode, table.game.players))
        fitting = (each for each in fillers if not domain or table.encode(each) in domain)
        # A name that the game's rules use, such as a bank's, need not have a fluent.
        usual = map(table.decode, sorted(domain) if len(domain) <= _FEW_VALUES else ())
        return list(dict.fromkeys([*[self.reason] * is_reason, *fitting, *[0] * numeric, *usual]))
