"""Makes the worlds and agents that a plan names, once in each process."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property, lru_cache, partial
from pathlib import Path

from ruleshift.agents.beliefs import under
from ruleshift.agents.roster import BACKGROUND, Entrant, entrant
from ruleshift.asp import catalogue
from ruleshift.asp.engines import game_for
from ruleshift.asp.files import read_text
from ruleshift.asp.game import Game
from ruleshift.asp.problems import InputError, Problem, refuse
from ruleshift.asp.rules import Rules, load_rules
from ruleshift.documents.naming import located
from ruleshift.planners.mcts.settings import Budget
from ruleshift.planners.payoff_range import stated_payoffs
from ruleshift.reasoner.diagnosis.discrepancies import NoveltyClass
from ruleshift.tournaments.comparing import predicts_fresh_play
from ruleshift.tournaments.fingerprints import digest, own_text, release
from ruleshift.tournaments.plan import DEFAULT_SIMULATIONS, MOST_GAMES, Plan, Series, newcomer
from ruleshift.tournaments.records import Heading, Label
from ruleshift.tournaments.referee import RuleWorld
from ruleshift.tournaments.world import World

_CLASSES = [each.value for each in NoveltyClass]
_GAMES_KEPT = 8


class Stage:
    """Paths in the plan start from `folder`. Nothing is compiled until a game needs it."""

    def __init__(self, plan: Plan, folder: Path = Path()) -> None:
        self.plan = plan
        self._folder = folder
        self._overlay = partial(located, kind="novelty", folder=folder)
        game = located(plan.game, "game", folder)
        self.rules = load_rules(game, map(self._overlay, plan.overlays))
        names = dict.fromkeys((*plan.players, *plan.arms, *plan.newcomers))
        self.entrants = {name: entrant(name, self.rules.name, folder) for name in names}
        simulations = plan.simulations or (None if plan.seconds else DEFAULT_SIMULATIONS)
        self.budget = Budget(simulations, plan.seconds)
        self._under = lru_cache(_GAMES_KEPT)(self._compiled)
        self.predicts = lru_cache(_GAMES_KEPT)(self._predicts)

    @cached_property
    def published(self) -> Game:
        return game_for(self.rules, self.plan.engine)

    def world(self, novelty: str | None) -> World:
        if self.plan.gnome:
            from ruleshift.adapters.gnome.world import GnomeWorld

            if novelty and (path := self._folder / novelty).is_file():
                novelty = str(path)
            return GnomeWorld(self._folder / self.plan.gnome, novelty)
        game, limit = self._under(novelty), self.plan.max_steps
        return RuleWorld(game, self.published, game.rules.most_steps if limit is None else limit)

    def remembers(self, series: Series) -> bool:
        """Whether any agent of the series hands on a memory."""
        names = {*self.plan.lineup(series, 1), *self.plan.lineup(series, self.plan.games)}
        return any(self.entrants[name].remembers for name in names)

    def told_to(self, who: Entrant, novelty: str | None) -> Game:
        """Another program's novelty has no rule file that anyone could be told."""
        told = novelty if who.told and not self.plan.gnome else None
        return self._under(told, who.strategy) if who.strategy else self._under(told)

    def _compiled(self, novelty: str | None, strategy: Path | None = None) -> Game:
        if not (novelty or strategy):
            return self.published
        return game_for(self._rules_under(strategy, novelty), self.plan.engine)

    def _rules_under(self, strategy: Path | None, novelty: str | None = None) -> Rules:
        overlays = [strategy, novelty and self._overlay(novelty)]
        return self.rules.with_overlays(*filter(None, overlays))

    def _predicts(self, novelty: str, learned: str) -> bool | None:
        if self.plan.gnome:
            return None
        try:
            believed = under(self.published, (learned,) if learned else ())
        except InputError:
            return False
        return predicts_fresh_play(self._under(novelty), believed, self.published)

    def heading(self) -> Heading:
        """Checks the whole plan, so that a mistake in it never shows after an hour of play."""
        refuse(self._problems())
        own = digest(self._texts())
        labels = {novelty: self._label(novelty) for novelty in self.plan.novelties}
        names = [label.name for label in labels.values()]
        for novelty, label in labels.items():
            label.name = novelty if names.count(label.name) > 1 else label.name
        changes = [each for each in labels if not (newcomer(each) or self.plan.gnome)]
        payoffs = stated_payoffs(self._rules_under(None, each) for each in (None, *changes))
        return Heading(
            plan=self.plan, novelties=labels, fingerprint=own, release=release(), payoffs=payoffs
        )

    def _problems(self) -> Iterator[Problem]:
        plan, players = self.plan, self.rules.players
        if len(plan.players) != len(players):
            cause = f"`{plan.game}` seats {len(players)}, but --players names {len(plan.players)}"
            yield Problem(cause, remedy="Name an agent for each seat. A name may be repeated.")
        for name, who in self.entrants.items():
            if who.for_two and len(players) > 2:
                cause = f"`{name}` is for two players, and `{plan.game}` seats {len(players)}"
                yield Problem(cause, remedy="Use minimax or mh.")
        if BACKGROUND in self.entrants and not plan.gnome:
            cause = f"`{BACKGROUND}` is an agent of the GNOME-p3 simulator"
            yield Problem(cause, remedy="Give --gnome DIR, or play against `heuristic`.")
        if plan.gnome and players != load_rules("monopoly").players:
            yield Problem(f"GNOME-p3 plays `monopoly`, and not `{plan.game}`")
        if plan.onset and (plan.onset > plan.games or not plan.novelties):
            yield Problem("--onset needs a --novelty, and must be one of the --games")
        if plan.newcomers and len(players) < 2:
            yield Problem(f"`{plan.game}` has no rival whose place an agent could take")
        if plan.total > MOST_GAMES:
            yield Problem(f"that is {plan.total:,} games, and the limit is {MOST_GAMES:,}")

    def _texts(self) -> Iterator[str]:
        yield from map(own_text, self.rules.layers)
        for who in self.entrants.values():
            if who.strategy:
                yield own_text(self._rules_under(who.strategy).layers[-1])
            elif who.source:
                yield read_text(who.source)
                yield from filter(None, map(own_text, who.model.overlays if who.model else ()))
        for novelty in (None, *(each for each in self.plan.novelties if not newcomer(each))):
            if self.plan.gnome:
                self.world(novelty)
                yield read_text(Path(novelty)) if novelty and Path(novelty).is_file() else ""
            elif novelty:
                changed = self._rules_under(None, novelty)
                if changed.players != self.rules.players:
                    remedy = "Lay it over the game with --with, and name an agent for each seat."
                    raise InputError(Problem(f"`{novelty}` changes who plays", remedy=remedy))
                yield own_text(changed.layers[-1])

    def _label(self, novelty: str) -> Label:
        if newcomer(novelty):
            return Label(name=novelty, group="agent")
        if self.plan.gnome:
            from ruleshift.adapters.gnome.world import describe

            name, group = describe(novelty)
            return Label(name=name, group=group)
        path = catalogue.find_overlay(self._overlay(novelty), self.rules.name)
        folder = path.resolve().parent.name
        return Label(name=path.stem, group=folder if folder in _CLASSES else "other")


def spelled_out(plan: Plan) -> Plan:
    """The plan with each novelty named once, in place of `all`, a class, or a set of presets."""
    if plan.gnome:
        from ruleshift.adapters.gnome.world import expand

        names = [name for each in plan.novelties for name in expand(each)]
    else:
        names = [name for each in plan.novelties for name in _shipped(each, plan.game)]
    return plan.model_copy(update={"novelties": tuple(dict.fromkeys(names))})


def _shipped(novelty: str, game: str) -> list[str]:
    if novelty not in ("all", *_CLASSES):
        return [novelty]
    shipped = catalogue.novelties(catalogue.game_name(game))
    if names := [name for name, path in shipped.items() if novelty in ("all", path.parent.name)]:
        return names
    remedy = "`ruleshift list` names the built-in ones."
    raise InputError(Problem(f"`{novelty}` stands for no novelty of `{game}`", remedy=remedy))
