"""All that is seen in a sample, as a table of numbers and a table of flags."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from typing import Any, Generic, TypeVar

import numpy as np
from numpy.typing import NDArray

from ruleshift.asp.game import FIRST_CODE, Flags, Floats, Integers
from ruleshift.asp.terms import Compound, Term, arguments, signature
from ruleshift.planners.imitation.conditions import ANY
from ruleshift.planners.imitation.sample import Sample

_Cell = TypeVar("_Cell", np.float64, np.bool_)
_MOST_VALUES, _MOST_PATTERNS = 64, 120
# A feature that is given for more objects than this is of use mainly for the action's own.
_SMALL_FAMILY = 9


class Chart(Generic[_Cell]):
    """`cells` has a row for each of `keys` and a column for each example. Its last row is blank."""

    def __init__(self, rows: Mapping[Term, NDArray[_Cell]], blank: NDArray[_Cell]) -> None:
        self.keys = list(rows)
        self.cells: NDArray[_Cell] = np.array([*rows.values(), blank])
        self._mentions: dict[Term, list[int]] = defaultdict(list)
        for row, key in enumerate(self.keys):
            for part in dict.fromkeys(_parts(key)):
                self._mentions[part].append(row)

    def about(self, bindings: Sequence[Mapping[Term, Term]]) -> dict[Term, Integers]:
        """Patterns such as `price(Item)`, and the row that each stands for under each binding."""
        found: dict[Term, Integers] = defaultdict(lambda: np.full(len(bindings), -1))
        for place, binding in enumerate(bindings):
            for row in dict.fromkeys(
                x for y in binding.values() for x in self._mentions.get(y, ())
            ):
                for pattern in _patterns(self.keys[row], binding):
                    found[pattern][place] = row
        reach = {pattern: len(set(rows.tolist()) - {-1}) for pattern, rows in found.items()}
        widest = sorted((x for x in found if reach[x] > 1), key=lambda x: -reach[x])
        return {pattern: found[pattern] for pattern in widest[:_MOST_PATTERNS]}


def _parts(term: Term) -> Iterator[Term]:
    yield term
    for each in arguments(term):
        yield from _parts(each)


def _patterns(term: Term, binding: Mapping[Term, Term]) -> Iterator[Term]:
    """The term itself, and each way of putting variables in the place of their values."""
    yield from (variable for variable, value in binding.items() if value == term)
    if isinstance(term, Compound):
        for args in product(*(_patterns(each, binding) for each in term.args)):
            yield Compound(term.name, args)
    else:
        yield term


class Percepts:
    """A number that is absent is NaN. A flag's key is the pair of a name and a value.

    blanks  for a name that is mostly a number, its other values, such as `none`
    """

    def __init__(self, sample: Sample, *, of_features: bool) -> None:
        numbers: dict[Term, Floats] = {}
        flags: dict[Term, Flags] = {}
        self.blanks: dict[Term, list[Term]] = {}
        size, decode = len(sample), sample.glossary.decode
        atoms = sample.atoms[np.argsort(sample.atoms[:, 1], kind="stable")]
        codes, firsts = np.unique(atoms[:, 1], return_index=True)
        for code, own in zip(codes.tolist(), np.split(atoms, firsts[1:]), strict=False):
            name, (examples, _, values) = decode(code), own.T
            counts = np.bincount(examples, minlength=size)
            # Several numbers under one name are a set, and no amount.
            numeric = (values < FIRST_CODE) & (counts.max() == 1)
            others = _commonest(values[~numeric])
            if numeric.any():
                numbers[name] = _filled(size, examples[numeric], values[numeric], np.nan)
                self.blanks[name] = list(map(decode, others))
            for value in sorted(others, key=lambda value: decode(value) != "true"):
                flags[pair(name, decode(value))] = (
                    _filled(size, examples[values == value], 1, 0) > 0
                )
            if not counts.all() and (numeric.any() or len(others) > 1):
                flags[pair(name, ANY)] = counts > 0
        for name, row in _counters(flags):
            numbers[name], self.blanks[name] = row, []
        self.numbers = Chart(numbers, np.full(size, np.nan))
        self.flags = Chart(flags, np.zeros(size, np.bool_))
        self._families = Counter(signature(decode(code)) for code in codes.tolist() if of_features)

    def stands_alone(self, name: Term) -> bool:
        """Whether a rule may read it by its full name, whatever the action."""
        return self._families[signature(name)] <= _SMALL_FAMILY


def pair(name: Term, value: Term) -> Term:
    return Compound("", (name, value))


def _counters(flags: Mapping[Term, Flags]) -> Iterator[tuple[Term, Floats]]:
    """Numbers as GDL keeps them: of `step(1)`, `step(2)` and so on, just one is true."""
    families: dict[Term, dict[int, Flags]] = defaultdict(dict)
    for key, marks in flags.items():
        match arguments(key):
            case (Compound(name, (*others, int(number))), "true"):
                families[Compound(name, (*others, ANY))][number] = marks
    for counter, members in families.items():
        counts = np.sum(list(members.values()), axis=0)
        if len(members) > 2 and counts.max() == 1:
            totals = np.array(list(members)) @ np.array(list(members.values()))
            yield counter, np.where(counts, totals, np.nan)


def _commonest(values: Integers) -> list[int]:
    distinct, counts = np.unique(values, return_counts=True)
    return list(distinct[np.argsort(-counts, kind="stable")[:_MOST_VALUES]].tolist())


def _filled(size: int, places: Integers, values: Any, blank: float) -> Floats:
    row = np.full(size, blank, np.float64)
    row[places] = values
    return row
