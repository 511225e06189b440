"""What a change of rules, or a missed goal, means for each task. It is worked out once."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from ruleshift.asp.language.syntax import Atom
from ruleshift.asp.terms import Term, Text
from ruleshift.planners.adaptation.facts import Facts, task_term
from ruleshift.planners.adaptation.inquiry import Inquiry, action_of
from ruleshift.planners.adaptation.means import Means, lifting
from ruleshift.planners.adaptation.phrasing import text_of
from ruleshift.planners.adaptation.reasons import Reason, cited, told
from ruleshift.planners.tasks.conditions import bodies
from ruleshift.planners.tasks.model import Task
from ruleshift.reasoner.influences.clauses import Clause
from ruleshift.reasoner.influences.links import Quantity
from ruleshift.reasoner.influences.unifying import outline


class Findings:
    """`means` are by handle. `thresholds` are what the changed rules compare a quantity with."""

    def __init__(self, inquiry: Inquiry) -> None:
        self.inquiry, self.facts = inquiry, Facts()
        self.means: dict[Term, Means] = {}
        self.thresholds: list[tuple[Quantity, int, Term]] = []
        self.affected: dict[str, None] = {}
        self._handles: dict[str, Term] = {}

    def kept(self, means: Means, *, doubtful: bool = False) -> Term:
        key = f"{means.action} {text_of(means.given)}"
        if key not in self._handles:
            self._handles[key] = handle = self.facts.handle("means", means)
            self.means[handle] = means
            self.facts.add("kind", handle, Text(str(outline(Atom("", (means.action,))))))
            if doubtful:
                self.facts.add("doubtful", handle)
            for need in means.needs:
                line = f"`{need}` must come first: {cited(need.lifts)}"
                self.facts.add("needs", handle, self.kept(need), self.why(Reason((line,))))
        return self._handles[key]

    def unblock(self, task: Task, clauses: Iterable[Clause], lines: Sequence[str]) -> None:
        assert task.given
        given = () if task.inputs else bodies(task.given.text, task.location)[0]
        parent = Means(action_of(task), given)
        for clause in clauses:
            if means := lifting(self.inquiry, parent, clause):
                refusal = lines or [f"`{task.name}` is refused: {cited(clause.rule.source)}"]
                why = self.why(Reason((*refusal, f"{told(means.chain)}."), means.chain))
                self.facts.add("unblocks", self.kept(means), task_term(task.name), why)

    def why(self, reason: Reason) -> Term:
        return self.facts.handle("why", reason)
