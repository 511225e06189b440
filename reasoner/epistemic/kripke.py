"""Kripke models: worlds, what is true in each, and which of them each player confuses."""

from __future__ import annotations

from collections.abc import Collection, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from ruleshift.asp.terms import Term
from ruleshift.reasoner.epistemic.formulas import atom_text

MAX_WORLDS = 5_000


@dataclass(frozen=True)
class World:
    """`cells` has a number for each player, which is shared by the worlds that they confuse."""

    name: str
    atoms: frozenset[Term]
    cells: tuple[int, ...]


@dataclass(frozen=True)
class Kripke:
    """`actual` and `deleted` are places in `worlds`. Announcements have removed the latter."""

    players: tuple[str, ...]
    worlds: Sequence[World]
    actual: int = 0
    deleted: Collection[int] = ()

    def facts(self, kept: Iterable[int] | None = None) -> Iterator[str]:
        """The values and cells of the worlds, or of some of them."""
        for place in range(len(self.worlds)) if kept is None else kept:
            world = self.worlds[place]
            yield from sorted(f"value({place},{atom})" for atom in world.atoms)
            yield from (f"cell({seat},{place},{cell})" for seat, cell in enumerate(world.cells))

    def narrowed(self, actual: int, kept: Iterable[int], remaining: Collection[int]) -> Kripke:
        """Some of the worlds, named afresh, with the actual one first."""
        places = list(dict.fromkeys([actual, *kept]))
        worlds = [replace(self.worlds[old], name=f"w{new}") for new, old in enumerate(places)]
        deleted = {new for new, old in enumerate(places) if old not in remaining}
        return Kripke(self.players, worlds, 0, deleted)

    def confusions(self, seat: int) -> list[list[str]]:
        cells: dict[int, list[str]] = {}
        for world in self.worlds:
            cells.setdefault(world.cells[seat], []).append(world.name)
        return [names for names in cells.values() if len(names) > 1]

    def __str__(self) -> str:
        lines = []
        width = max(len(world.name) for world in self.worlds)
        for place, world in enumerate(self.worlds):
            note = " (actual)" * (place == self.actual) + " (deleted)" * (place in self.deleted)
            atoms = ", ".join(self._true_in(world)) or "nothing"
            lines.append(f"{world.name:<{width}}  {atoms}{note}")
        for seat, player in enumerate(self.players):
            groups = "; ".join(" with ".join(names) for names in self.confusions(seat))
            lines.append(f"{player} confuses {groups or 'no worlds'}.")
        return "\n".join(lines)

    def as_json(self) -> dict[str, object]:
        return {
            "worlds": {world.name: self._true_in(world) for world in self.worlds},
            "actual": self.worlds[self.actual].name,
            "confuses": {name: self.confusions(seat) for seat, name in enumerate(self.players)},
            "deleted": [self.worlds[place].name for place in sorted(self.deleted)],
        }

    def _true_in(self, world: World) -> list[str]:
        return sorted(atom_text(atom, self.players) for atom in world.atoms)


def cells_of(views: Iterable[Sequence[Hashable]]) -> list[tuple[int, ...]]:
    """Each world's cells, from what each player sees of it."""
    numbers: dict[Hashable, int] = {}
    return [tuple(numbers.setdefault(view, len(numbers)) for view in each) for each in views]
