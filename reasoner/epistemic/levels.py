"""How far each player's knowledge of the evaluations goes, by `kb/epistemic/levels.lp`."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from ruleshift.asp.language.model import Model
from ruleshift.asp.terms import Term
from ruleshift.reasoner.epistemic.answers import answers, numbers
from ruleshift.reasoner.epistemic.kripke import Kripke

COMMON = "common"

_FIRST_HORIZON = 8


@dataclass(frozen=True)
class Levels:
    """What the searches need of any knowledge.

    levels     for each player, the greatest d with f(P, d), which common knowledge makes infinite
    grasp      facts for `decide.lp`
    takes      the level that each scheme of communication takes, where the game has the scheme
    permitted  each player's seat with a scheme that they can use
    """

    levels: Sequence[float]
    grasp: Sequence[str]
    takes: Mapping[Term, Term]
    permitted: frozenset[tuple[Term, ...]]

    @classmethod
    def stated(cls, facts: Iterable[str]) -> Levels:
        """From nothing but whole levels and schemes, however high those levels are."""
        return cls._read(answers("levels", facts)[0])

    @classmethod
    def in_model(cls, model: Kripke, remaining: Iterable[int], actual: Iterable[int]) -> Levels:
        facts = [f"player(0..{len(model.players) - 1})", *model.facts(remaining)]
        facts += [f"actual({place})" for place in actual]
        horizon = _FIRST_HORIZON
        while True:
            (answer,) = answers("levels doubts", [*facts, f"horizon({horizon})"])
            if not answer.rows(("beyond_horizon", 0)):
                return cls._read(answer)
            horizon *= 4

    @classmethod
    def of_largest(cls, model: Kripke, answer: Model) -> Levels:
        return cls.in_model(model, numbers(answer, "remains"), numbers(answer, "fits"))

    @classmethod
    def _read(cls, answer: Model) -> Levels:
        in_order = answer.pairs(("level", 2)).values()
        return cls(
            [level if isinstance(level, int) else math.inf for level in in_order],
            [f"grasp({who},{owner},{most})" for who, owner, most in answer.rows(("grasp", 3))],
            answer.pairs(("takes", 2)),
            frozenset(answer.rows(("may_announce", 2))),
        )


def level_data(level: float) -> int | str:
    return COMMON if level == math.inf else int(level)
