"""Expectations about a whole game or player, whatever the position: analyses and imitations."""

from __future__ import annotations

from collections.abc import Iterator

from pydantic import Field

from ruleshift.asp.problems import InputError, Problem
from ruleshift.documents.fields import Count, Ground, Many, Number, Section, Words
from ruleshift.runner.expectations.reasoning import unless_equal, unless_mentioned
from ruleshift.runner.scene import Failure, Scene


class Analysis(Section):
    symmetries: Count | None = None
    factors: Count | None = None
    mentions: Many[Words] = Field([])

    def failures(self, scene: Scene) -> Iterator[Failure]:
        from ruleshift.planners.survey import survey

        found = survey(scene.game)
        analysis, report = found.analysis, str(found)
        yield from unless_equal(self.symmetries, analysis.symmetries.order, "symmetries", report)
        yield from unless_equal(self.factors, len(analysis.factoring.factors), "factors", report)
        yield from unless_mentioned(self.mentions, report, "the analysis")


class Imitation(Section):
    """`agreement` is the least share of the decisions held back that the rules must get right."""

    agreement: Number
    player: Ground | None = None
    mentions: Many[Words] = Field([])

    def failures(self, scene: Scene) -> Iterator[Failure]:
        from ruleshift.planners.imitation.imitating import imitate

        if not scene.logs:
            raise InputError(Problem("an imitation needs a log", remedy="Name one with `log:`."))
        found = imitate(scene.game, scene.logs, [self.player.value] if self.player else None)
        least, report = float(self.agreement.value), str(found)
        if found.held_out_agreement < least:
            expected, actual = f"at least {least:g}", f"{found.held_out_agreement:g}"
            yield Failure(self.agreement.location, "the agreement", expected, actual, report)
        yield from unless_mentioned(self.mentions, report, "the imitation")
