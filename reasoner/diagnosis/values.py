"""The values that a parameter may have taken, in the order in which to try them."""

from __future__ import annotations

from collections.abc import Sequence

from ruleshift.asp.language import vocabulary
from ruleshift.asp.rules import Rules
from ruleshift.asp.terms import MAX_INTEGER, Term, functor, order
from ruleshift.reasoner.diagnosis.discrepancies import Discrepancy

_MOST_VALUES = 20_000
_MOST_TIMES = 12


def numbers_for(rules: Rules, name: Term, miss: Discrepancy, *, wide: bool = False) -> list[Term]:
    """Those that the size of the discrepancy suggests, and then the nearest to the old one.

    Unless `wide`, they keep to the parameter's range.
    """
    old = old_number(rules, name)
    low, high = _declared_range(rules, name) or _guessed_range(old)
    hinted = _hinted(old, miss)
    if wide:
        low, high = min(low, 0) * 10, max(high, 10) * 10
    else:
        hinted = [number for number in hinted if low <= number <= high]
    centre = min(max(old, low + _MOST_VALUES // 2), high - _MOST_VALUES // 2)
    near = range(max(low, centre - _MOST_VALUES // 2), min(high, centre + _MOST_VALUES) + 1)
    numbers = dict.fromkeys([*hinted, *sorted(near, key=lambda number: abs(number - old))])
    return [number for number in numbers if number != old and abs(number) <= MAX_INTEGER]


def names_for(rules: Rules, name: Term) -> list[Term]:
    """The values of every kind of parameter that can have this one's value."""
    parameters, old = rules.parameters, rules.parameters[name]
    kinds = {functor(other) for other, value in parameters.items() if value == old}
    values = {value for other, value in parameters.items() if functor(other) in kinds}
    if old in rules.players:
        values.update(rules.players)
    return sorted(values - {old}, key=order)


def values_like(kin: Sequence[Term]) -> list[Term]:
    """For a parameter that is new: the commonest value of its kin, then numbers of their size."""
    sizes = [abs(value) for value in kin if isinstance(value, int)]
    numbers = range(min(_guessed_range(max(sizes))[1], _MOST_VALUES) + 1) if sizes else ()
    commonest = sorted(kin, key=kin.count)[-1:]
    return list(dict.fromkeys([*commonest, *numbers]))


def old_number(rules: Rules, name: Term) -> int:
    old = rules.parameters[name]
    return old if isinstance(old, int) else 0


def _declared_range(rules: Rules, name: Term) -> tuple[int, int] | None:
    for other, low, high in rules.setup.rows(vocabulary.RANGE):
        if other == name and isinstance(low, int) and isinstance(high, int):
            return low, high
    return None


def _guessed_range(old: int) -> tuple[int, int]:
    reach = max(100, 5 * abs(old))
    return (-reach if old <= 0 else 0), reach


def _hinted(old: int, miss: Discrepancy) -> list[int]:
    """Where the parameter would be if it counted a few times toward a wrong number."""
    gaps = {
        each.observed - each.expected
        for each in miss.differences
        if isinstance(each.observed, int) and isinstance(each.expected, int)
    }
    shifts = (
        sign * gap // times
        for times in range(1, _MOST_TIMES + 1)
        for gap in sorted(gaps)
        for sign in (1, -1)
    )
    return [old + shift for shift in shifts if abs(old + shift) <= MAX_INTEGER]
