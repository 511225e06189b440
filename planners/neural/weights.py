"""One network's weights, as files hold them."""

from __future__ import annotations

import numpy as np
from pydantic import Field

from ruleshift.planners.neural.networks import Networks
from ruleshift.planners.stored import Listed, Stored

# Far beyond any that is learned, and small enough that no sum of them overflows.
_LARGEST_WEIGHT = 1e12


class Weights(Stored):
    """One network, as `Networks` describes it."""

    incoming: Listed[Listed[float]] = Field(min_length=1)
    outgoing: Listed[Listed[float]]
    biases: Listed[float]

    @classmethod
    def of(cls, networks: Networks) -> list[Weights]:
        arrays = zip(*(each.tolist() for each in networks.arrays), strict=True)
        return [cls.model_construct(incoming=a, outgoing=b, biases=c) for a, b, c in arrays]

    def fit(self, inputs: int, actions: int) -> bool:
        """Whether they suit so many inputs, not counting the constant one, and actions."""
        into, out_of = self.incoming, [*self.outgoing, self.biases]
        return (
            len(into) == len(self.outgoing)
            and set(map(len, into)) == {inputs + 1}
            and set(map(len, out_of)) == {actions}
            and all(max(map(abs, row)) < _LARGEST_WEIGHT for row in (*into, *out_of))
        )

    def network(self) -> Networks:
        parts = self.incoming, self.outgoing, self.biases
        return Networks(*(np.array([each], np.float32) for each in parts))
