"""A game's kernels, each made when it is first needed or else read from the cache."""

from __future__ import annotations

import threading
from functools import cached_property

from ruleshift.asp import cache
from ruleshift.asp.language.vocabulary import DOES, HOLDS, NEXT
from ruleshift.asp.native.analysis.clauses import CannotCompileError
from ruleshift.asp.native.analysis.residue import Residue
from ruleshift.asp.native.codebook import Codebook
from ruleshift.asp.native.compiler import PLAY, Compiler
from ruleshift.asp.native.fallback import report_fallback
from ruleshift.asp.native.jobs import Job, Query, Referee
from ruleshift.asp.native.kernel import Kernel
from ruleshift.asp.terms import Signature

# Whoever has asked about this many predicates is likely to ask about the rest.
_QUERIES_BEFORE_SURVEY = 5


class Compiled:
    """Shared by the games that differ only in the values of tunable parameters."""

    def __init__(self, residue: Residue) -> None:
        self.residue = residue
        self.codebook = Codebook(residue)
        first = len(residue.fluents)
        slots = {name: slot for slot, name in enumerate(residue.parameters, first)}
        self.tunable_slots = {name: slots[name] for name in residue.tunable}
        self.starting = frozenset(residue.starting)
        self._computed = {HOLDS, DOES, *(rule.head.signature for rule in residue.rules)}
        self._key = cache.key(residue.text)
        self._kernels: dict[Job, Kernel] = {}
        self._refused: set[Job] = set()
        self._queries: dict[Signature, Query] = {}
        self._compilers: dict[bool, Compiler] = {}
        self._compiling = threading.Lock()

    def computes(self, predicate: Signature) -> bool:
        """Whether the predicate's atoms depend on the state, the move or a tunable parameter."""
        return predicate in self._computed

    def can_play(self) -> bool:
        """Whether the rules of play are within the compiler's reach. If not, a warning says why."""
        key = cache.key("obstacle", self._key)
        if obstacle := cache.remembered(key, lambda: self.compiler(Referee()).obstacle()):
            report_fallback(self.residue, obstacle)
        return obstacle is None

    def can_do(self, job: Job) -> bool:
        """Compile the job, or else log a warning that says why it cannot be."""
        if job in self._refused:
            return False
        try:
            self.kernel(job)
        except CannotCompileError as error:
            self._refused.add(job)
            report_fallback(self.residue, error)
        return job not in self._refused

    def query_for(self, predicate: Signature) -> Query:
        """The job that answers it: one of its own, or the survey of all that play depends on."""
        if predicate not in self._queries:
            alone = Query((predicate,))
            surveyed = predicate in self._survey.predicates and (
                len(self._queries) >= _QUERIES_BEFORE_SURVEY
                or cache.has(self._job_key(self._survey))
            )
            self._queries[predicate] = (
                self._survey if surveyed and self.can_do(self._survey) else alone
            )
        return self._queries[predicate]

    @cached_property
    def _survey(self) -> Query:
        needed = self.residue.dependencies.needed_for(PLAY) & self._computed - {NEXT}
        return Query(tuple(sorted(each for each in needed if not each[0].startswith("_"))))

    def kernel(self, job: Job) -> Kernel:
        """Raises CannotCompileError if a rule that the job needs is beyond the compiler."""
        if (kernel := self._kernels.get(job)) is None:
            with self._compiling:
                kernel = self._kernels[job] = self._kernels.get(job) or self._make(job)
        return kernel

    def compiler(self, job: Job) -> Compiler:
        if job.trusting not in self._compilers:
            compiler = Compiler(self.residue, self.codebook, trusting=job.trusting)
            self._compilers[job.trusting] = compiler
        return self._compilers[job.trusting]

    def _job_key(self, job: Job) -> str:
        return cache.key("kernel", self._key, repr(job))

    def _make(self, job: Job) -> Kernel:
        key = self._job_key(job)
        blueprint, code = cache.remembered(key, lambda: self.compiler(job).compile(job))
        return Kernel(blueprint, code, key, self.codebook)
