"""A state and the moves about to be made from it, and the step at which each atom is judged."""

from __future__ import annotations

from collections.abc import Iterator, Sequence, Set
from dataclasses import replace
from functools import cache, cached_property

from ruleshift.asp.checks.faults import fault_problems
from ruleshift.asp.language import vocabulary
from ruleshift.asp.language.dependencies import Dependencies
from ruleshift.asp.language.evaluation import ground_term, may_equal
from ruleshift.asp.language.syntax import ANONYMOUS, Atom, Rule, Source, expression_of
from ruleshift.asp.problems import refuse
from ruleshift.asp.rules import Move, Rules, State
from ruleshift.asp.terms import Signature, Term, arguments, compound
from ruleshift.reasoner.explanation.proofs import Kind, Proof
from ruleshift.reasoner.explanation.prover import Prover
from ruleshift.reasoner.explanation.scene import Scene

_ABOUT_AN_ACTION = (vocabulary.LEGAL, vocabulary.OPTION, vocabulary.REFUSED)


class Course:
    """With no moves, there is one step in which nobody does anything."""

    def __init__(self, rules: Rules, state: State, moves: Sequence[Move]) -> None:
        self.rules, self.state, self.moves = rules, state, tuple(moves)
        self._steps = self.moves or ({},)
        self._prover = cache(self._prover_at)

    @cached_property
    def states(self) -> list[State]:
        """Before each step and after the last. Raises InputError if effects conflict."""
        states, faults = [self.state], [vocabulary.STEP_FAULT]
        for move in self._steps:
            model = self.rules.model(states[-1], move, faults)
            refuse(fault_problems(self.rules.program, model, faults))
            states.append({**states[-1], **model.pairs(vocabulary.CHANGED)})
        return states

    def depends_on_moves(self, query: Atom) -> bool:
        """Whether an action is legal is a matter of the state, although trying it is a move."""
        others = [
            rule for rule in self.rules.program if rule.head.signature not in _ABOUT_AN_ACTION
        ]
        return query.signature in Dependencies(others).moving

    def illegal_moves(self) -> Iterator[Move]:
        for step, move in enumerate(self.moves):
            scene = self._prover(step, vocabulary.LEGAL).scene
            allowed = {*scene.rows(vocabulary.LEGAL)}
            allowed |= {
                (vocabulary.CHANCE_PLAYER, row[0]) for row in scene.rows(vocabulary.OUTCOME)
            }
            if barred := {mover: act for mover, act in move.items() if (mover, act) not in allowed}:
                yield barred

    def left_out(self) -> Iterator[Term]:
        """The players who must take part in a joint move, and have no action in it."""
        for step, move in enumerate(self.moves):
            rows = self._prover(step, vocabulary.LEGAL).scene.rows(vocabulary.LEGAL)
            movers = dict.fromkeys(player for player, _ in rows)
            if movers.keys() & move.keys():
                yield from (player for player in movers if player not in move)

    def applying(self, predicate: Signature, sources: Set[Source]) -> Iterator[Rule]:
        """Those of some rules that the predicate depends on, and that apply at any step."""
        graph = self.rules.dependencies
        scenes = [self._prover(step, predicate).scene for step in range(len(self._steps))]
        for rule in graph.rules_of(graph.needed_for([predicate])):
            if rule.source in sources and any(any(scene.instances(rule)) for scene in scenes):
                yield rule

    def proofs(self, query: Atom) -> list[Proof]:
        """The proof of each true instance of the query, or else its one why-not."""
        if query.signature == vocabulary.NEXT and len(self._steps) > 1:
            return self._eventually(query)
        provers = self._judges(query)
        found: dict[Term, Proof] = {}
        for prover in provers:
            for atom in prover.scene.true_instances(query):
                found.setdefault(atom, prover.why(atom))
        return list(found.values()) or [provers[-1].why_not(query)]

    def change(self, fluent: Term) -> Proof:
        """A node that holds if the fluent ends with another value. It covers every step."""
        old, new = self.state[fluent], self.states[-1][fluent]
        effects = self._effects(fluent)
        claim = f"{fluent} stays {old}" if old == new else f"{fluent} goes from {old} to {new}"
        if self.moves and not any(effect.holds for effect in effects):
            claim += ", as no rule changes it"
        return Proof(Kind.GROUP, claim, old != new, lambda: effects)

    def _effects(self, fluent: Term) -> list[Proof]:
        """The next value at each step that touches the fluent, or else why none does."""
        provers = [self._prover(step, vocabulary.NEXT) for step in range(len(self._steps))]
        effects = [
            Atom(name, (expression_of(fluent), ANONYMOUS, ANONYMOUS)) for name in ("set", "add")
        ]
        touched = [
            prover.why(compound("next", fluent, after[fluent]))
            for prover, after in zip(provers, self.states[1:], strict=True)
            if any(map(prover.scene.true_instances, effects))
        ]
        if touched or not self.moves:
            return touched
        return [absent for absent in map(provers[-1].why_not, effects) if absent.children]

    def _eventually(self, query: Atom) -> list[Proof]:
        """`next` over several steps: the final value, or else one that a step gives on the way."""
        last = self._prover(len(self._steps) - 1, vocabulary.NEXT)
        if final := last.scene.true_instances(query):
            return [self._over_all_steps(last.why(atom)) for atom in final]
        for step in range(len(self._steps) - 1):
            prover = self._prover(step, vocabulary.NEXT)
            given = prover.scene.true_instances(query)
            if changed := [
                a for a in given if compound("holds", *arguments(a)) not in prover.scene
            ]:
                return list(map(prover.why, changed))
        absent = last.why_not(query)
        return [replace(absent, instead=absent.instead and self._over_all_steps(absent.instead))]

    def _over_all_steps(self, last_step: Proof) -> Proof:
        fluent = last_step.binding["Fluent"]
        if all(state[fluent] == self.state[fluent] for state in self.states[:-1]):
            return last_step
        return Proof(
            Kind.GROUP, last_step.claim, True, lambda: self._effects(fluent), atom=last_step.atom
        )

    def _judges(self, query: Atom) -> list[Prover]:
        if self.depends_on_moves(query):
            return [self._prover(step, query.signature) for step in range(len(self._steps))]
        scenes = (Scene(self.rules, self.state, m, [query.signature]) for m in self._tries(query))
        return list(map(Prover, scenes)) or [self._prover(0, query.signature)]

    def _tries(self, query: Atom) -> Iterator[Move]:
        """An open action is an option only when it is tried, so an action in question is tried."""
        action = ground_term(query.args[1]) if query.signature in _ABOUT_AN_ACTION else None
        for player in self.rules.players:
            if action is not None and may_equal(query.args[0], expression_of(player)):
                yield {**self._steps[0], player: action}

    def _prover_at(self, step: int, predicate: Signature) -> Prover:
        state = self.states[step] if step else self.state
        return Prover(Scene(self.rules, state, self._steps[step], [predicate]))
