"""Learns to play as someone did, by any learner, and tests the model on games held back."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import asdict, dataclass
from typing import Protocol, TypeAlias

import numpy as np

from ruleshift.asp.game import Flags, Floats, Game
from ruleshift.asp.logs.events import Log
from ruleshift.asp.progress import Progress, silent
from ruleshift.asp.terms import Term
from ruleshift.planners.imitation.aliasing import Aliasing
from ruleshift.planners.imitation.examples import Examples, capture
from ruleshift.planners.imitation.rule_model import learn_rules
from ruleshift.planners.imitation.scoring import Scores


class Model(Protocol):
    """What a learner makes. `str()` of it is for people."""

    @property
    def text(self) -> str:
        """The file that holds it."""

    def odds(self, examples: Examples, among: Flags) -> Floats:
        """Its chance of taking each of `examples.options`. Only those of `among` are read."""

    def as_json(self) -> dict[str, object]: ...


# Given the game, the examples, which of them it may learn from, a seed, and where to report.
Learner: TypeAlias = Callable[[Game, Examples, Flags, int, Progress], Model]


@dataclass(frozen=True)
class Imitation:
    """The model never saw the examples that are `held_back`, and `scores` are on those alone."""

    model: Model
    examples: Examples
    held_back: Flags
    scores: Scores
    aliasing: Aliasing

    @property
    def held_out_agreement(self) -> float:
        return self.scores.agreement

    def __str__(self) -> str:
        scores, counts = self.scores, self._counts()
        tested = (
            f"the last {counts['held_out_decisions']:,} decisions of the one game"
            if len(np.unique(self.examples.games)) == 1
            else f"{counts['held_out_decisions']:,} decisions in the games held back"
        )
        verdict = (
            f"It agrees with {scores.agreement:.1%} of {tested}. "
            f"The most common legal action gets {scores.baseline:.1%}."
        )
        blocks = [self.model, verdict, scores.table(), self.aliasing, "\n".join(self._notes())]
        return "\n\n".join(map(str, blocks))

    def as_json(self) -> dict[str, object]:
        scores = asdict(self.scores)
        return {
            "held_out_agreement": scores.pop("agreement"),
            **scores,
            **self._counts(),
            "held_out_logs": self._files(self.held_back),
            "aliasing": self.aliasing.as_json(),
            **self.model.as_json(),
        }

    def _files(self, among: Flags) -> list[str]:
        games = np.unique(self.examples.games[among]).tolist()
        return [self.examples.decisions[game].header.file for game in games]

    def _counts(self) -> dict[str, int]:
        decisions = self.examples.decisions
        return {
            "training_games": len(self._files(~self.held_back)),
            "training_decisions": int((~self.held_back).sum()),
            "held_out_games": len(self._files(self.held_back)),
            "held_out_decisions": int(self.held_back.sum()),
            "forced": sum(each.forced for each in decisions),
            "unlisted": int((~self.examples.listed).sum()),
            "unlawful": sum(each.unlawful for each in decisions),
            "copies": self.examples.copies,
        }

    def _notes(self) -> Iterator[str]:
        counts = self._counts()
        yield (
            "Decisions learned from: {training_decisions:,}. "
            "Games learned from: {training_games:,}, and held back: {held_out_games:,}. "
            "Forced moves left out: {forced:,}."
        ).format_map(counts)
        if counts["unlisted"] and (otherwise := self.scores.listed_agreement) is not None:
            yield (
                f"Actions that the game allows but does not list: {counts['unlisted']:,}. "
                f"The agreement with the other decisions is {otherwise:.1%}."
            )
        if counts["copies"]:
            yield f"Logs left out because they are copies of others: {counts['copies']:,}."
        if counts["unlawful"]:
            yield (
                f"Moves left out because these rules forbid them: {counts['unlawful']:,}. If the "
                "games were played under a novelty, name it with --with."
            )


def imitate(
    game: Game,
    logs: Iterable[Log],
    players: Collection[Term] | None = None,
    *,
    learner: Learner = learn_rules,
    seed: int = 0,
    progress: Progress = silent,
) -> Imitation:
    """Learn the policy of some players, or of all as one. The seed picks the games held back."""
    examples = capture(game, logs, players, progress)
    held_back = examples.held_back(seed)
    model = learner(game, examples, ~held_back, seed, progress)
    progress("Testing", 0, 1)
    scores = Scores.of(examples, held_back, model.odds(examples, held_back))
    return Imitation(model, examples, held_back, scores, Aliasing.of(examples))
