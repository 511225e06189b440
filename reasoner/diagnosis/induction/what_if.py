"""Asks what an event would have led to, had one atom been cancelled, altered or added.

The game is laid over with rules that make such an edit when some extra fluents tell them to. One
compile then serves every edit, in every step.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from ruleshift.asp.game import Flags, Integers
from ruleshift.asp.language.reading import parse_layer
from ruleshift.asp.language.syntax import ANONYMOUS, Atom, Variable, walk
from ruleshift.asp.terms import compound
from ruleshift.reasoner.diagnosis.induction.relations import filled
from ruleshift.reasoner.diagnosis.induction.table import Table
from ruleshift.reasoner.diagnosis.judging import Judge
from ruleshift.reasoner.diagnosis.setting import game_of, with_layer


@dataclass(frozen=True)
class Edit:
    """Cancels an atom of a shape, or gives it a new number at the leaf `altered`, or `adds` it."""

    shape: Atom
    altered: int | None = None
    adds: bool = False

    @property
    def width(self) -> int:
        return sum(node == ANONYMOUS for node in walk(self.shape))


class WhatIf:
    def __init__(self, table: Table, edits: Sequence[Edit]) -> None:
        self._table = table
        self._numbers = {edit: number for number, edit in enumerate(edits, 1)}
        self._width = max(edit.width for edit in edits)
        layer = parse_layer("\n".join(self._rules()), "<what if>")
        game = with_layer(table.inquiry.theory.game, layer)
        self._judges = [Judge(game_of(game, seen.log), seen.log) for seen in table.inquiry.replays]

    def fits(
        self, edit: Edit, steps: Integers, leaves: Integers, numbers: Integers | None = None
    ) -> Flags:
        """Whether each step's event fits once its atom is edited. The steps must be in order."""
        fits = np.zeros(len(steps), dtype=np.bool_)
        distinct, firsts = np.unique(steps, return_index=True)
        for step, first, stop in zip(distinct, firsts, [*firsts[1:], len(steps)], strict=True):
            given = None if numbers is None else numbers[first:stop]
            fits[first:stop] = self._fits_at(edit, int(step), leaves[first:stop], given)
        return fits

    def _fits_at(self, edit: Edit, index: int, leaves: Integers, numbers: Integers | None) -> Flags:
        step = self._table.steps[index]
        seen, judge = self._table.inquiry.replays[step.point.log], self._judges[step.point.log]
        game = judge.game
        state = {**game.rules.start, **seen.game.decode_state(seen.states[step.point.event])}
        state |= {"_edit": self._numbers[edit], "_during": next(iter(step.move.values()))}
        rows = np.repeat(game.encode_state(state)[None], len(leaves), axis=0)
        for position, codes in enumerate(leaves.T.tolist()):
            terms = map(self._table.decode, codes)
            rows[:, game.slots[compound("_leaf", position)]] = list(map(game.encode, terms))
        if numbers is not None:
            rows[:, game.slots["_number"]] = numbers

        return judge.advance(rows, seen.log.events[step.point.event])[0]

    def _rules(self) -> Iterator[str]:
        yield f"init((_edit; _during; _number; _leaf(0..{self._width})), 0)."
        for edit, number in self._numbers.items():
            leaves = [Variable(f"Leaf{position}") for position in range(edit.width)]
            told = [f"holds(_leaf({position}), {leaf})" for position, leaf in enumerate(leaves)]
            atom, when = filled(edit.shape, leaves), ", ".join([f"holds(_edit, {number})", *told])
            if edit.adds:
                yield f"{atom} :- {when}, holds(_during, Action), does(_, Action)."
                continue
            yield f"retract({atom}) :- {when}."
            if edit.altered is not None:
                leaves[edit.altered] = Variable("Number")
                altered = filled(edit.shape, leaves)
                yield f"{altered} :- {when}, was({atom}), holds(_number, Number)."
