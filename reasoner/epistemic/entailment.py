"""Finds models of stated formulas. The method is complete for S5n with common knowledge.

`kinds.lp` lists the kinds of world that the formulas can tell apart, and `entailment.lp` chooses
among them. Their number can double with each independent atom or K, and is limited.
"""

from __future__ import annotations

from collections.abc import Sequence

from ruleshift.asp.language.model import Model
from ruleshift.asp.problems import InputError, Problem
from ruleshift.reasoner.epistemic.answers import answers, numbers
from ruleshift.reasoner.epistemic.kripke import MAX_WORLDS, Kripke, World, cells_of

_FILES = "formulas kripke entailment"
_GUIDED = "--heuristic=Domain"
_FIRST = [_GUIDED, "--opt-mode=ignore", "--models=1"]
# Counted in conflicts, so that the same countermodel is found on any machine.
_SMALLER = [_GUIDED, "--solve-limit=2000", "--models=0"]


class Kinds:
    """The kinds of world for some assumptions, which are facts for `formulas.lp`."""

    def __init__(self, players: tuple[str, ...], assumptions: Sequence[str]) -> None:
        kinds = answers("formulas kinds", assumptions, [f"--models={MAX_WORLDS + 1}"])
        if len(kinds) > MAX_WORLDS:
            cause = f"the formulas tell apart more than the limit of {MAX_WORLDS:,} kinds of world"
            remedy = "Use fewer facts and K's, or write the model itself under `model:`."
            raise InputError(Problem(cause, remedy=remedy))
        cells = cells_of([_view(kind, seat) for seat in range(len(players))] for kind in kinds)
        worlds = [
            World("", frozenset(atom for _, atom in kind.rows(("value", 2))), own)
            for kind, own in zip(kinds, cells, strict=True)
        ]
        self.model = Kripke(players, worlds)
        self._facts = [*assumptions, f"kind(0..{len(kinds) - 1})", *self.model.facts()]
        for place, kind in enumerate(kinds):
            self._facts += [f"claim({place},{at},{what})" for at, what in kind.rows(("claim", 2))]

    def largest(self) -> Model | None:
        """The answer with every kind that can be had, or None if the assumptions have no model."""
        return next(iter(answers(_FILES, self._facts, _FIRST)), None)

    def countermodel(self) -> Kripke | None:
        """A small model in which the question is false, or None if it follows."""
        if not (found := answers(_FILES, self._facts, _FIRST)):
            return None
        found += answers(_FILES, self._facts, _SMALLER)
        best = min(found, key=lambda answer: len(numbers(answer, "world")))
        actual = numbers(best, "refutes")[0]
        return self.model.narrowed(actual, numbers(best, "world"), numbers(best, "remains"))


def _view(kind: Model, seat: int) -> frozenset[object]:
    return frozenset(seen for viewer, seen in kind.rows(("view", 2)) if viewer == seat)
