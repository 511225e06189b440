"""Moves the part of a loop that seldom changes into a procedure of its own, which is remembered.

A loop over a player's streets that tests who owns the rest of each colour, and then the player's
cash, becomes a loop over the streets that passed the first test when a deed last changed hands.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from ruleshift.asp.native.analysis.clauses import Register
from ruleshift.asp.native.analysis.facts import Facts
from ruleshift.asp.native.planning import steps
from ruleshift.asp.native.planning.steps import READS_MOVES, Path, Procedure, Step, Table, Targets

# These read a table that is being filled, or fill one of their own.
_FIXED = (steps.Scan, steps.Member, steps.Refresh, steps.Fold)


class Hoister:
    def __init__(self, facts: Facts) -> None:
        self._fleeting = READS_MOVES | facts.lone << 1
        self._parameters = facts.parameters << 1
        self._procedures: dict[tuple[Path, Targets], Procedure] = {}

    def path(self, path: Path) -> Path:
        """The same rows in the same order, except that repeats may be fewer."""
        for at, loop in enumerate(path):
            if not (isinstance(loop, steps.Lookup | steps.Invoke) and steps.repeats(loop)):
                continue
            if steps.reads([loop]) & self._fleeting:
                continue
            moved, left = self._divided(loop, path[:at], path[at + 1 :])
            if _repays(loop, moved):
                return (*path[:at], self._invoked(loop, moved, left), *left)
        return path

    def _divided(
        self, loop: steps.Lookup | steps.Invoke, before: Path, after: Path
    ) -> tuple[Path, Path]:
        """The steps that depend on no more than the loop does, and the others."""
        lasting = steps.reads([loop]) | self._parameters
        outside = set(_targets(before)) - set(loop.keys)

        def lasts(part: Path) -> bool:
            inside = list(steps.all_steps([part]))
            return (
                not any(isinstance(step, _FIXED) for step in inside)
                and not steps.reads(inside) & ~lasting
                and outside.isdisjoint(_registers(part))
            )

        moved: list[Step] = []
        for at, step in enumerate(after[:-1]):
            if lasts((step,)) and not steps.repeats(step):
                moved.append(step)
                continue
            unless = step.paths if isinstance(step, steps.Provided) and not step.wanted else ()
            if kept := tuple(filter(lasts, unless)):
                moved.append(steps.Provided(False, kept))
                step = steps.Provided(False, tuple(each for each in unless if each not in kept))
            return tuple(moved), (step, *after[at + 1 :])
        return tuple(moved), after[-1:]

    def _invoked(self, loop: steps.Lookup | steps.Invoke, moved: Path, left: Path) -> Step:
        used, keys = set(_registers(left)), tuple(_registers(loop.keys))
        targets = tuple(each for each in _targets((loop, *moved)) if each in used)
        path = (loop, *moved, steps.Yield(targets, site=loop.site))
        if (path, keys) not in self._procedures:
            source = loop.procedure if isinstance(loop, steps.Invoke) else loop.selection
            table = Table(f"sifted {source.title}", len(targets))
            self._procedures[path, keys] = Procedure(table.title, keys, (path,), (table,))
        return steps.Invoke(self._procedures[path, keys], keys, targets, site=loop.site)


def _repays(loop: Step, moved: Path) -> bool:
    """Making terms is worth saving if it is for good. Otherwise it takes a loop within the loop."""
    if isinstance(loop, steps.Lookup) and any(isinstance(step, steps.Build) for step in moved):
        return True
    return any(map(steps.repeats, steps.all_steps([moved])))


def _targets(path: Path) -> Iterator[Register]:
    for step in path:
        yield from _registers([vars(step).get("target"), vars(step).get("targets")])


def _registers(parts: Iterable[object]) -> Iterator[Register]:
    for part in parts:
        if isinstance(part, Register):
            yield part
        elif isinstance(part, tuple | Step):
            yield from _registers(part if isinstance(part, tuple) else vars(part).values())
