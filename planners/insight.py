"""What is worth finding out about a game before searching it."""

from __future__ import annotations

from dataclasses import dataclass

from ruleshift.asp.circuit.grounding import circuit_of
from ruleshift.asp.game import Game
from ruleshift.asp.progress import Progress, silent
from ruleshift.reasoner.analysis.analyze import analyze
from ruleshift.reasoner.analysis.factors import Factoring
from ruleshift.reasoner.analysis.symmetries import Symmetries


@dataclass(frozen=True)
class Insight:
    """Each part is None where the game has nothing of the kind, or it is not known."""

    symmetries: Symmetries | None = None
    factoring: Factoring | None = None


def study(game: Game, progress: Progress = silent) -> Insight:
    """Nothing is learned of a game without a circuit."""
    if not circuit_of(game.rules):
        return Insight()
    analysis = analyze(game, progress=progress)
    symmetries, factoring = analysis.symmetries, analysis.factoring
    return Insight(
        symmetries if symmetries.order > 1 else None,
        factoring if len(factoring.factors) > 1 else None,
    )
