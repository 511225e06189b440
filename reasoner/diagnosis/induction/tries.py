"""What players did with an action, as soft evidence of where it is legal."""

from __future__ import annotations

from dataclasses import dataclass
from math import log2

import numpy as np

from ruleshift.asp.game import Flags
from ruleshift.asp.language.syntax import Atom


@dataclass(frozen=True)
class Tries:
    """The cases in which the action was `taken`, was `refused`, or was `forgone` for another.

    A rule that `forbids` makes it illegal where it fires. Any other makes it legal there.
    `precedents` are the conditions of the game's rules about this action, or about any action if
    it `is_new`.
    """

    taken: Flags
    refused: Flags
    forgone: Flags
    precedents: tuple[Atom, ...] = ()
    forbids: bool = False
    is_new: bool = False

    def surprise(self, *conditions: Flags) -> float:
        """Bits to say when the action was tried, in the cases where it is legal and in the rest.

        An action that is often taken is probably not legal where it never is. Only half of the
        bits count, because players do not choose at random.
        """
        legal = np.all(conditions, axis=0) != self.forbids
        sides = ((legal, self.taken), (~legal, self.refused))
        return sum(_bits(side & tried, side & self.forgone) for side, tried in sides) / 2


def _bits(*kinds: Flags) -> float:
    counts = list(map(np.count_nonzero, kinds))
    return sum(count * log2(sum(counts) / count) for count in counts if count)
