"""An edit as the designer sees it, and the outcome of a whole adaptation."""

from __future__ import annotations

import difflib
import os
import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean

from ruleshift.documents.naming import MODELS
from ruleshift.documents.saving import Format
from ruleshift.planners.adaptation.blame import Fault
from ruleshift.planners.adaptation.effects import Effect, Verdict
from ruleshift.planners.adaptation.patterns import Proposal
from ruleshift.reasoner.phrases import counted, free_name, wrapped
from ruleshift.redesign.reading import ModelFile
from ruleshift.redesign.rewriting import moved

ADAPTED = Format("adapted model")

_VERDICTS: dict[Verdict, str] = {
    "helps": "It measurably helps.",
    "undecided": "It may help, but these games do not show that it does.",
    "not due to the change": "It helps about as much under the old rules, so it is no adaptation.",
}


@dataclass(frozen=True)
class Offer:
    proposal: Proposal
    before: ModelFile
    after: ModelFile
    effect: Effect
    verdict: Verdict

    @property
    def helps(self) -> bool:
        return self.verdict == "helps"

    @property
    def diff(self) -> str:
        old, new = (file.text.splitlines() for file in (self.before, self.after))
        return "\n".join(list(difflib.unified_diff(old, new, lineterm="", n=2))[2:])

    @property
    def reasons(self) -> list[str]:
        return list(dict.fromkeys(line for each in self.proposal.reasons for line in each.lines))

    def __str__(self) -> str:
        why = (wrapped(line, "  - ", "    ") for line in self.reasons)
        outcome = wrapped(f"In {self.effect}. {_VERDICTS.get(self.verdict, '')}", "  ", "  ")
        headline = f"{self.proposal.title} ({self.proposal.pattern})"
        return "\n".join([headline, *why, "", textwrap.indent(self.diff, "    "), "", outcome])

    def as_json(self) -> dict[str, object]:
        return {
            "pattern": self.proposal.pattern,
            "task": self.proposal.task,
            "summary": self.proposal.title,
            "reasons": self.reasons,
            "chain": next((each.hops() for each in self.proposal.reasons if each.chain), []),
            "diff": self.diff,
            "effect": self.effect.as_json(),
            "verdict": self.verdict,
        }


@dataclass(frozen=True)
class Adaptation:
    """`edits` were accepted, in order, and `tried` has the best of each other family.

    `final` compares `original` and `adapted` in games that had no part in choosing the edits.
    """

    original: ModelFile
    adapted: ModelFile
    edits: Sequence[Offer]
    tried: Sequence[Offer]
    final: Effect
    affected: Sequence[str]
    fault: Fault | None
    notes: Sequence[str]

    @property
    def score_before(self) -> float:
        return fmean(self.final.score.before)

    @property
    def score_after(self) -> float:
        return fmean(self.final.score.after)

    def save(self, path: str | Path | None = None) -> Path:
        """Writes the adapted model, by default under a free name. No file is ever replaced."""
        path = Path(path) if path else free_path(self.original)
        ADAPTED.save(path, self.text_at(path))
        return path

    def text_at(self, path: Path) -> str:
        """The adapted model as a file there would hold it, with the original's line endings."""
        is_crlf = self.original.path.is_file() and b"\r\n" in self.original.path.read_bytes()
        return moved(self.adapted, path).replace("\n", "\r\n" if is_crlf else "\n")

    def summary(self) -> str:
        """All but the edits."""
        return "\n\n".join(self._summary())

    def __str__(self) -> str:
        shown = (f"Edit {number}: {offer}" for number, offer in enumerate(self.edits, 1))
        return "\n\n".join([*shown, *self._summary()])

    def as_json(self) -> dict[str, object]:
        return {
            "edits": [offer.as_json() for offer in self.edits],
            "score_before": self.score_before,
            "score_after": self.score_after,
            "final": self.final.as_json(),
            "affected": list(self.affected),
            "fault": self.fault and self.fault.as_json(),
            "tried": [offer.as_json() for offer in self.tried],
            "notes": list(self.notes),
        }

    def _summary(self) -> Iterator[str]:
        if self.tried:
            lines = (
                f"  {offer.proposal.title}: {'rejected' if offer.helps else offer.verdict}"
                + (f", {offer.effect.score.gain:+.1f}" if offer.verdict != "no change" else "")
                for offer in self.tried
            )
            yield "\n".join(["Tried and not made", *lines])
        if self.notes:
            yield "\n".join(map(wrapped, self.notes))
        if self.edits:
            yield wrapped(f"On fresh seeds, in {self.final}.")
        else:
            games = counted(len(self.final.before), "game")
            yield f"No edit. The model scores {self.score_before:.1f} in {games}."


def free_path(file: ModelFile) -> Path:
    """Beside the model or, for a shipped one, in the current folder."""
    folder = Path() if file.path.parent == MODELS else file.path.parent
    stem = f"{file.path.stem}-adapted"
    name = free_name(stem, lambda name: os.path.lexists(folder / f"{name}.yaml"), "-")
    return folder / f"{name}.yaml"
