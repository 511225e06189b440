"""What a change of rules, or a missed goal, means for each task. It is worked out once."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace

from ruleshift.asp.language import vocabulary
from ruleshift.asp.language.evaluation import may_equal, may_unify
from ruleshift.asp.language.syntax import (
    ANONYMOUS,
    Atom,
    Comparison,
    Expression,
    Variable,
    variables,
    walk,
)
from ruleshift.asp.terms import Term, Text
from ruleshift.planners.adaptation.blame import Fault
from ruleshift.planners.adaptation.facts import Facts, task_term
from ruleshift.planners.adaptation.guards import Guard, against_ban, against_harm
from ruleshift.planners.adaptation.inquiry import Inquiry, action_of
from ruleshift.planners.adaptation.levers import Levers, plain_means
from ruleshift.planners.adaptation.means import Means, lifting, means_along, refusals
from ruleshift.planners.adaptation.phrasing import text_of
from ruleshift.planners.adaptation.reasons import Reason, cited, to_a_goal, told
from ruleshift.planners.tasks.conditions import bodies
from ruleshift.planners.tasks.model import Task
from ruleshift.reasoner.influences.chains import Chain, turned
from ruleshift.reasoner.influences.changes import Touch
from ruleshift.reasoner.influences.clauses import Clause
from ruleshift.reasoner.influences.links import Link, Quantity
from ruleshift.reasoner.influences.regression import Route
from ruleshift.reasoner.influences.unifying import outline

_MOST_TO_A_GOAL = 10
_DELAYS_TO_A_GOAL = 4


class Findings:
    """`means` are by handle. `thresholds` are what the changed rules compare a quantity with."""

    def __init__(self, inquiry: Inquiry) -> None:
        self.inquiry, self.facts = inquiry, Facts()
        self.means: dict[Term, Means] = {}
        self.thresholds: list[tuple[Quantity, int, Term]] = []
        self.affected: dict[str, None] = {}
        self._handles: dict[str, Term] = {}
        self._eased: list[tuple[Touch, Chain, Expression]] = []

    def follow(self) -> None:
        """Follows each changed rule. An action that is new, or easier, may be all that there is."""
        for touch in self.inquiry.touches:
            self._follow(touch)
        for touch, chain, action in self._eased:
            is_bound = any(may_equal(means.action, action) for means in self.means.values())
            found = plain_means(self.inquiry, action)
            self._serve(found, touch, chain, chain[-1].sign or 1, doubtful=is_bound)

    def _follow(self, touch: Touch) -> None:
        """Chains forward from one changed rule to the goals, and backward to the actions."""
        inquiry = self.inquiry
        for chain in touch.chains:
            for name, onward in inquiry.askers_of(chain[-1].quantity).items():
                whole = chain + turned(onward, chain[-1].sign)
                lines = (_changed(touch), f"{told(whole)}, which `{name}` asks about.")
                self.facts.add("stale", task_term(name), self._why(Reason(lines, whole)))
        leading = [chain for chain in touch.chains if inquiry.goals_of(chain[-1].quantity)]
        if not leading:
            return
        chain = min(leading, key=lambda each: min(map(len, self._goals(each).values())))
        for name, whole in self._goals(chain).items():
            self.affected[name] = None
            why = self._why(to_a_goal(whole, name))
            self.facts.add("affects", task_term(name), whole[-1].sign, len(whole), why)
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

    def blame(self, fault: Fault) -> None:
        facts, model = self.facts, self.inquiry.model
        facts.add("at_fault", task_term(fault.task), self._why(Reason((str(fault),))))
        for name, condition in fault.idle.items():
            why = self._why(Reason((f"`{name}` never began, as this never held: {condition}.",)))
            facts.add("idle", task_term(name), why)
            if (task := model.named[name]).action:
                blocking = refusals(self.inquiry, action_of(task))
                self._unblock(task, (clause for clause, samples in blocking if samples), ())
        for name in fault.unreached:
            why = self._why(Reason((f"`{name}` was never tried.",)))
            facts.add("unreached", task_term(name), why)
        for name in fault.earlier:
            facts.add("earlier", task_term(name))
        task = model.named[fault.task]
        self.pursue(task if task.makes else model.root)

    def pursue(self, task: Task, *, doubtful: bool = False) -> None:
        """Chains backward from a goal to the actions that serve it."""
        distinct: dict[Atom, Route] = {}
        for route in self._routes_to(task, _DELAYS_TO_A_GOAL, deep=True):
            distinct.setdefault(outline(Atom("", (route.action,))), route)
        particular = [
            route
            for kind, route in distinct.items()
            if not any(may_unify(kind, other) and _size(other) > _size(kind) for other in distinct)
        ]
        for route in particular[:_MOST_TO_A_GOAL]:
            freed = replace(route, first=replace(route.first, beside=()), delays=route.delays or 1)
            for means in means_along(self.inquiry, freed, endless=True):
                why = self._why(to_a_goal(route.chain, task.name))
                handle = self._kept(means, doubtful=doubtful)
                self.facts.add("serves", handle, task_term(task.name), len(route.chain), why)

    def survey(self) -> None:
        """Which primitive tasks bring a goal about by themselves."""
        for task in self.inquiry.model.tasks:
            for route in self._routes_to(task, 1) if task.makes else ():
                for doer in self.inquiry.performers(route.action):
                    self.facts.add("achieves", task_term(doer.name), task_term(task.name))

    def _routes_to(self, task: Task, delays: int, *, deep: bool = False) -> list[Route]:
        search = self.inquiry.regression.routes
        # That the game must end first is no way to reach a goal.
        links = {outline(e.source.atom): e for e in self.inquiry.toward(task) if e.source.atom.args}
        found = (
            route for link in links.values() for route in search(link, 1, delays=delays, deep=deep)
        )
        return sorted(found, key=lambda route: len(route.chain))

    def _goals(self, chain: Chain) -> dict[str, Chain]:
        onward = self.inquiry.goals_of(chain[-1].quantity)
        return {name: chain + turned(rest, chain[-1].sign) for name, rest in onward.items()}

    def _pull(self, touch: Touch, clause: Clause, chain: Chain) -> None:
        """The actions that make a rule do more good, and those that make it do harm."""
        inquiry, output = self.inquiry, chain[-1].quantity
        onward = inquiry.goals_of(output)
        good = onward.get(inquiry.model.root.name, next(iter(onward.values())))[-1].sign
        nearest, whole = next(iter(self._goals(chain).items()))
        why, is_new = self._why(to_a_goal(whole, nearest)), len(chain) == 1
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
                    self.facts.add("feeds", task_term(task.name), good * chain[-1].sign, why)
                    if way * good <= 0 and (guard := against_harm(inquiry, task, route)):
                        harm = self.facts.handle("rule", clause, f"{clause.rule} {task.name}")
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
            handle = self._kept(means, doubtful=doubtful)
            for name, onward in self.inquiry.goals_of(chain[-1].quantity).items():
                own = means.chain or (chain[-1]._replace(sign=way),)
                whole = own + turned(onward, way)
                if doubtful or whole[-1].sign >= 0:
                    lines = (_changed(touch), to_a_goal(whole, name).lines[-1])
                    why = self._why(Reason(lines, whole))
                    self.facts.add("serves", handle, task_term(name), len(onward), why)

    def _ban(self, touch: Touch, clause: Clause) -> None:
        is_new = len(touch.chains[0]) == 1
        ban, why = self.facts.handle("rule", clause), self._why(Reason((_changed(touch),)))
        for task in self.inquiry.performers(clause.rule.head.args[1]):
            if (guard := against_ban(self.inquiry, task, clause)) is None:
                continue
            if is_new and guard.conditions:
                self._guard("forbids", ban, task, guard, why)
            elif is_new:
                self.facts.add("banned", task_term(task.name), why)
            self.facts.add("feeds", task_term(task.name), -1, why)
            if not clause.retracts:
                self._unblock(task, [clause], (_changed(touch),))

    def _unblock(self, task: Task, clauses: Iterable[Clause], lines: Sequence[str]) -> None:
        assert task.given
        given = () if task.inputs else bodies(task.given.text, task.location)[0]
        parent = Means(action_of(task), given)
        for clause in clauses:
            if means := lifting(self.inquiry, parent, clause):
                refusal = lines or [f"`{task.name}` is refused: {cited(clause.rule.source)}"]
                why = self._why(Reason((*refusal, f"{told(means.chain)}."), means.chain))
                self.facts.add("unblocks", self._kept(means), task_term(task.name), why)

    def _guard(self, kind: str, rule: Term, task: Task, guard: Guard, why: Term) -> None:
        handle = self.facts.handle("guard", guard)
        self.facts.add(kind, rule, task_term(task.name), handle, why)
        if guard.foreign:
            self.facts.add("foreign", handle)

    def _find_thresholds(self, touch: Touch, clause: Clause) -> None:
        for link in self.inquiry.influences.links(clause):
            if isinstance(link.test, Comparison) and (place := link.source.place) is not None:
                own = variables(link.source.atom.args[place])
                for side in (link.test.left, link.test.right):
                    self._threshold(touch, link, side if not variables(side) & own else None)

    def _threshold(self, touch: Touch, link: Link, limit: Expression | None) -> None:
        assert isinstance(link.test, Comparison)
        span = set() if limit is None else set(self.inquiry.evidence.span(limit, link.beside))
        if len(span) == 1 and link.clause:
            value, rule = span.pop(), cited(link.clause.rule.source)
            why = self._why(Reason((_changed(touch), f"A rule now turns at {value}: {rule}")))
            values = [value] if link.test.operator in (">=", "<") else [value, value + 1]
            self.thresholds += [(link.source, each, why) for each in values]

    def _kept(self, means: Means, *, doubtful: bool = False) -> Term:
        key = f"{means.action} {text_of(means.given)}"
        if key not in self._handles:
            self._handles[key] = handle = self.facts.handle("means", means)
            self.means[handle] = means
            self.facts.add("kind", handle, Text(str(outline(Atom("", (means.action,))))))
            if doubtful:
                self.facts.add("doubtful", handle)
            for need in means.needs:
                line = f"`{need}` must come first: {cited(need.lifts)}"
                self.facts.add("needs", handle, self._kept(need), self._why(Reason((line,))))
        return self._handles[key]

    def _why(self, reason: Reason) -> Term:
        return self.facts.handle("why", reason)


def _size(kind: Atom) -> int:
    return sum(node != ANONYMOUS for node in walk(kind))


def _changed(touch: Touch) -> str:
    return f"The rules have changed: {cited(touch.origin)}"
