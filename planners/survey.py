"""What `ruleshift analyze` reports: a game's structure, and how well heuristics predict it."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import asdict, dataclass

from ruleshift.asp.game import Game
from ruleshift.asp.progress import Progress, silent
from ruleshift.planners.heuristics.weighing import Heuristics
from ruleshift.planners.insight import heuristics_of
from ruleshift.reasoner.analysis.analyze import Analysis, analyze


@dataclass(frozen=True)
class Survey:
    analysis: Analysis
    heuristics: Heuristics | None

    def __str__(self) -> str:
        return "\n".join([str(self.analysis), *self._heuristic_lines()])

    def as_json(self) -> dict[str, object]:
        merits = () if self.heuristics is None else self.heuristics.merits
        return self.analysis.as_json() | {"heuristics": list(map(asdict, merits))}

    def _heuristic_lines(self) -> Iterator[str]:
        if (found := self.heuristics) is None:
            return
        result = f"explain {found.explains:.0%} of" if found else "do not predict"
        yield f"Heuristics {result} the differences between states, in {found.games:,} games"
        for merit in found.merits if found else ():
            weight = f"weight {merit.weight:.1f}" if merit.weight else "no weight"
            yield f"  {merit.name}: {merit.explains:.0%} alone, {weight}"


def survey(game: Game, seed: int = 0, progress: Progress = silent) -> Survey:
    """Heuristics are measured only on a circuit, since other games may be slow to compile."""
    analysis = analyze(game, seed, progress)
    has_circuit = analysis.symmetries.formulas is not None
    return Survey(analysis, heuristics_of(game, analysis, seed, progress) if has_circuit else None)
