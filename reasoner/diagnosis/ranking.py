"""Weighs rival hypotheses with the ProbLog program `kb/reasoner/ranking.pl`."""

from __future__ import annotations

from collections.abc import Sequence

from ruleshift.reasoner import probabilities

# A rival that trails by more than these has no chance worth computing.
_MOST_PARTS = 12
_MOST_ERRORS = 3


def posteriors(rivals: Sequence[tuple[int, int]]) -> list[float]:
    """The probability of each (size, errors), given that one of them is right.

    >>> [round(odds, 2) for odds in posteriors([(3, 0), (4, 0), (1, 2)])]
    [0.83, 0.17, 0.0]
    """
    fewest = min(errors for _, errors in rivals)
    near = {index: rival for index, rival in enumerate(rivals) if rival[1] <= fewest + _MOST_ERRORS}
    if len(near) == 1:
        return [float(index in near) for index in range(len(rivals))]
    shortest = min(size for size, _ in near.values())
    facts = [
        ("size", (index, min(size - shortest, _MOST_PARTS))) for index, (size, _) in near.items()
    ]
    facts += [("errors", (index, errors - fewest)) for index, (_, errors) in near.items()]
    weights = probabilities.ask("ranking.pl", facts, [("stands", (index,)) for index in near])
    shares = {index: weight / sum(weights) for index, weight in zip(near, weights, strict=True)}
    return [shares.get(index, 0.0) for index in range(len(rivals))]
