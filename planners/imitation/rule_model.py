"""The learner whose model is an overlay of prefer/3 rules."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ruleshift.asp.engines import engine_of, game_for
from ruleshift.asp.game import Flags, Game
from ruleshift.asp.language.reading import parse_layer
from ruleshift.asp.language.vocabulary import FEATURE
from ruleshift.asp.progress import Progress, silent
from ruleshift.planners.imitation.decision_lists import Learned, decision_list
from ruleshift.planners.imitation.examples import Examples
from ruleshift.planners.imitation.overlay import in_words, overlay
from ruleshift.planners.imitation.percepts import Percepts
from ruleshift.planners.imitation.sample import Sample
from ruleshift.planners.imitation.table import tables
from ruleshift.planners.text_tables import Table
from ruleshift.reasoner.diagnosis.recoding import recoded
from ruleshift.reasoner.diagnosis.setting import game_of
from ruleshift.reasoner.odds.choices import Choices, Floats, sums_by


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
        order, odds = np.argsort(keys), np.zeros(len(keys))
        for number in np.unique(examples.games[among]).tolist():
            decisions, own = examples.decisions[number], examples.games == number
            game, asked = game_of(policy, decisions.header), among[own]
            rows = Choices.of(game, recoded(decisions.states[asked], decisions.game, game)).rows
            state, _, action, weight = rows[rows[:, 1] == decisions.seats[asked][rows[:, 0]]].T
            chosen = numbers[own & among][state] * width + examples.numbered(game, action)
            places = order[np.searchsorted(keys, chosen, sorter=order)]
            odds[places] = weight / sums_by(state, weight)[state]
        return odds

    def __str__(self) -> str:
        if not self.rules:
            return "No rule did better than chance, so the policy plays at random."
        rows = [
            [f"{each.decides:,}", f"{each.agreement:.1%}", in_words(self.game.rules, each)]
            for each in self.rules
        ]
        title = "The first rule that fits decides. In training:"
        return str(Table(title, [["decides", "right", "rule"], *rows], labels=3))

    def as_json(self) -> dict[str, object]:
        rules = [
            {"rule": in_words(self.game.rules, x), "decides": x.decides, "agreement": x.agreement}
            for x in self.rules
        ]
        return {"learner": "rules", "rules": rules, "overlay": self.text}


def learn_rules(
    game: Game, examples: Examples, training: Flags, seed: int, progress: Progress = silent
) -> RuleModel:
    random = np.random.default_rng(seed)
    sample = Sample.of(examples, training, random)
    percepts = Percepts(sample, of_features=game.rules.derives(FEATURE))
    learned = decision_list(sample, tables(sample, percepts), random, progress)
    players = (str(game.players[seat]) for seat in np.unique(examples.seats).tolist())
    source = f"{training.sum():,} decisions of {', '.join(players)} in {game.rules.name}"
    return RuleModel(game, learned, overlay(game.rules, learned, source))
