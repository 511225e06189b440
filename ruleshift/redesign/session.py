"""Tries the proposals one family at a time, and keeps the edits that the designer accepts."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial

from ruleshift.asp.game import Game
from ruleshift.asp.problems import InputError
from ruleshift.asp.progress import Progress
from ruleshift.planners.adaptation.blame import Fault
from ruleshift.planners.adaptation.edits import Edit, Learn, Remove, Retune, needs_new_rules
from ruleshift.planners.adaptation.effects import Aim, Effect, Verdict
from ruleshift.planners.adaptation.patterns import Patterns, Proposal, families
from ruleshift.planners.adaptation.situation import Situation
from ruleshift.planners.adaptation.trials import FIRST_LOOK, Trials
from ruleshift.planners.tasks.model import TaskModel
from ruleshift.redesign.offers import Offer
from ruleshift.redesign.reading import ModelFile
from ruleshift.redesign.rewriting import edited

_OFFERED: tuple[Verdict, ...] = ("helps", "undecided", "not due to the change")
# Another edit may change these, as when it lets play reach a later task.
_WORTH_RETRYING: tuple[Verdict, ...] = ("no change", "undecided")
_FEWEST_TRIED = 2
_MOST_CONTROL_GAMES = 3 * FIRST_LOOK


class Session:
    """With an `old_world`, an edit has to help more under the new rules than it would there."""

    def __init__(
        self,
        file: ModelFile,
        novelties: Sequence[str],
        trials: Trials,
        old_world: Game | None,
        fault: Fault | None,
    ) -> None:
        self.current, self._unlearned = file, novelties
        self._trials, self._old_world, self._fault = trials, old_world, fault
        self.edits: list[Offer] = []
        self.tried: dict[object, Offer] = {}
        self.notes: list[str] = []
        # How many edits had been made when each family was last tried, or None if it is settled.
        self._rounds: dict[object, int | None] = {}
        self._drafts: dict[str, ModelFile] = {}

    @property
    def keeps_goals(self) -> bool:
        return all(_keeps_goals(offer.proposal) for offer in self.edits)

    def run(
        self,
        patterns: Patterns,
        situation: Situation,
        consent: Callable[[Offer], bool],
        most_edits: int | None,
        progress: Progress,
        *,
        felt: bool,
    ) -> None:
        with suppress(EOFError):
            while len(self.edits) != most_edits:
                informed, model = not self._unlearned, self.current.model
                facts = situation.facts(model, informed=informed, felt=felt or bool(self.edits))
                waiting = self._waiting(patterns.proposals(facts))
                for done, family in enumerate(waiting):
                    if self._trials.exhausted and (
                        self.edits or len(self._rounds) >= _FEWEST_TRIED
                    ):
                        self._note_the_rest(waiting[done:])
                        return
                    progress(family[0].title, done, len(waiting))
                    if self._decide(family, consent):
                        break
                else:
                    return

    def _waiting(self, proposals: Sequence[Proposal]) -> list[list[Proposal]]:
        """Those that were never tried come first."""
        rounds = {family[0].family: family for family in families(proposals)}
        again = [key for key in rounds if self._rounds.get(key) not in (None, len(self.edits))]
        return [
            rounds[key] for key in [*(key for key in rounds if key not in self._rounds), *again]
        ]

    def _note_the_rest(self, waiting: Sequence[Sequence[Proposal]]) -> None:
        if self._trials.hurried:
            self.notes.append("The clock ended the search, so another run may get further.")
        if left := sum(family[0].family not in self._rounds for family in waiting):
            self.notes.append(f"Ideas left untried: {left}. Allow more with --seconds.")

    def _decide(self, family: list[Proposal], consent: Callable[[Offer], bool]) -> bool:
        key = family[0].family
        self._rounds[key] = None
        for rank, offer in enumerate(self._offers(family)):
            if not rank:
                self.tried[key] = offer
                self._rounds[key] = len(self.edits) if offer.verdict in _WORTH_RETRYING else None
            if offer.verdict not in _OFFERED:
                break
            if consent(offer):
                del self.tried[key]
                is_retuned = any(isinstance(edit, Retune) for edit in offer.proposal.edits)
                self._rounds[key] = len(self.edits) if is_retuned else None
                self._unlearned = (
                    () if Learn() in self._edits_of(offer.proposal) else self._unlearned
                )
                self.edits.append(offer)
                self.current = offer.after
                return True
            if not offer.helps:
                break
            self._rounds[key] = None
        return False

    def _offers(self, family: list[Proposal]) -> Iterator[Offer]:
        """The best of the alternatives, and after each rejection the best of the rest."""
        drafts: dict[TaskModel, tuple[Proposal, ModelFile]] = {}
        # The allowance may end within a family, so the values nearest to the old one go first.
        for proposal in sorted(family, key=_stretch):
            if draft := self._draft(self._edits_of(proposal)):
                drafts.setdefault(draft.model, (proposal, draft))
        while drafts:
            aims = {model: self._aim(proposal) for model, (proposal, _) in drafts.items()}
            if not (best := self._trials.race(self.current.model, aims)):
                return
            model, effect, verdict = best
            proposal, draft = drafts.pop(model)
            if verdict == "helps":
                verdict = self._second_thought(proposal, draft, effect)
            yield Offer(proposal, self.current, draft, effect, verdict)

    def _edits_of(self, proposal: Proposal) -> list[Edit]:
        others: list[Edit] = [edit for edit in proposal.edits if edit != Learn()]
        learns = Learn() in proposal.edits or any(map(needs_new_rules, others))
        return others + [Learn()] * (learns and bool(self._unlearned))

    def _draft(self, edits: Sequence[Edit]) -> ModelFile | None:
        """None if the edits change nothing, or make no model."""
        with suppress(InputError):
            draft = edited(self.current, edits, self._unlearned)
            if draft.text != self.current.text:
                return self._drafts.setdefault(draft.text, draft)
        return None

    def _aim(self, proposal: Proposal) -> Aim:
        """To lower a goal, or drop it, is no way to meet it."""
        goal = self._fault.task if self._fault and _keeps_goals(proposal) else None
        removes = all(isinstance(edit, Remove) for edit in proposal.edits)
        return Aim(goal, fewer_moves=removes and self._old_world is not None)

    def _second_thought(self, proposal: Proposal, draft: ModelFile, effect: Effect) -> Verdict:
        """The gain must be the edit's own, and be owed to the change of rules."""
        trials, count = self._trials, len(effect.before)
        if Learn() in set(self._edits_of(proposal)) - set(proposal.edits):
            informed = self._draft([Learn()])
            if (
                informed
                and not trials.effect(self.current.model, informed.model, trials.first_look).is_none
            ):
                own = trials.effect(informed.model, draft.model, count).toward(effect.aim)
                # What lifts a refusal has to do more than spare the model that refusal.
                if own.verdict(2, last=True) != "helps":
                    return "undecided"
        if not self._old_world or (effect.mends and not effect.scores_more):
            return "helps"
        control = partial(trials.effect, self.current.model, draft.model, world=self._old_world)
        if effect.scores_more and effect.outdoes(control(trials.first_look)):
            return "helps"
        if effect.scores_more and count < _MOST_CONTROL_GAMES and trials.is_cheap:
            # An edit that was picked for its lead in a few games owes part of that lead to luck.
            count = _MOST_CONTROL_GAMES
            effect = trials.effect(self.current.model, draft.model, count).toward(effect.aim)
        is_due = effect.exceeds(control(min(count, _MOST_CONTROL_GAMES)))
        return "helps" if is_due else "not due to the change"


def _stretch(proposal: Proposal) -> int:
    return sum(abs(e.value - e.number.value) for e in proposal.edits if isinstance(e, Retune))


def _keeps_goals(proposal: Proposal) -> bool:
    return not any(isinstance(edit, Retune | Remove) for edit in proposal.edits)
