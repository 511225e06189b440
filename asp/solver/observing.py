"""Collects the ground rules that clingo makes, without solving them."""

from __future__ import annotations

from collections.abc import Sequence

from clingo import Control, MessageCode, Observer, TruthValue

from ruleshift.asp.solver.messages import Ground
from ruleshift.asp.solver.symbols import term_of
from ruleshift.asp.terms import Signature


class _AbandonedError(Exception):
    pass


def ground(text: str, shown: Sequence[Signature], most_rules: int) -> Ground | None:
    """None if there are too many rules, any is not normal, or some arithmetic has no value."""
    complaints: list[MessageCode] = []
    warnings = ["--warn=none", "--warn=operation-undefined"]
    control = Control(warnings, logger=lambda code, _: complaints.append(code))
    collector = _Collector(most_rules)
    control.register_observer(collector, replace=True)
    try:
        control.add(text)
        control.ground()
    except (_AbandonedError, RuntimeError):
        return None
    if complaints:
        return None
    # clingo also lists atoms that it met only under `not`.
    possible = {*collector.externals, *(rule[0] for rule in (*collector.rules, *collector.sums))}
    atoms = {
        term_of(atom.symbol): Ground.FACT if atom.is_fact else atom.literal
        for name, arity in shown
        for atom in control.symbolic_atoms.by_signature(name, arity)
        if atom.is_fact or atom.literal in possible
    }
    with control.backend() as backend:
        return Ground(collector.rules, collector.sums, atoms, backend.add_atom())


class _Collector(Observer):
    def __init__(self, most_rules: int) -> None:
        self.rules: list[tuple[int, Sequence[int]]] = []
        self.sums: list[tuple[int, int, Sequence[tuple[int, int]]]] = []
        self.externals: list[int] = []
        self._room = most_rules

    def external(self, atom: int, value: TruthValue) -> None:
        self._admit(False, [atom], 1)
        self.externals.append(atom)

    def rule(self, choice: bool, head: Sequence[int], body: Sequence[int]) -> None:
        self._admit(choice, head, 1)
        self.rules.append((head[0], body))

    def weight_rule(
        self, choice: bool, head: Sequence[int], lower_bound: int, body: Sequence[tuple[int, int]]
    ) -> None:
        self._admit(choice, head, len(body))
        self.sums.append((head[0], lower_bound, body))

    def _admit(self, choice: bool, head: Sequence[int], size: int) -> None:
        self._room -= size
        if choice or len(head) != 1 or self._room < 0:
            raise _AbandonedError
