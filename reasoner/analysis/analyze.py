"""Works out a game's structure from its rules, without regard to any name.

>>> from ruleshift.asp.engines import load_game
>>> analysis = analyze(load_game("double-tic-tac-toe"))
>>> analysis.symmetries.order, len(analysis.factoring.factors), analysis.factoring.shared
(128, 2, ('turn',))
"""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from ruleshift.asp.circuit.grounding import circuit_of
from ruleshift.asp.clingo_game import ClingoGame
from ruleshift.asp.game import Game
from ruleshift.asp.language import vocabulary
from ruleshift.asp.progress import Progress, silent
from ruleshift.asp.solver.process import SolverStoppedError
from ruleshift.reasoner.analysis import report
from ruleshift.reasoner.analysis.boards import Board, find_boards
from ruleshift.reasoner.analysis.factors import Factoring, find_factors, undivided
from ruleshift.reasoner.analysis.formulas import Formulas
from ruleshift.reasoner.analysis.relations import Order, Successor, find_relations
from ruleshift.reasoner.analysis.samples import random_play
from ruleshift.reasoner.analysis.symmetries import Symmetries, find_symmetries

_BRIEF = 3, 20  # Games, and steps of each.
_TOO_LARGE = "is too large to ground, or its numbers are too large"
_NOT_BOOLEAN = {
    vocabulary.CHANCE: "chance moves",
    vocabulary.ADD: "fluents that are added to",
    vocabulary.OPEN: "actions that are not listed",
}


@dataclass(frozen=True)
class Analysis:
    """`gaps` says what could not be analysed, and why. What is given is right all the same."""

    symmetries: Symmetries
    factoring: Factoring
    successors: tuple[Successor, ...]
    orders: tuple[Order, ...]
    boards: tuple[Board, ...]
    gaps: tuple[str, ...]

    def __str__(self) -> str:
        return report.text(self)

    def as_json(self) -> dict[str, object]:
        return report.data(self)


def analyze(game: Game, seed: int = 0, progress: Progress = silent) -> Analysis:
    """Symmetries and factors need a game with a circuit. Any other gets one of each."""
    random, gaps = np.random.default_rng(seed), []
    symmetries, factoring = Symmetries(game), undivided(game)
    progress("Playing at random", 0, 3)
    circuit = circuit_of(game.rules)
    features = [words for each, words in _NOT_BOOLEAN.items() if game.rules.derives(each)]
    # Rules that are too large to ground are also slow to compile, so clingo is asked first.
    played = game if circuit or features else ClingoGame(game.rules)
    sample = random_play(played, random, *(_BRIEF if isinstance(played, ClingoGame) else ()))
    if played is not game and sample.fault and not len(sample.times):
        played, sample = game, random_play(game, random, *_BRIEF)
    states = np.vstack([played.encode_state(game.rules.start), sample.after])
    if sample.fault:
        gaps.append(f"Random play stopped early at {sample.fault}.")
    if circuit:
        progress("Finding symmetries", 1, 3)
        formulas = Formulas(circuit, game.rules.start)
        symmetries = find_symmetries(game, formulas, states)
        if not symmetries.chain.complete:
            gaps.append("The search for symmetries reached its limit, so there may be more.")
        progress("Finding factors", 2, 3)
        try:
            factoring = find_factors(game, formulas, sample, random)
        except SolverStoppedError:
            factoring = undivided(game, formulas)
            gaps.append("The game seems to have independent parts, but the proof took too long.")
    else:
        reason = f"has {' and '.join(features[:2])}" if features else _TOO_LARGE
        gaps.append(f"Symmetries and factors need a circuit, and this game {reason}.")
    successors, orders = find_relations(game.rules)
    boards = find_boards(played, states, successors)
    return Analysis(symmetries, factoring, successors, orders, boards, tuple(gaps))
