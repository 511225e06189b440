"""What a scenario can expect of an adaptation."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Literal

from ruleshift.documents.fields import Many, Section, Words, Written
from ruleshift.runner.scene import Failure, listing

if TYPE_CHECKING:
    from ruleshift.redesign.offers import Adaptation, Offer


class EditExpectation(Section):
    """`because`, `adds` and `removes` are pieces of text, which must be there in that order."""

    pattern: Words | None = None
    task: Words | None = None
    because: Many[Words] | None = None
    adds: Many[Words] | None = None
    removes: Many[Words] | None = None

    def failures(self, offer: Offer) -> Iterator[Failure]:
        for subject, stated in [("pattern", self.pattern), ("task", self.task)]:
            if stated and stated.value != (actual := getattr(offer.proposal, subject)):
                yield Failure(stated.location, subject, stated.value, actual, str(offer))
        lines = offer.diff.splitlines()
        texts = [
            ("the reasons", self.because, " ".join(offer.reasons)),
            ("what is added", self.adds, "\n".join(e for e in lines if e.startswith("+"))),
            ("what is removed", self.removes, "\n".join(e for e in lines if e.startswith("-"))),
        ]
        for subject, pieces, text in texts:
            for piece in pieces or ():
                _, found, text = text.partition(piece.value)
                if not found:
                    yield Failure(piece.location, subject, piece.value, "not there", str(offer))
                    break


class AdaptationExpectations(Section):
    edits: Written[list[EditExpectation]] | None = None
    score: Written[Literal["higher", "not lower"]] | None = None
    refused: Written[Literal["fewer", "none"]] | None = None
    at_fault: Words | None = None
    says: Many[Words] | None = None

    def failures(self, result: Adaptation) -> Iterator[Failure]:
        if self.edits and len(self.edits.value) != len(result.edits):
            made = listing(offer.proposal.title for offer in result.edits)
            yield Failure(
                self.edits.location, "edits", str(len(self.edits.value)), made, str(result)
            )
        elif self.edits:
            for expected, offer in zip(self.edits.value, result.edits, strict=True):
                yield from expected.failures(offer)
        final, refused = result.final, result.final.changes["refused"]
        holds = {
            "higher": final.scores_more,
            "not lower": result.score_after >= result.score_before,
            "fewer": refused.fell,
            "none": any(refused.before) and not any(refused.after),
        }
        for subject, stated in [("score", self.score), ("refused actions", self.refused)]:
            if stated and not holds[stated.value]:
                yield Failure(stated.location, subject, stated.value, str(final))
        blamed = result.fault.task if result.fault else "none"
        if self.at_fault and self.at_fault.value != blamed:
            yield Failure(self.at_fault.location, "at fault", self.at_fault.value, blamed)
        for piece in self.says or ():
            if piece.value not in (notes := " ".join(result.notes)):
                yield Failure(piece.location, "the notes", piece.value, notes or "none")
