"""The learner whose model is an overlay of prefer/3 rules."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ruleshift.asp.engines import engine_of, game_for
from ruleshift.asp.game import Flags, Floats, Game
from ruleshift.asp.language.reading import parse_layer
from ruleshift.asp.language.vocabulary import FEATURE, OPTION
from ruleshift.asp.problems import InputError
from ruleshift.asp.progress import Progress, silent
from ruleshift.asp.terms import Term
from ruleshift.planners.imitation.clauses import Clause
from ruleshift.planners.imitation.decision_lists import Learned, decision_list
from ruleshift.planners.imitation.examples import Examples, kind_of
from ruleshift.planners.imitation.formulas import formula_for, with_amounts
from ruleshift.planners.imitation.overlay import overlay
from ruleshift.planners.imitation.percepts import Percepts
from ruleshift.planners.imitation.sample import Sample
from ruleshift.planners.imitation.table import tables
from ruleshift.planners.text_tables import Table
from ruleshift.reasoner.diagnosis.recoding import recoded
from ruleshift.reasoner.diagnosis.setting import game_of
from ruleshift.reasoner.odds.choices import Choices, sums_by


@dataclass(frozen=True)
class RuleModel:
    """`text` is the overlay, which `game` can be loaded with."""

    game: Game
    rules: Sequence[Learned]
    text: str

    def odds(self, examples: Examples, among: Flags) -> Floats:
        """These come from the overlay's text, as the engine plays it."""
        rules = self.game.rules.with_overlays(parse_layer(self.text, "<learned>"))
        policy = game_for(rules, engine_of(self.game))
        width, numbers = len(examples.actions), np.arange(len(examples))
        keys = examples.options[:, 0] * width + examples.options[:, 1]
        order, odds = np.argsort(keys), np.zeros(len(keys) + 1)
        for number in np.unique(examples.games[among]).tolist():
            decisions, own = examples.decisions[number], examples.games == number
            game, asked = game_of(policy, decisions.header), among[own]
            rows = Choices.of(game, recoded(decisions.states[asked], decisions.game, game)).rows
            state, _, action, weight = rows[rows[:, 1] == decisions.seats[asked][rows[:, 0]]].T
            example, known = numbers[own & among][state], examples.numbered(game, action)
            chosen = np.where(known < 0, -1, example * width + known)
            places = order[np.searchsorted(keys, chosen, sorter=order) % len(keys)]
            for new in np.flatnonzero(keys[places] != chosen).tolist():
                places[new] = _counted_as(examples, example[new], game.decode(int(action[new])))
            np.add.at(odds, places, weight / sums_by(state, weight)[state])
        return odds[:-1]

    def __str__(self) -> str:
        if not self.rules:
            return "No rule did better than chance, so the policy plays at random."
        rows = [
            [f"{each.decides:,}", f"{each.agreement:.1%}", Clause(self.game.rules, each).words()]
            for each in self.rules
        ]
        title = "The first rule that fits decides. In training:"
        return str(Table(title, [["decides", "right", "rule"], *rows], labels=3))

    def as_json(self) -> dict[str, object]:
        rules = [
            {
                "rule": Clause(self.game.rules, x).words(),
                "decides": x.decides,
                "agreement": x.agreement,
            }
            for x in self.rules
        ]
        return {"learner": "rules", "rules": rules, "overlay": self.text}


def learn_rules(
    game: Game, examples: Examples, training: Flags, seed: int, progress: Progress = silent
) -> RuleModel:
    random = np.random.default_rng(seed)
    sample = Sample.of(examples, training, random)
    percepts = Percepts(sample, of_features=game.rules.derives(FEATURE))
    plain, formulas, listed = tables(sample, percepts, {}), {}, []
    for table in plain:
        if formula := formula_for(table, sample, random):
            formulas[kind_of(table.action)] = formula
            if _can_list(game, sample, rule := Learned(table, (formula,), 0, 0)):
                sample = with_amounts(sample, table, formula)
                listed.append(rule)
    kinds = tables(sample, percepts, formulas) if formulas else plain
    learned = decision_list(sample, kinds, random, progress)
    players = (str(game.players[seat]) for seat in np.unique(examples.seats).tolist())
    source = f"{training.sum():,} decisions of {', '.join(players)} in {game.rules.name}"
    return RuleModel(game, learned, overlay(game.rules, learned, listed, source))


def _can_list(game: Game, sample: Sample, formula: Learned) -> bool:
    """Whether some of the exemplar's amounts are not listed, and an overlay may list them."""
    if sample.exact[formula.table.examples[formula.table.wanted]].all():
        return False
    # Options that hang on features that hang on options are beyond the compiler.
    if OPTION in game.rules.dependencies.needed_for([FEATURE]):
        return False
    text = overlay(game.rules, [formula], [formula], "a trial")
    try:
        game.rules.with_overlays(parse_layer(text, "<learned>"))
    except InputError:
        return False
    return True


def _counted_as(examples: Examples, example: int, action: Term) -> int:
    """The row of `options` that stands for an amount which only the model lists, or else -1."""
    first, end = examples.first_options[example : example + 2]
    others = ((row, examples.options[row, 1]) for row in range(first, end))
    alike = (
        row
        for row, other in others
        if other != examples.taken[example] and kind_of(examples.actions[other]) == kind_of(action)
    )
    return next(alike, -1)
