"""The tapes that answer the engine's questions: what is legal, what a move does, and a playout."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, TypeAlias

from ruleshift.asp.circuit import runtime
from ruleshift.asp.circuit.choosing import Choice
from ruleshift.asp.circuit.gates import FIRST_PROPOSITION, TRUE, Circuit, Wire
from ruleshift.asp.circuit.lowering import Lowering
from ruleshift.asp.circuit.netlist import Bit, Netlist, Number
from ruleshift.asp.circuit.tape import Section, Tape, tape_of
from ruleshift.asp.language.vocabulary import CHANCE_PLAYER
from ruleshift.asp.terms import Term

# For each column of an array, the slot that is true where it holds each value. None is no move.
Columns: TypeAlias = Sequence[Mapping[Term | None, int]]


class Seat(NamedTuple):
    """The slots in which a playout keeps one player's numbers. `runtime.play` reads them.

    An action's index ends with a bit for whether the player moved. A goal starts with one for
    whether the game ended, and goes on with how far the payoff lies above the lowest.
    """

    has_choice: int
    choices: int
    ticket: int
    ticket_width: int
    action: int
    action_width: int
    goal: int
    goal_width: int
    lowest_goal: int


@dataclass(frozen=True)
class Program:
    """`results` are consecutive slots. The first is true where the circuit has no answer.

    That is where the rules are at fault, or a value or an action is one that play cannot reach.
    A state among the results has a slot for each value of each fluent, but for the first value.
    A playout keeps its players' numbers in `seats`, and the indexes of their moves in `actions`.
    The `seldom` sections run once a game, not once a step.
    """

    tape: Tape
    states: Columns
    results: range
    moves: Columns = ()
    seats: Sequence[Seat] = ()
    actions: range = range(0)
    seldom: Sequence[int] = ()


def legal_program(circuit: Circuit, players: Sequence[Term]) -> Program:
    """Results: whether each move is legal."""
    plan = _Plan(circuit)
    wires = plan.lowering(plan.given)
    return plan.answering([plan.failed(wires, circuit.state_fault), *wires.bits(circuit.legal)])


def goal_program(circuit: Circuit, players: Sequence[Term]) -> Program:
    """Results: whether each of the circuit's goals holds."""
    plan = _Plan(circuit)
    goals = plan.lowering(plan.given).bits([wire for _, _, wire in circuit.goals])
    return plan.answering([-plan.valid, *goals])


def step_program(circuit: Circuit, players: Sequence[Term]) -> Program:
    """Results: whether the game is over, whether each mover is in order, and the next state."""
    plan = _Plan(circuit)
    net, wires = plan.net, plan.lowering(plan.given)
    columns, allowed = [], []
    for mover in (*players, CHANCE_PLAYER):
        idle, *made = bits = net.variables(1 + len(plan.actions(mover)))
        columns.append(plan.column([None, *plan.actions(mover)], bits))
        plan.valid = net.both(plan.valid, net.either(idle, net.any_of(made)))
        wires.give_move(mover, made, -idle)
        legal = wires.bits(plan.legal(mover))
        allowed.append(net.choice(idle, -net.any_of(legal), net.any_of(map(net.both, made, legal))))
    flags = [plan.failed(wires, circuit.step_fault), wires.bit(circuit.terminal), *allowed]
    return replace(plan.answering([*flags, *wires.bits(plan.next)]), moves=columns)


def play_program(circuit: Circuit, players: Sequence[Term]) -> Program:
    """Results: whether the game is over, and the last state. `runtime.play` runs its sections."""
    plan = _Plan(circuit)
    net, going = plan.net, plan.going
    failed, finished, *state = results = net.variables(2 + len(plan.given))
    begin = {failed: -plan.valid, **dict(zip(state, plan.given, strict=True))}

    wires = plan.lowering(state)
    over = wires.bit(circuit.terminal)
    wires.assume(-circuit.terminal)
    choices = [Choice(net, wires.bits(plan.legal(player))) for player in players]
    look = {going: net.all_of([-failed, -over, -wires.bit(circuit.state_fault)])}
    draws, indexes = [], []
    for player, choice in zip(players, choices, strict=True):
        several = net.any_of(choice.count[1:])
        ticket = net.variables(len(choice.count))
        has_choice = plan.store(look, [net.both(several, look[going])])
        draws.append((has_choice, plan.store(look, choice.count), plan.slot(ticket), len(ticket)))
        made, index = choice.pick([net.both(several, bit) for bit in ticket])
        wires.give_move(player, made, choice.able)
        indexes.append([*index, choice.able])

    move: dict[Bit, Bit] = {}
    actions = [(plan.store(move, index), len(index)) for index in indexes]
    for old, new in zip(state, wires.bits(plan.next), strict=True):
        move[old] = net.choice(going, new, old)
    move[failed] = net.either(failed, net.both(going, wires.bit(circuit.step_fault)))

    wires = plan.lowering(state)
    score = {finished: wires.bit(circuit.terminal)}
    score[failed] = net.either(failed, wires.bit(circuit.state_fault))
    payoffs = [plan.payoff(wires, player) for player in players]
    goals = [
        (plan.store(score, [score[finished], *bits]), 1 + len(bits), lowest)
        for bits, lowest in payoffs
    ]
    return Program(
        tape_of(net, [[begin], [look, move], [score]]),
        plan.columns,
        plan.span(results),
        seats=[Seat(*a, *b, *c) for a, b, c in zip(draws, actions, goals, strict=True)],
        actions=range(actions[0][0], sum(actions[-1])),
        seldom=(runtime.BEGIN, runtime.SCORE),
    )


class _Plan:
    """A netlist with variables for the state that it is given, which is `valid` or not."""

    def __init__(self, circuit: Circuit) -> None:
        self._circuit, self.net = circuit, Netlist()
        net = self.net
        present, self.going = net.variables(2)  # In slots runtime.PRESENT and runtime.GOING.
        loaded = [net.variables(len(values)) for values in circuit.values_of.values()]
        self.columns = list(map(self.column, circuit.values_of.values(), loaded))
        self.valid = net.all_of([present, *map(net.any_of, loaded)])
        self.given = [bit for bits in loaded for bit in bits[1:]]
        stored = (wire for each in circuit.values_of.values() for wire in [*each.values()][1:])
        self.next = [circuit.next[wire - FIRST_PROPOSITION] for wire in stored]

    def lowering(self, state: Sequence[Bit]) -> Lowering:
        stored = iter(state)
        bits: dict[Wire, Bit] = {}
        for values in self._circuit.values_of.values():
            implied, *others = values.values()
            bits |= {wire: next(stored) for wire in others}
            bits[implied] = -self.net.any_of(bits[wire] for wire in others)
        return Lowering(self._circuit, self.net, bits)

    def actions(self, mover: Term) -> Mapping[Term, Wire]:
        return self._circuit.actions_of.get(mover, {})

    def legal(self, mover: Term) -> list[Wire]:
        first = self._circuit.first_move
        return [self._circuit.legal[wire - first] for wire in self.actions(mover).values()]

    def failed(self, wires: Lowering, fault: Wire) -> Bit:
        return self.net.either(-self.valid, wires.bit(fault))

    def payoff(self, wires: Lowering, player: Term) -> tuple[Number, int]:
        """How far the player's payoff lies above the lowest, and that lowest."""
        goals = self._circuit.goals
        own = {
            value: wire for who, value, wire in goals if who == player and isinstance(value, int)
        }
        lowest = min(own, default=0)
        bits = dict(
            zip((value - lowest for value in own), wires.bits([*own.values()]), strict=True)
        )
        places = range(max(bits, default=0).bit_length())
        return [self.net.any_of(bits[n] for n in bits if n >> at & 1) for at in places], lowest

    def column(self, values: Iterable[Term | None], bits: Number) -> dict[Term | None, int]:
        return dict(zip(values, self.span(bits), strict=True))

    def slot(self, variables: Number) -> int:
        return self.net.slots[variables[0] if variables else TRUE]

    def span(self, variables: Number) -> range:
        return range(self.slot(variables), self.slot(variables) + len(variables))

    def store(self, section: dict[Bit, Bit], number: Number) -> int:
        """Has the section write the number to new variables, and returns the first one's slot."""
        variables = self.net.variables(len(number))
        section.update(zip(variables, number, strict=True))
        return self.slot(variables)

    def answering(self, bits: Sequence[Bit]) -> Program:
        results = self.net.variables(len(bits))
        section: Section = dict(zip(results, bits, strict=True))
        return Program(tape_of(self.net, [[section]]), self.columns, self.span(results))
