"""The compiler's passes in a row: normalise, specialise, audit, plan, and write LLVM's text.

>>> from ruleshift.asp.native.analysis.residue import residue_of
>>> from ruleshift.asp.native.planning.printing import procedure_text
>>> from ruleshift.asp.native.planning.steps import procedures_of
>>> from ruleshift.asp.rules import load_rules
>>> residue = residue_of(load_rules("pig"))
>>> plan = Compiler(residue, Codebook(residue)).plan(Query((("winner", 1),)))
>>> print(procedure_text(procedures_of(plan)[-1]))
winner(Out0), remembered
  for %0, %1 in __slot(score(Out0),Out1)
    %2 = slot %1
      %3 = slot 6
        if %2 >= %3
          yield %0
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path

from ruleshift.asp.language import vocabulary
from ruleshift.asp.language.reading import read_layer
from ruleshift.asp.language.syntax import Atom, Rule, atom_of
from ruleshift.asp.native.analysis.audits import Auditor
from ruleshift.asp.native.analysis.clauses import (
    NO_SITE,
    CannotCompileError,
    Clause,
    Kind,
    goal,
    output_name,
)
from ruleshift.asp.native.analysis.normalising import clause_of
from ruleshift.asp.native.analysis.program import Group, Program
from ruleshift.asp.native.analysis.residue import Residue
from ruleshift.asp.native.codebook import Codebook
from ruleshift.asp.native.jobs import Advance, Job, Playout, Query, Referee
from ruleshift.asp.native.llvm.linking import PlanCode
from ruleshift.asp.native.llvm.module import Blueprint, Module
from ruleshift.asp.native.planning.ordering import refuse_unordered
from ruleshift.asp.native.planning.planner import Planner
from ruleshift.asp.native.planning.steps import Plan, Procedure, Table
from ruleshift.asp.terms import Signature

# What the reference engine grounds for each question, and so where it would meet an error.
_CHOICES = (vocabulary.LEGAL, vocabulary.OUTCOME, vocabulary.FAULT)
_STATE = (*_CHOICES, vocabulary.STATE_FAULT)
_EFFECTS = (vocabulary.CHANGED, vocabulary.STEP_FAULT, vocabulary.FAULT)
PLAY = (*_STATE, *_EFFECTS)
_TOO_DEEP = "its rules are nested too deeply"
# The entry points see these faults for themselves, without listing every legal action.
_SEEN_BY_ENTRIES = ("no_move", "not_a_player")


@cache
def _questions() -> dict[str, list[Rule]]:
    questions = defaultdict(list)
    for rule in read_layer(Path(__file__).with_name("questions.lp")).rules:
        questions[rule.head.name.lstrip("_")].append(rule)
    return questions


class Compiler:
    """If `trusting`, its code may take the fluents in `Residue.numeric` for numbers."""

    def __init__(self, residue: Residue, codebook: Codebook, *, trusting: bool = False) -> None:
        self._program = Program(residue, codebook, trusting=trusting)
        self._auditor = Auditor(self._program)
        self._planner = Planner(self._program)
        self._groups: dict[object, Group] = {}

    def compile(self, job: Job) -> tuple[Blueprint, PlanCode]:
        """Raises CannotCompileError if a rule that the job needs is beyond the compiler."""
        try:
            module = Module(self._program, self.plan(job))
            code = module.code(job.entries)
        except RecursionError:
            raise CannotCompileError(_TOO_DEEP) from None
        return module.blueprint(), code

    def obstacle(self) -> CannotCompileError | None:
        """What would keep the rules of play from compiling, as far as shows without planning."""
        graph = self._program.residue.dependencies
        try:
            self._program.prepare(PLAY)
            for rule in graph.rules_of(graph.needed_for(PLAY)):
                refuse_unordered(rule, self._program.site_of(rule))
        except CannotCompileError as error:
            return error
        except RecursionError:
            return CannotCompileError(_TOO_DEEP)
        return None

    def plan(self, job: Job) -> Plan:
        match job:
            case Referee():
                return {
                    **self._asked("legal", "outcome", "terminal"),
                    **self._effects(),
                    "state_fault": self._faults("state_fault", _STATE, idle=True),
                    "step_fault": self._faults("step_fault", (*_CHOICES, *_EFFECTS)),
                }
            case Playout(policy):
                preferring = policy == "prefer"
                grounded = (*_STATE, vocabulary.PREFER) if preferring else _STATE
                return {
                    **self._choosing(preferring),
                    **self._asked("outcome", "terminal", "goal", idle=True),
                    **self._effects(),
                    "state_fault": self._faults("state_fault", grounded, idle=True),
                    "step_fault": self._faults("step_fault", _EFFECTS),
                }
            case Advance(policy):
                return self.plan(Playout(policy)) | self._asked("legal", idle=True)
            case Query(predicates):
                return {
                    "answer": list(map(self._answer, predicates)),
                    "query_fault": [self._faults("query_fault", (each,)) for each in predicates],
                }

    def _answer(self, predicate: Signature) -> Procedure:
        args = tuple(map(output_name, range(predicate[1])))
        clause = Clause("__answer", args, (goal(Kind.CALL, predicate[0], args),))
        return self._stored(("answer", predicate), [clause], idle=False)

    def _choosing(self, preferring: bool) -> dict[str, Procedure]:
        if preferring:
            return self._asked("preferred", "indifferent", idle=True)
        nothing = Procedure("nothing", (), (), (Table("nothing", 3),))
        return {"preferred": nothing, "indifferent": self._asked("legal", idle=True)["legal"]}

    def _effects(self) -> dict[str, Procedure]:
        """To set a fluent to one value twice does no harm, so those rows need no table."""
        asked = self._asked("set", "add")
        return asked | {"set": replace(asked["set"], tables=(), sink="set_to")}

    def _asked(self, *names: str, idle: bool = False) -> dict[str, Procedure]:
        return {name: self._stored(name, _clauses(_questions()[name]), idle=idle) for name in names}

    def _faults(self, name: str, grounded: tuple[Signature, ...], idle: bool = False) -> Procedure:
        head = Atom(f"__{name}")
        rules = list(_questions()[name])
        if vocabulary.STATE_FAULT in grounded:
            for rule in self._program.residue.dependencies.rules_for[vocabulary.STATE_FAULT]:
                if (fault := atom_of(rule.head.args[0])) and fault.name not in _SEEN_BY_ENTRIES:
                    rules.append(replace(rule, head=head))
        clauses = [*_clauses(rules), *self._auditor.clauses(head.name, grounded)]
        # Most predicates need the same few audits, and so can share a procedure.
        return self._stored((name, *(each.body for each in clauses)), clauses, idle=idle)

    def _stored(self, key: object, clauses: Sequence[Clause], *, idle: bool) -> Procedure:
        if key not in self._groups:
            self._groups[key] = self._program.define_stored(clauses)
        procedure = self._planner.stored(self._groups[key], idle=idle)
        empty = Table("nothing", len(clauses[0].head) if clauses else 0)
        return procedure if procedure.tables else Procedure(empty.title, (), (), (empty,))


def _clauses(rules: Iterable[Rule]) -> list[Clause]:
    return [clause_of(rule, NO_SITE) for rule in rules]
