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
from ruleshift.asp.game import Game
from ruleshift.asp.language import vocabulary
from ruleshift.asp.progress import Progress, silent
from ruleshift.asp.solver.process import SolverStoppedError
from ruleshift.reasoner.analysis import report
from ruleshift.reasoner.analysis.boards import Board, find_boards
from ruleshift.reasoner.analysis.factors import Factoring, find_factors, undivided
from ruleshift.reasoner.analysis.formulas import Formulas
from ruleshift.reasoner.analysis.relations import Order, Successor, find_relations
from ruleshift.reasoner.analysis.samples import GAMES, random_play
from ruleshift.reasoner.analysis.symmetries import Symmetries, find_symmetries

_GAMES_WITHOUT_CIRCUIT = 16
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
    sample = random_play(game, random, GAMES if circuit else _GAMES_WITHOUT_CIRCUIT)
    states = np.vstack([game.encode_state(game.rules.start), sample.after])
    if sample.fault:
        gaps.append(f"Random play stopped early at a mistake in the rules: {sample.fault}.")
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
        gaps.append(f"Symmetries and factors need a circuit, and {_why_no_circuit(game)}.")
    successors, orders = find_relations(game.rules)
    boards = find_boards(game, states, successors)
    return Analysis(symmetries, factoring, successors, orders, boards, tuple(gaps))


def _why_no_circuit(game: Game) -> str:
    if found := [words for each, words in _NOT_BOOLEAN.items() if game.rules.derives(each)]:
        return f"this game has {' and '.join(found[:2])}"
    return "this game is too large to ground, or its numbers are too large"
