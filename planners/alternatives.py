"""A piece of advice, as a table with its reasons and as JSON."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from ruleshift.asp.terms import Term
from ruleshift.planners.puzzles.plans import PuzzlePlan
from ruleshift.planners.text_tables import aligned

_SMALLEST_SHOWN = 0.05


@dataclass(frozen=True)
class Worth:
    """Averages over where an action leads at once. A game without worth/4 has no terms.

    terms   the player's own worth, by term
    rivals  the mean worth of the player's rivals, if the game names any
    ending  what the action's chances of ending the game are worth
    """

    terms: Mapping[Term, float]
    rivals: float
    ending: float

    @property
    def total(self) -> float:
        return sum(amount for _, amount in self.parts())

    def parts(self) -> list[tuple[Term, float]]:
        """Named amounts that add up to the total."""
        return [*self.terms.items(), ("rivals", 0 - self.rivals), ("ending", self.ending)]


@dataclass(frozen=True)
class Alternative:
    """An action, with what the search found.

    measured  the player's share of the win in percent or, unless the advice is `in_shares`, goal
    value     the same, but no more than the advised action's
    wise      false if the game's unwise/2 rules it out
    odds      how often to play it, where others move at the same time
    proved    `measured` is exact, and no mean
    """

    action: Term
    value: float
    measured: float
    visits: int
    wise: bool
    worth: Worth
    odds: float | None = None
    proved: bool = False

    @property
    def is_capped(self) -> bool:
        return self.measured - self.value >= _SMALLEST_SHOWN

    def as_json(self) -> dict[str, object]:
        return {
            "action": str(self.action),
            "value": self.value,
            "measured": self.measured,
            "visits": self.visits,
            "wise": self.wise,
            "proved": self.proved,
            "odds": self.odds,
            "worth": self.worth.total,
            "terms": {str(term): amount for term, amount in self.worth.terms.items()},
            "rivals": self.worth.rivals,
            "ending": self.worth.ending,
        }


@dataclass(frozen=True)
class Advice:
    """`alternatives` has every listed legal action, best first. `notes` tell of any limit met.

    In a puzzle, `plan` begins with the advised action, if it has any actions.
    """

    player: Term
    alternatives: tuple[Alternative, ...]
    simulations: int
    in_shares: bool
    notes: tuple[str, ...] = ()
    plan: PuzzlePlan | None = None

    @property
    def action(self) -> Term:
        return self.alternatives[0].action

    def __str__(self) -> str:
        verdict = "\n".join([f"{self.player} should play {self.action}.", *self.reasons()])
        plan = [str(self.plan)] if self.plan else []
        return "\n\n".join([verdict, *plan, self.table(), "\n".join([*self.legend(), *self.notes])])

    def reasons(self) -> Iterator[str]:
        """How the advised action compares with the one that measured best of the others."""
        best, *others = (each for each in self.alternatives if each.wise)
        if not others:
            return
        rival = max(others, key=lambda each: each.measured)
        gap = best.measured - rival.measured
        if self.plan and self.plan.actions:
            yield "It begins the plan."
        elif gap >= _SMALLEST_SHOWN:
            yield f"The search puts it {gap:.1f} above {rival.action}."
        elif gap > -_SMALLEST_SHOWN:
            yield f"The search puts it level with {rival.action}."
        else:
            decider = "worth decides" if best.odds is None else "the odds decide"
            behind = f"The search puts it {-gap:.1f} below {rival.action}"
            yield f"{behind}, which may be luck, so {decider}."
        pairs = zip(best.worth.parts(), rival.worth.parts(), strict=True)
        changes = [(name, own - other) for (name, own), (_, other) in pairs]
        if listed := [f"{name} {by:+.1f}" for name, by in changes if abs(by) >= _SMALLEST_SHOWN]:
            yield f"Their worth differs in {', '.join(listed)}."

    def legend(self) -> Iterator[str]:
        """What the columns mean that are not the game's own terms."""
        best = self.alternatives[0]
        meaning = "share of the win in percent" if self.in_shares else "mean goal"
        yield f"A value is the player's {meaning}, from {self.simulations:,} simulations in all."
        if self.plan and self.plan.actions:
            yield "The advised action has the value of its plan."
        if any(each.is_capped for each in self.alternatives):
            yield "No value is put above the advised action's. Measured is what the search found."
        if any(each.proved for each in self.alternatives):
            yield "A proved value is exact, if everyone plays best."
        if not all(each.wise for each in self.alternatives):
            yield "The game's strategy calls an action with * unwise, so it is never advised."
        if best.odds is not None:
            yield "Others move at the same time. To be hard to exploit, draw an action by the odds."
        if any(each.worth.rivals for each in self.alternatives):
            yield "Worth is the player's own terms just after the action, less their rivals' mean."
        if any(each.worth.ending for each in self.alternatives):
            yield "The ending column stakes more on a win or a loss than any position is worth."

    def table(self) -> str:
        """The alternatives, each with its value, and its worth in parts."""
        shown = self.alternatives
        columns = [
            ["value", *(f"{each.value:.1f}" for each in shown)],
            ["visits", *(str(each.visits) for each in shown)],
        ]
        if any(each.is_capped for each in shown):
            columns.insert(1, ["measured", *(f"{each.measured:.1f}" for each in shown)])
        if any(each.proved for each in shown):
            columns.append(["proved", *("yes" if each.proved else "no" for each in shown)])
        if shown[0].odds is not None:
            columns.append(["odds", *(f"{each.odds:.0%}" for each in shown)])
        if shown[0].worth.terms:
            columns += _worth_columns([each.worth for each in shown])
        actions = ["action", *(f"{each.action}{'' if each.wise else ' *'}" for each in shown)]
        return "\n".join(aligned(list(zip(actions, *columns, strict=True)), labels=1, indent=2))

    def as_json(self) -> dict[str, object]:
        return {
            "player": str(self.player),
            "action": str(self.action),
            "reasons": list(self.reasons()),
            "simulations": self.simulations,
            "alternatives": [each.as_json() for each in self.alternatives],
            "notes": list(self.notes),
            "plan": self.plan and self.plan.as_json(),
        }


def _worth_columns(worths: Sequence[Worth]) -> Iterator[list[str]]:
    """Every term, and the other parts unless they are all 0."""
    yield ["worth", *(f"{each.total:.1f}" for each in worths)]
    for index, parts in enumerate(zip(*(each.parts() for each in worths), strict=True)):
        if index < len(worths[0].terms) or any(amount for _, amount in parts):
            yield [str(parts[0][0]), *(f"{amount:.1f}" for _, amount in parts)]
