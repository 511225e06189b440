"""Orders rival hypotheses by how short an account of the evidence they give, and weighs them."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence, Set
from typing import TypeVar

from ruleshift.reasoner import probabilities
from ruleshift.reasoner.diagnosis.language import Language

# A rival that trails by more than these has no chance worth computing.
_MOST_BITS = 24
_MOST_ERRORS = 3
_Rival = TypeVar("_Rival")


def ranked(
    rivals: Iterable[_Rival],
    measure: Callable[[_Rival], tuple[float, Set[object]]],
    language: Language,
) -> list[tuple[float, _Rival]]:
    """Best first, each with its score. `measure` gives a rival's size and the errors it mends.

    The score adds to the size what it would take to explain the errors that only others mend. A
    plain reward for each error would prefer one tangled rule to two short ones.
    """
    measured = [(*measure(rival), rival) for rival in rivals]
    everything = len(set[object]().union(*(errors for _, errors, _ in measured)))

    def score(size: float, mended: int) -> float:
        left = everything - mended
        more_rules = (size + language.size("another_rule")) * max(1, left / max(1, mended))
        return size + min(2 * language.size("evidence") * left, more_rules)

    scored = ((score(size, len(errors)), rival) for size, errors, rival in measured)
    return sorted(scored, key=lambda each: each[0])


def largest_rival(size: float, left: int, language: Language) -> float:
    """The size at which a rule ties with one of `size` that mends `left` more errors."""
    by_rules = (size - language.size("another_rule")) / 2
    return max(size - 2 * language.size("evidence") * left, by_rules)


def posteriors(rivals: Sequence[tuple[float, int]]) -> list[float]:
    """The probability of each (size, errors) by `ranking.pl`, given that one of them is right.

    >>> [round(odds, 2) for odds in posteriors([(13, 0), (15, 0), (9, 2)])]
    [0.8, 0.2, 0.0]
    """
    fewest = min(errors for _, errors in rivals)
    near = {index: rival for index, rival in enumerate(rivals) if rival[1] <= fewest + _MOST_ERRORS}
    if len(near) == 1:
        return [float(index in near) for index in range(len(rivals))]
    shortest = min(size for size, _ in near.values())
    facts = [
        ("size", (index, min(round(size - shortest), _MOST_BITS)))
        for index, (size, _) in near.items()
    ]
    facts += [("errors", (index, errors - fewest)) for index, (_, errors) in near.items()]
    weights = probabilities.ask("ranking.pl", facts, [("stands", (index,)) for index in near])
    shares = {index: weight / sum(weights) for index, weight in zip(near, weights, strict=True)}
    return [shares.get(index, 0.0) for index in range(len(rivals))]
