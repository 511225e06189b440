"""The rules that a diagnosis believes: the game, and one overlay of all that it has learned."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from ruleshift.asp.game import Game
from ruleshift.asp.language.reading import Layer, parse_layer
from ruleshift.asp.terms import Term
from ruleshift.reasoner.diagnosis.setting import with_layer


@dataclass(frozen=True)
class Theory:
    """Learned rules stay in one layer, so that they mean here what they will mean when saved.

    Parameters are kept apart only because an engine can change them without compiling.
    """

    base: Game
    rules: tuple[str, ...] = ()
    parameters: Mapping[Term, Term] = field(default_factory=dict)
    compiled: Game | None = None

    @cached_property
    def game(self) -> Game:
        return (self.compiled or self.base).with_parameters(self.parameters)

    def plus(self, rules: Sequence[str], parameters: Mapping[Term, tuple[Term, Term]]) -> Theory:
        """With new values for some parameters or, if there are none, with more rules."""
        if parameters:
            values = {**self.parameters, **{name: new for name, (_, new) in parameters.items()}}
            return Theory(self.base, self.rules, values, self.compiled)
        learned = (*self.rules, *rules)
        return Theory(self.base, learned, self.parameters, with_layer(self.base, _layer(learned)))

    def check(self) -> None:
        """Raises InputError if the learned rules would not load as an overlay."""
        if self.rules:
            self.base.rules.with_overlays(_layer(self.rules))


def _layer(rules: Sequence[str]) -> Layer:
    return parse_layer("\n".join(rules), "<learned>")
