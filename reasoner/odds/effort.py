"""How much play one question may take."""

from ruleshift.asp.clingo_game import ClingoGame
from ruleshift.asp.game import Game

STEPS_ON_CLINGO = 3_000
STEPS_COMPILED = 2_000_000


def affordable_steps(game: Game) -> int:
    """A number of moves, and not a time, so that a run repeats exactly."""
    return STEPS_ON_CLINGO if isinstance(game, ClingoGame) else STEPS_COMPILED
