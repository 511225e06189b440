"""Draws the parts that edits share: an occasion, its conditions, an amount and an effect."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import count
from random import Random

from ingredients import Ingredients, as_body, variants
from survey import Survey, denial

PERCENTS = (1, 2, 5, 10, 20, 25, 50, 100, 200)
RATES = (1, 2, 3, 5, 10, 15, 20, 25, 40, 50)
# A quantity with no more values than this may be tested for equality.
FEW_VALUES = 6


class Phrases:
    """The draws for one edit. What the edit adds, be it a reason or a fluent, is called `name`."""

    def __init__(self, pieces: Ingredients, seen: Survey, name: str, random: Random) -> None:
        self.pieces, self.seen, self.name, self.random = pieces, seen, name, random
        self._variables = (f"Value{number}" for number in count(1))

    def pick(self, pieces: Sequence[str], usable: Callable[[str], bool]) -> str | None:
        """Each piece is as likely as the next, however many usable variants it has."""
        groups = [found for piece in pieces if (found := list(filter(usable, variants(piece))))]
        return self.random.choice(self.random.choice(groups)) if groups else None

    def occasion(self, pieces: Sequence[str]) -> str:
        """One that occurs in play."""
        occasion = self.pick(pieces, lambda piece: as_body(piece) in self.seen)
        if occasion is None:
            raise LookupError(f"none of these occurs in play: {pieces}")
        return occasion

    def conditions(self, occasion: str, least: int = 0, most: int = 2) -> list[str]:
        """Tests of different things, each of which sometimes holds on the occasion, not always."""
        varying = {piece for piece, values in self.seen[occasion].items() if len(values) > 1}
        pieces = [*self.pieces.facts, *self.pieces.quantities, *self.pieces.counts]
        conditions = []
        for _ in range(self.random.randint(least, most)):
            if piece := self.pick(pieces, varying.__contains__):
                pieces = [each for each in pieces if piece not in variants(each)]
                conditions.append(self._test(piece, self.seen[occasion][piece]))
        return conditions

    def extreme(self, occasion: str) -> str:
        """A test that a quantity is unusually high, or unusually low."""
        while True:
            piece = self.quantity(occasion)
            values = sorted(self.seen[occasion][piece].elements())
            tail = int(len(values) * self.random.uniform(0.01, 0.2))
            relation, threshold = self.random.choice([("<=", values[tail]), (">=", values[~tail])])
            if threshold != values[len(values) // 2]:
                variable, binding = self.bound(piece)
                return f"{binding}, {variable} {relation} {threshold}"

    def quantity(self, occasion: str) -> str:
        """A quantity or a count that varies on the occasion."""
        pieces = [*self.pieces.quantities, *self.pieces.counts]
        piece = self.pick(pieces, lambda each: len(self.seen[occasion].get(each, ())) > 1)
        if piece is None:
            raise LookupError(f"no quantity varies when {occasion}")
        return piece

    def amount(self, occasion: str, sizes: tuple[int, int]) -> tuple[str, list[str]]:
        """A constant, a share of a quantity or a rate for each item, and what binds it."""
        pieces, factors, divisor = self.random.choices(
            [
                ([], RATES, 1),
                (self.pieces.quantities, PERCENTS, 100),
                (self.pieces.counts, RATES, 1),
            ],
            weights=[2, 1, 1],
        )[0]

        def fitting(piece: str) -> list[int]:
            values = self.seen[occasion].get(piece, Counter())
            usual = sum(values.elements()) / values.total() if len(values) > 1 else 0
            return [each for each in factors if sizes[0] <= usual * each / divisor <= sizes[1]]

        piece = self.pick(pieces, lambda each: bool(fitting(each)))
        if piece is None:
            return str(self.constant(sizes)), []
        variable, binding = self.bound(piece)
        product = f"{variable} * {self.random.choice(fitting(piece))}"
        return f"({product} / {divisor})" if divisor > 1 else f"({product})", [binding]

    def constant(self, sizes: tuple[int, int]) -> int:
        return self.random.randrange(sizes[0], sizes[1] + 1, 5 if sizes[1] >= 50 else 1)

    def effect(self, occasion: str, body: Sequence[str], amount: str | None = None) -> str:
        """A rule that gives `body` a new effect, of the given amount or else of a drawn one."""
        sizes = {each: size for key, size in self.pieces.effects.items() for each in variants(key)}
        effect = self.pick(
            list(self.pieces.effects),
            lambda each: self.pieces.fits(each, occasion) and bool(sizes[each] or not amount),
        )
        assert effect is not None
        bindings: list[str] = []
        if not amount and (size := sizes[effect]):
            amount, bindings = self.amount(occasion, size)
        head, _, context = effect.replace("Why", self.name).partition(" :- ")
        return rule(head.replace("Amount", amount or ""), *body, context, *bindings)

    def bound(self, piece: str) -> tuple[str, str]:
        """A fresh variable, and the literals that bind it to the quantity."""
        variable = next(self._variables)
        return variable, piece.replace("Value", variable).replace("Other", f"Other{variable[5:]}")

    def _test(self, piece: str, values: Counter[int]) -> str:
        if "Value" not in piece:
            return self.random.choice([piece, piece, denial(piece)])
        above_least = sorted(values)[1:]
        [threshold] = self.random.choices(above_least, [values[each] for each in above_least])
        relation = self.random.choice(["<", ">=", *["="] * (len(values) <= FEW_VALUES)])
        variable, binding = self.bound(piece)
        return f"{binding}, {variable} {relation} {threshold}"


def rule(head: str, *body: str) -> str:
    parts = ",\n    ".join(filter(None, body))
    return f"{head} :-\n    {parts}." if parts else f"{head}."
