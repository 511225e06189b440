"""What players did with an action, as soft evidence of where it is legal."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from ruleshift.asp.game import Flags


@dataclass(frozen=True)
class Tries:
    """The cases in which the action was `taken`, was `refused`, or was `forgone` for another.

    A rule that `forbids` makes it illegal where it fires. Any other makes it legal there.
    """

    taken: Flags
    refused: Flags
    forgone: Flags
    forbids: bool = False

    def surprise(self, *conditions: Flags) -> float:
        """Bits to say when the action was tried, in the cases where it is legal and in the rest.

        An action that is often taken is probably not legal where it never is. Only half of the
        bits count, because players do not choose at random.
        """
        legal = np.all(conditions, axis=0) != self.forbids
        sides = ((legal, self.taken), (~legal, self.refused))
        return sum(_bits(side & tried, side & self.forgone) for side, tried in sides) / 2


def _bits(*kinds: Flags) -> float:
    counts = np.array(list(map(np.count_nonzero, kinds)))
    return float(counts @ np.log2(max(1, counts.sum()) / np.maximum(counts, 1)))
