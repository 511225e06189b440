"""A game's rules with their overlays: loading them, and asking clingo what they derive.

>>> rules = load_rules("pig")
>>> rules.players, rules.parameters["target"]
(('ann', 'bob'), 50)
>>> rules.with_parameters({"target": 30}).parameters["target"]
30
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property, lru_cache
from itertools import chain, islice
from pathlib import Path
from typing import TypeAlias, TypeVar

from ruleshift.asp import cache, catalogue
from ruleshift.asp.checks.constants import constant_problems
from ruleshift.asp.checks.declarations import declaration_problems
from ruleshift.asp.checks.faults import fault_problems
from ruleshift.asp.checks.spelling import spelling_problems
from ruleshift.asp.checks.structure import structure_problems
from ruleshift.asp.gdl.description import read_description
from ruleshift.asp.language import vocabulary
from ruleshift.asp.language.constants import with_constants_replaced
from ruleshift.asp.language.dependencies import Dependencies
from ruleshift.asp.language.model import Model
from ruleshift.asp.language.overlays import combine
from ruleshift.asp.language.reading import Layer, read_layer
from ruleshift.asp.language.syntax import Rule, Source, fact
from ruleshift.asp.problems import MOST_PROBLEMS, Location, refuse
from ruleshift.asp.solver.program import Program, safety_problems
from ruleshift.asp.terms import Compound, Signature, Term, arguments, functor, signature

# The value of each fluent.
State: TypeAlias = Mapping[Term, Term]
# The action of each player who moves, or the outcome under the key `chance`.
Move: TypeAlias = Mapping[Term, Term]
Overlay: TypeAlias = str | Path | Layer
_Given = TypeVar("_Given", bound=Overlay)

# The name of each layer that `Rules.with_parameters` adds.
PARAMETERS_LAYER = "<parameters>"

_USUAL_MOST_STEPS = 10_000
_SETUP = (vocabulary.PLAYER, vocabulary.PARAM, vocabulary.START, vocabulary.SETUP_FAULT)


class Rules:
    """The frame, a game and any overlays, as `layers` in that order. Never changed in place."""

    def __init__(self, layers: Sequence[Layer]) -> None:
        self.layers = tuple(layers)
        self._programs = lru_cache(maxsize=256)(self._program_for)

    @property
    def name(self) -> str:
        """As text, even if the file's own name is in some other encoding."""
        return self.layers[1].name.encode(errors="replace").decode()

    @property
    def files(self) -> set[str]:
        """Those that hold any of the rules, by whatever folder or `#include` they came."""
        return {rule.source.location.file for layer in self.layers for rule in layer.rules}

    @cached_property
    def program(self) -> tuple[Rule, ...]:
        """The layers as one plain clingo program."""
        return combine(with_constants_replaced(self.layers))

    @cached_property
    def dependencies(self) -> Dependencies:
        return Dependencies(self.program)

    @cached_property
    def setup(self) -> Model:
        """Everything that is settled before play: the static predicates and the start."""
        graph = self.dependencies
        # An override may read parameters. Settling them first keeps that loop from spreading.
        first = graph.needed_for([vocabulary.PARAM])
        rest = (frozenset(graph.rules_for) - graph.dynamic | graph.needed_for(_SETUP)) - first
        settled = Program(graph.rules_of(first)).answer()
        model = Model(Program(graph.rules_of(rest), settled).answer())
        refuse(fault_problems(self.program, model, [vocabulary.SETUP_FAULT]))
        return model

    @cached_property
    def players(self) -> tuple[Term, ...]:
        """In clingo's order of terms."""
        return tuple(player for (player,) in self.setup.rows(vocabulary.PLAYER))

    @cached_property
    def start(self) -> State:
        """Every fluent, in clingo's order of terms, with its starting value."""
        return self.setup.pairs(vocabulary.START)

    @cached_property
    def parameters(self) -> Mapping[Term, Term]:
        return self.setup.pairs(vocabulary.PARAM)

    @cached_property
    def most_steps(self) -> int:
        """Where a game is cut off by default, which is later if the rules say that it is long."""
        stated = (steps for (steps,) in self.setup.rows(vocabulary.LONGEST_GAME))
        return max([_USUAL_MOST_STEPS, *(steps for steps in stated if isinstance(steps, int))])

    def derives(self, predicate: Signature) -> bool:
        """Whether any rule has this predicate in its head."""
        return bool(self.dependencies.rules_for.get(predicate))

    def with_overlays(self, *overlays: Overlay) -> Rules:
        """These rules under more overlays: files, folders, shipped novelties' names or layers."""
        if not overlays:
            return self
        return _checked([*self.layers, *(_overlay(each, self.name) for each in overlays)])

    def with_parameters(self, values: Mapping[Term, Term], origin: Location | None = None) -> Rules:
        """These rules with other values for some parameters or starting values."""
        if not values:
            return self
        where = origin or Location(PARAMETERS_LAYER)
        overrides = (
            fact("override", name, value, source=Source(where, f"override({name}, {value})."))
            for name, value in values.items()
        )
        return Rules([*self.layers, Layer(PARAMETERS_LAYER, tuple(overrides))])

    def retuned(self, values: Mapping[Term, Term], start: State) -> Rules:
        """`with_parameters`, for a caller who knows that nothing else changes but the start."""
        rules = self.with_parameters(values)
        parameters = {**self.parameters, **values}
        vars(rules).update(players=self.players, parameters=parameters, start=start)
        return rules

    def atoms(
        self, state: State, move: Move, predicates: Iterable[Signature] | None = None
    ) -> tuple[Term, ...]:
        """The true atoms of some predicates, or of all, when `move` is made in `state`.

        Only the rules that those predicates need are ground. The move need not be legal.
        """
        goals = None if predicates is None else frozenset(predicates)
        program = self._programs(goals, frozenset(map(signature, move.values())))
        return program.answer(input_facts(state, move))

    def model(
        self, state: State, move: Move | None = None, needed_for: Iterable[Signature] | None = None
    ) -> Model:
        """The answer set, or the part of it that some predicates depend on."""
        predicates = None if needed_for is None else self.dependencies.needed_for(needed_for)
        return Model(self.atoms(state, move or {}, predicates))

    def step_program(
        self, goals: Iterable[Signature], actions: frozenset[Signature] | None = None
    ) -> tuple[list[Rule], list[Term]]:
        """The rules that the goals need under these kinds of action or any, and the facts read."""
        graph, goals = self.dependencies, frozenset(goals)
        graph = graph if actions is None else graph.given_actions(actions)
        dynamic = graph.needed_for(goals) & self.dependencies.dynamic
        rules = graph.rules_of(dynamic)
        # Most of clingo's time goes on reading facts, and a step needs few of the parameters.
        topics = {(each, None) for each in goals}.union(*(rule.topics for rule in rules))
        facts = [
            atom
            for atom, predicate, first in self._facts
            if (predicate, None) in topics or (predicate, first) in topics
            if predicate not in dynamic
        ]
        return rules, facts

    @cached_property
    def _facts(self) -> list[tuple[Term, Signature, str | None]]:
        """The setup's atoms, each with its predicate and the name of its first argument."""
        atoms = self.setup.atoms
        return [(x, signature(x), next(map(functor, arguments(x)), None)) for x in atoms]

    def _program_for(
        self, goals: frozenset[Signature] | None, actions: frozenset[Signature]
    ) -> Program:
        wanted = self.dependencies.rules_for if goals is None else goals
        return Program(*self.step_program(wanted, actions), shown=goals)


def input_facts(state: State, move: Move) -> list[Term]:
    return [
        *(Compound("holds", pair) for pair in state.items()),
        *(Compound("does", pair) for pair in move.items()),
    ]


def load_rules(game: str | Path | Layer, overlays: Iterable[Overlay] = ()) -> Rules:
    """Read and check a game: a built-in name, an `.lp` or `.kif` file, a folder or a layer.

    Raises InputError with every problem that can be seen without playing.
    """
    base = game if isinstance(game, Layer) else _game(catalogue.find_game(game))
    laid_over = [_overlay(each, base.name) for each in listed(overlays)]
    return _checked([read_layer(catalogue.FRAME), base, *laid_over])


def listed(overlays: Iterable[_Given]) -> list[_Given | str | Path]:
    """A lone name stands for a list of one, and not for its letters."""
    return [overlays] if isinstance(overlays, str | Path) else [*overlays]


def _game(path: Path) -> Layer:
    return read_description(path) if catalogue.is_gdl(path) else read_layer(path)


def _overlay(overlay: Overlay, game: str) -> Layer:
    return (
        overlay if isinstance(overlay, Layer) else read_layer(catalogue.find_overlay(overlay, game))
    )


def _checked(layers: Sequence[Layer]) -> Rules:
    """Rules that have passed the checks once are spared them, and their setup, the next time."""
    rules = Rules(layers)
    key = cache.key("setup", *(layer.text for layer in layers))
    vars(rules)["setup"] = Model(cache.remembered(key, lambda: _checked_setup(rules).atoms))
    return rules


def _checked_setup(rules: Rules) -> Model:
    written = with_constants_replaced(rules.layers)
    refuse(islice(constant_problems(rules.layers), MOST_PROBLEMS))
    in_text = structure_problems(written), spelling_problems(written)
    refuse(islice(chain(*in_text, safety_problems(rules.program)), MOST_PROBLEMS))
    undeclared = declaration_problems(written, rules.setup, rules.dependencies.dynamic)
    refuse(islice(undeclared, MOST_PROBLEMS))
    return rules.setup
