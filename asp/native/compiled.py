"""A game's kernels, each made when it is first needed or else read from the cache."""

from __future__ import annotations

import threading

from ruleshift.asp import cache
from ruleshift.asp.language.vocabulary import DOES, HOLDS
from ruleshift.asp.native.analysis.clauses import CannotCompileError
from ruleshift.asp.native.analysis.residue import Residue
from ruleshift.asp.native.codebook import Codebook
from ruleshift.asp.native.compiler import Compiler
from ruleshift.asp.native.jobs import Job
from ruleshift.asp.native.kernel import Kernel
from ruleshift.asp.native.reference import report_fallback
from ruleshift.asp.terms import Signature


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
        self._compilers: dict[bool, Compiler] = {}
        self._compiling = threading.Lock()

    def computes(self, predicate: Signature) -> bool:
        """Whether the predicate's atoms depend on the state, the move or a tunable parameter."""
        return predicate in self._computed

    def can_do(self, job: Job) -> bool:
        """Compile the job, or else log a warning that says why it cannot be."""
        try:
            self.kernel(job)
        except CannotCompileError as error:
            report_fallback(self.residue, error)
            return False
        return True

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

    def _make(self, job: Job) -> Kernel:
        key = cache.key("kernel", self._key, repr(job))
        blueprint, text = cache.remembered(key, lambda: self.compiler(job).compile(job))
        return Kernel(blueprint, text, key, self.codebook)
