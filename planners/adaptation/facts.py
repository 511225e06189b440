"""The facts that patterns read. docs/adapt.md gives the meaning of each."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field

from ruleshift.asp.terms import Compound, Term, Text, compound

VOCABULARY = frozenset(
    [
        *[("task", 1), ("root", 1), ("primitive", 1), ("list", 3), ("step", 4), ("taken", 1)],
        *[("number", 2), ("reads", 2), ("seen", 2), ("spends", 2), ("achieves", 2)],
        *[("informed", 0), ("felt", 0), ("affects", 4), ("stale", 2), ("feeds", 3)],
        *[("threshold", 3), ("forbids", 4), ("harms", 4), ("foreign", 1), ("banned", 2)],
        *[("kind", 2), ("serves", 4), ("doubtful", 1), ("unblocks", 3), ("needs", 3), ("unmet", 2)],
        *[("available", 2), ("performs", 2), ("same", 2), ("selective", 2), ("cheapest", 1)],
        *[("at_fault", 2), ("idle", 2), ("unreached", 2), ("earlier", 1)],
    ]
)


@dataclass
class Facts:
    """Patterns know Python's objects by handles, such as `means(2)`."""

    atoms: list[Term] = field(default_factory=list)
    things: dict[Term, object] = field(default_factory=dict)
    _counts: Counter[str] = field(default_factory=Counter)

    def add(self, name: str, *args: Term) -> None:
        assert (name, len(args)) in VOCABULARY
        self.atoms.append(compound(name, *args))

    def handle(self, kind: str, thing: object, name: str | None = None) -> Term:
        """One with a `name` is the same from one edit to the next. Any other is numbered."""
        self._counts[kind] += 1
        self.things[term := Compound(kind, (Text(name) if name else self._counts[kind],))] = thing
        return term

    def copy(self) -> Facts:
        return Facts(list(self.atoms), dict(self.things), self._counts.copy())


def task_term(name: str) -> Term:
    return Compound("task", (Text(name),))
