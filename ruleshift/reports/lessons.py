"""What the agents of a tournament learned of a novelty, and what it really was."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from ruleshift.asp import catalogue
from ruleshift.asp.files import read_text
from ruleshift.asp.language.reading import Layer, parse_layer, read_layer, rule_files
from ruleshift.asp.problems import InputError
from ruleshift.asp.rules import load_rules
from ruleshift.reports.board_drawing import Drawing, draw
from ruleshift.reports.boards import Board, board_of
from ruleshift.reports.changes import Passage, changed_rules
from ruleshift.tournaments.plan import Plan, newcomer
from ruleshift.tournaments.trials import Trial

MOST_LESSONS = 8


@dataclass(frozen=True)
class Overlay:
    """`layer` is None for text that does not read as rules, which a user's agent may hand in."""

    text: str
    layer: Layer | None
    old_rules: Sequence[Passage]
    file: str = ""


@dataclass(frozen=True)
class Lesson:
    """An overlay, and the series that ended with it."""

    overlay: Overlay
    trials: Sequence[Trial]

    @property
    def predictions(self) -> list[bool]:
        return [trial.predicts for trial in self.trials if trial.predicts is not None]


class Examiner:
    """Reads the plan's rule files. Raises InputError if they no longer load."""

    def __init__(self, plan: Plan) -> None:
        self.rules = load_rules(plan.game, plan.overlays)
        self._plan = plan

    @cached_property
    def board(self) -> Board | None:
        return board_of(self.rules, self.rules.start)

    def truth(self, novelty: str | None) -> Overlay | None:
        """Another program's novelty has no rule file, and nor has a new agent."""
        if novelty is None or self._plan.gnome or newcomer(novelty):
            return None
        path = catalogue.find_overlay(novelty, self.rules.name)
        layer = read_layer(path)
        text = "\n".join(map(read_text, rule_files(path)))
        return Overlay(
            text, layer, changed_rules(self.rules, layer), catalogue.shown_path(str(path))
        )

    def learned(self, text: str) -> Overlay:
        try:
            layer = parse_layer(text, "<learned>")
        except InputError:
            return Overlay(text, None, ())
        return Overlay(text, layer, changed_rules(self.rules, layer))

    def changed_board(self, overlay: Overlay) -> Drawing | None:
        """The board at the start under the overlay, unless that is the published one."""
        if overlay.layer is None:
            return None
        try:
            rules = self.rules.with_overlays(overlay.layer)
            board = board_of(rules, rules.start)
        except InputError:
            return None
        if board is None or board == self.board:
            return None
        return draw(board, board.differences(self.board or board))
