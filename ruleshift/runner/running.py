"""Runs scenarios, and reports what passed."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from ruleshift.asp.language.syntax import ANONYMOUS
from ruleshift.asp.problems import InputError, Problem, refuse
from ruleshift.asp.progress import Progress, silent
from ruleshift.asp.terms import Term
from ruleshift.documents.fields import Ground, Values, Written, blaming, gathering
from ruleshift.runner.discovery import find_scenarios
from ruleshift.runner.expectations import Expectations
from ruleshift.runner.expectations.actions import movers, not_legal
from ruleshift.runner.scene import Failure, Scene, atom, listing
from ruleshift.runner.schema import AnyCase, Case, read_cases
from ruleshift.runner.staging import Stage


@dataclass(frozen=True)
class Result:
    case: AnyCase
    failures: tuple[Failure, ...]

    def __str__(self) -> str:
        verdict = "FAILED" if self.failures else "passed"
        headline = f"{verdict} {self.case.location.file}: {self.case.name}"
        return "\n".join([headline, *map(str, self.failures)])

    def as_json(self) -> dict[str, object]:
        return {
            "name": self.case.name,
            "file": self.case.location.file,
            "line": self.case.location.line,
            "passed": not self.failures,
            "failures": [failure.as_json() for failure in self.failures],
        }


@dataclass(frozen=True)
class Report:
    """`skipped` has the YAML files in the folders that are not scenarios."""

    results: Sequence[Result]
    skipped: Sequence[Path] = ()

    @property
    def failed(self) -> int:
        return sum(bool(result.failures) for result in self.results)

    @property
    def passed(self) -> int:
        return len(self.results) - self.failed

    def __str__(self) -> str:
        parts = [str(result) for result in self.results if result.failures]
        if self.skipped:
            parts.append(f"Skipped, as not scenarios: {listing(self.skipped)}")
        return "\n\n".join([*parts, f"{self.passed} passed, {self.failed} failed"])

    def as_json(self) -> dict[str, object]:
        return {
            "passed": self.passed,
            "failed": self.failed,
            "cases": [result.as_json() for result in self.results],
            "skipped": list(map(str, self.skipped)),
        }


def run_scenarios(paths: Iterable[str | Path], progress: Progress = silent) -> Report:
    """Run every case in some files and folders.

    Raises InputError if any is bad input, with the problems of them all.
    """
    files, skipped = find_scenarios(map(Path, paths))
    problems: list[Problem] = []
    cases: list[AnyCase] = []
    for file in files:
        with gathering(problems):
            cases += read_cases(file)
    refuse(problems)
    stage, results = Stage(), []
    for done, case in enumerate(cases):
        progress(f"Running {case.location.file}", done, len(cases))
        with gathering(problems):
            results.append(run_case(case, stage))
    refuse(problems)
    return Report(results, skipped)


def run_case(case: AnyCase, stage: Stage) -> Result:
    """Check every expectation, up to the first move that cannot be made."""
    with blaming(case.location):
        if not isinstance(case, Case):
            return Result(case, tuple(case.failures()))
        return Result(case, tuple(_failures(case, stage.opening(case))))


def _failures(case: Case, scene: Scene) -> Iterator[Failure]:
    if case.setting.start:
        # A diagnosis never asks for the position, and a misspelt `start` must still be found.
        _ = scene.moment
    for step in case.steps:
        if isinstance(step, Expectations):
            yield from step.failures(scene)
            continue
        move = _move(scene, step)
        try:
            scene = scene.after({mover: action.value for mover, action in move.items()})
        except InputError as error:
            yield _stopped(scene, move, error)
            return


def _move(scene: Scene, step: Ground | Values) -> dict[Term, Ground]:
    if not isinstance(step, Written):
        for who in step:
            if who.value not in scene.position.game.movers:
                scene.check_names(atom("does", who.value, ANONYMOUS), who.location)
        return {who.value: action for who, action in step.items()}
    mover, *others = movers(scene) or scene.position.game.players[:1]
    if others:
        cause = f"{listing([mover, *others])} move at once here, so whose is `{step.value}`?"
        remedy = f"Name each player, as in `{{{mover}: {step.value}, {others[0]}: ...}}`."
        raise InputError(Problem(cause, step.location, remedy))
    return {mover: step}


def _stopped(scene: Scene, move: dict[Term, Ground], error: InputError) -> Failure:
    """A fault in the rules is raised again, unless only an illegal move brought it out."""
    for mover, action in move.items():
        if not scene.position.allows(mover, action.value):
            return not_legal(scene, mover, action)
    if any(problem.location for problem in error.problems):
        raise error
    location = next(iter(move.values())).location
    return Failure(location, "the move", "legal", error.problems[0].cause)
