"""Divides a game's fluents and moves into behavioural factors, which share only a clock.

The rules show which fluents each fluent and move reads. They do not show which moves matter to a
fluent, as the rule that keeps a cell unchanged names every move. So random play suggests that,
and clingo proves the division or refutes it. Each refutation adds a link.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ruleshift.asp.circuit.gates import Wire
from ruleshift.asp.game import Flags, Game, Integers
from ruleshift.reasoner.analysis.dependence import (
    Dependence,
    Members,
    bits,
    connected,
    members,
    union,
)
from ruleshift.reasoner.analysis.independence import Prover
from ruleshift.reasoner.analysis.inputs import Moves, Propositions
from ruleshift.reasoner.analysis.samples import Sample

_CONTEXTS = 256
_MOST_CELLS = 4_000_000


@dataclass(frozen=True)
class Division:
    """The clock takes the same course whatever is played. A move in no part is as good as none."""

    clock: Members
    parts: tuple[Members, ...]


def behavioural_factors(
    game: Game,
    dependence: Dependence,
    sample: Sample,
    random: np.random.Generator,
    worth_proving: Callable[[list[Members]], bool],
) -> Division | None:
    """None if the game is all of a piece. Raises SolverStoppedError if a proof takes too long."""
    slots = np.array([game.slots[fluent] for fluent in dependence.fluents], np.int64)
    clock = dependence.closed(_regular(dependence, sample, slots))
    links, seen = _effects(game, dependence, sample, slots, random)
    links += _forced_effects(game, dependence, sample, slots, clock, links)
    prover, new_phases = None, list[frozenset[Wire]]()
    while len(parts := _parts(dependence, clock, links, seen)) > 1 and worth_proving(parts):
        if plain := _plainly_apart(dependence, clock, parts):
            parts, refutation = plain, None
        else:
            prover = prover or Prover(dependence)
            phases = _phases(game, dependence, sample, clock, new_phases)
            refutation = prover.refutation(clock, parts, phases)
        if refutation is None:
            inert = union(part for part in parts if part <= dependence.all_fluents)
            parts = [part for part in parts if not part & inert]
            parts = _with_defaults(game, dependence, sample, slots, clock, parts)
            return Division(clock | inert, tuple(parts)) if len(parts) > 1 else None
        if refutation.reached:
            new_phases.append(refutation.reached)
        elif refutation.fluents & clock:
            clock = dependence.closed(clock & ~refutation.fluents)
        else:
            read = union(dependence.next_reads[bit] for bit in bits(refutation.fluents))
            links.append(refutation.fluents | (refutation.moves & read or refutation.moves))
    return None


def _parts(
    dependence: Dependence, clock: Members, links: list[Members], seen: Members
) -> list[Members]:
    """A move that was seen to do nothing, such as a pass, may be legal by the state of several."""
    links = [link & ~clock for link in links if link & ~clock & dependence.all_fluents]
    idle = seen & ~union(links)
    needs = [(needed | 1 << bit) & ~clock for bit, needed in enumerate(dependence.needs)]
    parts = connected([*links, *(each for each in needs if not each & idle)])
    parts = [part for part in parts if part & dependence.all_fluents]
    local = (
        needs[bit] for bit in bits(idle) if sum(bool(needs[bit] & part) for part in parts) == 1
    )
    return connected([*parts, *local])


def _plainly_apart(dependence: Dependence, clock: Members, parts: list[Members]) -> list[Members]:
    """The parts with every move that their rules name, if that links none. No proof is then due."""
    reads = dependence.next_reads
    if union(reads[bit] for bit in bits(clock)) > dependence.all_fluents:
        return []
    named = [
        part | union(reads[at] for at in bits(part & dependence.all_fluents)) for part in parts
    ]
    whole = connected(
        (part | union(dependence.needs[bit] for bit in bits(part))) & ~clock for part in named
    )
    return whole if len(whole) == len(parts) else []


def _with_defaults(
    game: Game,
    dependence: Dependence,
    sample: Sample,
    slots: Integers,
    clock: Members,
    parts: list[Members],
) -> list[Members]:
    """Where a player acts in just one part, any move of theirs can pass for doing nothing there.

    It joins the part if the part was seen to change under it.
    """
    first, moves = len(slots), list(map(dependence.formulas.move, dependence.moves))
    made = _made(game, dependence, sample)
    changed, grown = (sample.before != sample.after)[:, slots], list(parts)
    for player in game.players:
        own = members(first + at for at, (mover, _) in enumerate(moves) if mover == player)
        if len(homes := [at for at, part in enumerate(parts) if part & own]) != 1:
            continue
        part = parts[homes[0]]
        untouched = ~np.isin(made, list(bits(part >> first << first))).any(axis=1)
        drifting = untouched & changed[:, list(bits(part & dependence.all_fluents))].any(axis=1)
        suspects = bits(own & members(np.unique(made[drifting])))
        grown[homes[0]] |= members(
            at for at in suspects if not dependence.needs[at] & ~part & ~clock
        )
    return grown


def _regular(dependence: Dependence, sample: Sample, slots: Integers) -> Members:
    """The fluents that took the same course in every game, unless a move may yet change them."""
    after = sample.after[:, slots]
    alike = (after == after[np.searchsorted(sample.times, sample.times)]).all(axis=0)
    changed = (after != sample.before[:, slots]).any(axis=0)
    unmoved = np.array([reads <= dependence.all_fluents for reads in dependence.next_reads], bool)
    return members(np.flatnonzero(alike & (changed | unmoved)))


def _effects(
    game: Game, dependence: Dependence, sample: Sample, slots: Integers, random: np.random.Generator
) -> tuple[list[Members], Members]:
    """Each fluent with the moves that seem to affect it, and all the moves that were tried.

    Some steps are made again with each other action of one player. Where a fluent then varies,
    the moves that change it are blamed. If all of them do, it changes of its own accord, and those
    that depart from the majority are.
    """
    steps = random.permutation(len(sample.moves))[:_CONTEXTS]
    rows = game.legal(sample.before[steps])
    rows = rows[: _MOST_CELLS // (len(game.fluents) + 1)]
    before, moves = sample.before[steps[rows[:, 0]]], sample.moves[steps[rows[:, 0]]]
    moves[np.arange(len(rows)), rows[:, 1]] = rows[:, 2]
    tried = game.step(before, moves, strict=False)
    rows, sound = rows[~tried.faulty], ~tried.faulty
    before, after = before[sound][:, slots], tried.after[sound][:, slots]
    made = _moves(game, dependence).places(rows[:, 1], rows[:, 2])
    present, changing, unusual = np.zeros((3, len(dependence.moves), len(slots)), bool)
    choices = np.flatnonzero(np.diff(rows[:, 0] * len(game.movers) + rows[:, 1])) + 1
    for choice in np.split(np.arange(len(rows)), choices):
        if len(choice) > 1:
            varies = (after[choice] != after[choice[0]]).any(axis=0)
            present[made[choice]] |= varies
            changing[made[choice]] |= varies & (after[choice] != before[choice])
            unusual[made[choice]] |= varies & _in_minority(after[choice])
    blamed = np.where((changing == present).all(axis=0), unusual, changing)
    first = len(slots)
    links = [members([bit, *first + np.flatnonzero(each)]) for bit, each in enumerate(blamed.T)]
    return links, members(first + np.unique(made))


def _forced_effects(
    game: Game,
    dependence: Dependence,
    sample: Sample,
    slots: Integers,
    clock: Members,
    links: list[Members],
) -> list[Members]:
    """Links each fluent that only moves can change, though none was blamed, to those that did.

    That happens where all the actions on offer have an effect in common, such as leaving a square.
    """
    made = _made(game, dependence, sample)
    return [
        1 << bit | dependence.next_reads[bit] & members(np.unique(made[changed]))
        for bit, changed in enumerate((sample.before != sample.after)[:, slots].T)
        if links[bit] == 1 << bit == (dependence.needs[bit] | 1 << bit) & ~clock
    ]


def _made(game: Game, dependence: Dependence, sample: Sample) -> Integers:
    """The bit of each move in the sample, or one past them all for no move."""
    places = _moves(game, dependence).places(np.arange(len(game.movers)), sample.moves)
    return len(dependence.fluents) + np.where(places < 0, len(dependence.moves), places)


def _moves(game: Game, dependence: Dependence) -> Moves:
    return Moves(game, list(map(dependence.formulas.move, dependence.moves)))


def _in_minority(values: Integers) -> Flags:
    """A value that most rows of a column have is its median. Two rows have no majority."""
    usual = values == np.sort(values, axis=0)[len(values) // 2]
    minority: Flags = ~usual & (2 * usual.sum(axis=0) > len(values))
    return minority


def _phases(
    game: Game,
    dependence: Dependence,
    sample: Sample,
    clock: Members,
    reached: list[frozenset[Wire]],
) -> list[list[Wire]]:
    """The states of the turn: of the clock's fluents that the parts read, with no long counters."""
    states = np.vstack([game.start(), sample.after])
    read = union(needed for bit, needed in enumerate(dependence.needs) if not clock >> bit & 1)
    turn: list[Wire] = []
    for group in connected(dependence.needs[bit] | 1 << bit for bit in bits(clock)):
        wires = [wire for bit in bits(group) for wire in dependence.wires[bit]]
        holding = Propositions(game, dependence.formulas.circuit, wires).holding(states)
        turn += wires if group & read and holding.any(axis=0).all() else []
    holding = Propositions(game, dependence.formulas.circuit, turn).holding(states)
    phases = {tuple(np.array(turn, np.int64)[row].tolist()) for row in holding}
    phases |= {tuple(wire for wire in turn if wire in each) for each in reached}
    return sorted(map(list, phases))
