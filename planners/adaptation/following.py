"""Chains forward from each changed rule to the goals, and backward from it to the actions."""

from __future__ import annotations

from collections.abc import Iterable

from ruleshift.asp.language import vocabulary
from ruleshift.asp.language.evaluation import may_equal
from ruleshift.asp.language.syntax import Comparison, Expression, Variable, variables
from ruleshift.asp.terms import Term
from ruleshift.planners.adaptation.facts import task_term
from ruleshift.planners.adaptation.findings import Findings
from ruleshift.planners.adaptation.guards import Guard, against_ban, against_harm
from ruleshift.planners.adaptation.levers import Levers, plain_means
from ruleshift.planners.adaptation.means import Means
from ruleshift.planners.adaptation.reasons import Reason, cited, to_a_goal, told
from ruleshift.planners.tasks.model import Task
from ruleshift.reasoner.influences.chains import Chain, turned
from ruleshift.reasoner.influences.changes import Touch
from ruleshift.reasoner.influences.clauses import Clause
from ruleshift.reasoner.influences.links import Link


def follow_changes(findings: Findings) -> None:
    _Follower(findings).all()


class _Follower:
    def __init__(self, findings: Findings) -> None:
        self._findings, self._inquiry, self._facts = findings, findings.inquiry, findings.facts
        self._eased: list[tuple[Touch, Chain, Expression]] = []

    def all(self) -> None:
        """An action that is new, or easier, may be all that there is."""
        for touch in self._inquiry.touches:
            self._follow(touch)
        for touch, chain, action in self._eased:
            is_bound = any(
                may_equal(means.action, action) for means in self._findings.means.values()
            )
            found = plain_means(self._inquiry, action)
            self._serve(found, touch, chain, chain[-1].sign or 1, doubtful=is_bound)

    def _follow(self, touch: Touch) -> None:
        inquiry = self._inquiry
        for chain in touch.chains:
            for name, onward in inquiry.askers_of(chain[-1].quantity).items():
                whole = chain + turned(onward, chain[-1].sign)
                lines = (_changed(touch), f"{told(whole)}, which `{name}` asks about.")
                self._facts.add("stale", task_term(name), self._findings.why(Reason(lines, whole)))
        leading = [chain for chain in touch.chains if inquiry.goals_of(chain[-1].quantity)]
        if not leading:
            return
        chain = min(leading, key=lambda each: min(map(len, self._goals(each).values())))
        for name, whole in self._goals(chain).items():
            self._findings.affected[name] = None
            why = self._findings.why(to_a_goal(whole, name))
            self._facts.add("affects", task_term(name), whole[-1].sign, len(whole), why)
        if not touch.clause or inquiry.is_policy(touch.clause):
            return
        head, sign = touch.clause.rule.head, chain[-1].sign
        self._find_thresholds(touch, touch.clause)
        if head.signature not in (vocabulary.OPTION, vocabulary.REFUSED):
            self._pull(touch, touch.clause, chain)
            return
        easing = sign if head.signature == vocabulary.OPTION else -sign
        if easing <= 0:
            self._ban(touch, touch.clause)
        if easing >= 0 and not isinstance(head.args[1], Variable):
            self._eased.append((touch, chain, head.args[1]))

    def _goals(self, chain: Chain) -> dict[str, Chain]:
        onward = self._inquiry.goals_of(chain[-1].quantity)
        return {name: chain + turned(rest, chain[-1].sign) for name, rest in onward.items()}

    def _pull(self, touch: Touch, clause: Clause, chain: Chain) -> None:
        """The actions that make a rule do more good, and those that make it do harm."""
        inquiry, output = self._inquiry, chain[-1].quantity
        onward = inquiry.goals_of(output)
        good = onward.get(inquiry.model.root.name, next(iter(onward.values())))[-1].sign
        nearest, whole = next(iter(self._goals(chain).items()))
        why, is_new = self._findings.why(to_a_goal(whole, nearest)), len(chain) == 1
        for way in (good or 1, -good or -1):
            levers = Levers(inquiry, clause, output.place, way)
            if way * good >= 0:
                doubtful = not (levers.are_novel or is_new)
                self._serve(levers.means(), touch, chain, way, doubtful=doubtful)
            elif levers.are_novel:
                # A rival's number may have been taken for the agent's own, and the sign be wrong.
                indirect = (means for means in levers.means() if len(means.chain) > 2)
                self._serve(indirect, touch, chain, way, doubtful=True)
            # An amount that has become nothing is moved by no action, but its rule still fires.
            for route in levers.routes or Levers(inquiry, clause, None, way).routes:
                for task in inquiry.performers(route.action):
                    self._facts.add("feeds", task_term(task.name), good * chain[-1].sign, why)
                    if way * good <= 0 and (guard := against_harm(inquiry, task, route)):
                        harm = self._facts.handle("rule", clause, f"{clause.rule} {task.name}")
                        self._guard("harms", harm, task, guard, why)

    def _serve(
        self,
        found: Iterable[Means],
        touch: Touch,
        chain: Chain,
        way: int,
        *,
        doubtful: bool = False,
    ) -> None:
        for means in found:
            handle = self._findings.kept(means, doubtful=doubtful)
            for name, onward in self._inquiry.goals_of(chain[-1].quantity).items():
                own = means.chain or (chain[-1]._replace(sign=way),)
                whole = own + turned(onward, way)
                if doubtful or whole[-1].sign >= 0:
                    lines = (_changed(touch), to_a_goal(whole, name).lines[-1])
                    why = self._findings.why(Reason(lines, whole))
                    self._facts.add("serves", handle, task_term(name), len(onward), why)

    def _ban(self, touch: Touch, clause: Clause) -> None:
        is_new = len(touch.chains[0]) == 1
        ban = self._facts.handle("rule", clause)
        why = self._findings.why(Reason((_changed(touch),)))
        for task in self._inquiry.performers(clause.rule.head.args[1]):
            if (guard := against_ban(self._inquiry, task, clause)) is None:
                continue
            if is_new and guard.conditions:
                self._guard("forbids", ban, task, guard, why)
            elif is_new:
                self._facts.add("banned", task_term(task.name), why)
            self._facts.add("feeds", task_term(task.name), -1, why)
            if not clause.retracts:
                self._findings.unblock(task, [clause], (_changed(touch),))

    def _guard(self, kind: str, rule: Term, task: Task, guard: Guard, why: Term) -> None:
        handle = self._facts.handle("guard", guard)
        self._facts.add(kind, rule, task_term(task.name), handle, why)
        if guard.foreign:
            self._facts.add("foreign", handle)

    def _find_thresholds(self, touch: Touch, clause: Clause) -> None:
        for link in self._inquiry.influences.links(clause):
            if isinstance(link.test, Comparison) and (place := link.source.place) is not None:
                own = variables(link.source.atom.args[place])
                for side in (link.test.left, link.test.right):
                    self._threshold(touch, link, side if not variables(side) & own else None)

    def _threshold(self, touch: Touch, link: Link, limit: Expression | None) -> None:
        assert isinstance(link.test, Comparison)
        span = set() if limit is None else set(self._inquiry.evidence.span(limit, link.beside))
        if len(span) == 1 and link.clause:
            value, rule = span.pop(), cited(link.clause.rule.source)
            why = self._findings.why(
                Reason((_changed(touch), f"A rule now turns at {value}: {rule}"))
            )
            values = [value] if link.test.operator in (">=", "<") else [value, value + 1]
            self._findings.thresholds += [(link.source, each, why) for each in values]


def _changed(touch: Touch) -> str:
    return f"The rules have changed: {cited(touch.origin)}"
