"""A tree with what its players know, put together from layers of settings.

>>> from ruleshift import shipped
>>> situation = read_tree(shipped("trees/beyond_minimax.yaml"))
>>> situation.solve(["mh"]).outcomes[0].expected
(7, 4)
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import NamedTuple, cast

from ruleshift.asp.engines import Engine, load_game
from ruleshift.asp.game import Game
from ruleshift.asp.position import Position
from ruleshift.asp.problems import InputError, Location, Problem
from ruleshift.documents.fields import Written, blaming, merged, named_by
from ruleshift.documents.yaml_reader import Data, Pairs, Scalar
from ruleshift.planners.trees.brackets import Draft
from ruleshift.planners.trees.efg import read_efg
from ruleshift.planners.trees.searches import Search
from ruleshift.planners.trees.solving import Solution, solve
from ruleshift.planners.trees.suspicions import Suspicion, check_odds
from ruleshift.planners.trees.tree import ROOT, Tree, player_names
from ruleshift.planners.trees.unrolling import unroll
from ruleshift.reasoner.epistemic.formulas import seat_of
from ruleshift.reasoner.epistemic.knowledge import SCHEMES, Knowledge
from ruleshift.runner.discovery import SUFFIXES
from ruleshift.solving.models import kripke_model
from ruleshift.solving.schema import Setting, read_setting
from ruleshift.solving.yaml_trees import add_node

DEFAULT_PLAYERS = ("A", "B")

_EFG = ".efg"
# A path may have brackets too, but only a path has a suffix.
_WRITTEN_OUT = re.compile(r"(?!.*\.[a-zA-Z]+\s*$)(\s*(\(|$)|[^[]*\[)")


class Opening(NamedTuple):
    """What runs a game, and where its tree starts."""

    engine: Engine | None = None
    locate: Callable[[Game], Position] = Position.start


def read_tree(source: str | Path, *settings: Setting, opening: Opening | None = None) -> Situation:
    """The tree of a .yaml or .efg file or of a game, with any knowledge that the file states."""
    if not _is_yaml(source):
        return Situation(settings, source, opening)
    return Situation([read_setting(Path(source)), *settings], None, opening, Location(str(source)))


class Situation:
    """`source` is an .efg file or a game, and stands in for the layers' `tree`."""

    def __init__(
        self,
        layers: Sequence[Setting],
        source: str | Path | None = None,
        opening: Opening | None = None,
        origin: Location | None = None,
    ) -> None:
        self._opening, self._origin = opening, origin
        self._setting = merged([Setting.model_construct(), *layers])
        self._source = source or _source_of(self._setting.tree)
        if self._source and _is_yaml(self._source):
            inner = read_setting(Path(self._source))
            self._setting = merged([inner, self._setting.model_copy(update={"tree": None})])
            self._source = _source_of(inner.tree)
            if inner.tree and self._source and _is_yaml(self._source):
                cause = "a YAML tree that is named by another cannot name a third"
                raise InputError(Problem(cause, inner.tree.location, "Write the tree here."))

    @cached_property
    def tree(self) -> Tree:
        setting = self._setting
        is_game = self._source and Path(self._source).suffix.lower() != _EFG
        if not is_game and (setting.depth or setting.value or setting.overlays or self._opening):
            cause = "a depth, a value, an overlay or a position goes with a game, and not a tree"
            raise InputError(Problem(cause, remedy="Leave it out."))
        if self._source is None:
            return self._written_tree()
        if stray := setting.players or setting.minimises:
            cause = "an .efg file or a game names its own players, who all maximise"
            raise InputError(Problem(cause, stray.location, "Remove this."))
        return self._unrolled(self._source) if is_game else read_efg(Path(self._source))

    @cached_property
    def players(self) -> tuple[str, ...]:
        if self._source:
            return self.tree.players
        if (named := self._setting.players) is None:
            return DEFAULT_PLAYERS
        names = [name.value for name in named.value]
        try:
            if len(set(names)) < len(names) or {"chance", "name", "odds"} & set(names):
                raise ValueError("players need names of their own, and not chance, name or odds")
            return player_names(names)
        except ValueError as error:
            raise InputError(Problem(str(error), named.location)) from None

    @cached_property
    def knowledge(self) -> Knowledge:
        knowledge = Knowledge(self.players)
        if model := self._setting.model:
            with blaming(model.location):
                knowledge = Knowledge.of_model(kripke_model(model.value, self.players))
        if level := self._setting.level:
            with blaming(level.location):
                knowledge = knowledge.at_level(level.value)
        for formula in self._setting.knows:
            with blaming(formula.location):
                knowledge = knowledge.told(formula.value)
        for said in self._setting.announce:
            with blaming(said.location):
                speaker, what = _announcement(cast(Data, said.value))
                knowledge = knowledge.announcing(what, speaker or self._speaker_of(what))
        return knowledge

    def solve(self, searches: Sequence[str] = (), why: str | int = ROOT) -> Solution:
        if against := self._setting.against:
            with blaming(against.location):
                Search.named(against.value)
        return solve(
            self.tree,
            self.knowledge,
            searches,
            player=self._player,
            against=against.value if against else "kop",
            ties=self._setting.ties or "unknown",
            their_ties=self._setting.their_ties,
            why=why,
            suspicions=list(self._suspicions()),
        )

    @cached_property
    def _player(self) -> str | None:
        if player := self._setting.player:
            with blaming(player.location):
                return self.players[seat_of(player.value, self.players)]
        return None

    def _speaker_of(self, what: str) -> str | None:
        return self._player if what in SCHEMES else None

    def _suspicions(self) -> Iterator[Suspicion]:
        if (suspects := self._setting.suspects) is None:
            return
        with blaming(suspects.location):
            check_odds([odds.value for odds in suspects.value.values()])
            if self.knowledge.model:
                cause = "a model leaves no doubt about what the opponent knows"
                raise InputError(Problem(cause, remedy="State formulas or a level in its place."))
        for formula, odds in suspects.value.items():
            with blaming(formula.location):
                knowledge = self.knowledge.told(formula.value)
            yield Suspicion(knowledge, odds.value)

    def _written_tree(self) -> Tree:
        if (written := self._setting.tree) is None:
            remedy = "Add one, such as `tree: A[(1, 0) B[(2, 1) (0, 0)]]`."
            raise InputError(Problem("there is no `tree` at the top", self._origin, remedy))
        minimisers = []
        if minimiser := self._setting.minimises:
            with blaming(minimiser.location):
                minimisers.append(seat_of(minimiser.value, self.players))
        draft = Draft(self.players, frozenset(minimisers))
        add_node(draft, cast(Data, written.value))
        return draft.tree()

    def _unrolled(self, source: str | Path) -> Tree:
        setting, opening = self._setting, self._opening or Opening()
        overlays = [named_by(each, "novelty") for each in setting.overlays]
        position = opening.locate(load_game(source, overlays, opening.engine))
        return unroll(position, setting.depth.value if setting.depth else None, setting.value)


def _is_yaml(source: str | Path) -> bool:
    return Path(source).suffix.lower() in SUFFIXES


def _source_of(tree: Written[object] | None) -> str | Path | None:
    """The file or the game that a `tree` names, unless it is written out."""
    if tree and isinstance(text := tree.value, Scalar) and not _WRITTEN_OUT.match(text):
        return named_by(Written(text.strip(), tree.location), "game")
    return None


def _announcement(data: Data) -> tuple[str | None, str]:
    """The speaker, if one is named, and what is said."""
    if isinstance(data, Scalar):
        speaker, _, what = data.rpartition(":")
        return speaker or None, what.strip()
    if isinstance(data, Pairs) and len(data) == 1:
        ((name, said),) = data.items()
        if isinstance(said, Scalar):
            return str(name), said.strip()
    remedy = "Write `evaluations`, `strategy` or a formula, perhaps after a speaker: `A: E_B`."
    raise InputError(Problem("cannot read this announcement", remedy=remedy))
