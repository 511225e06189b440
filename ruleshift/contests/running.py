"""Shares a comparison's trainings among workers, and keeps each result as it comes."""

from __future__ import annotations

import uuid
from collections.abc import Iterable, Iterator
from contextlib import chdir
from functools import lru_cache
from itertools import product
from pathlib import Path
from typing import Literal, NamedTuple
from urllib.parse import quote

import joblib

from ruleshift.asp import catalogue
from ruleshift.asp.engines import Engine
from ruleshift.asp.files import write_text
from ruleshift.asp.language.vocabulary import PREFER
from ruleshift.asp.problems import Problem, refuse
from ruleshift.asp.progress import Progress, silent
from ruleshift.asp.rules import load_rules
from ruleshift.contests.heats import Heat, name_of
from ruleshift.contests.records import SECONDS, SEEDS, Contest, Entry, Heading
from ruleshift.contests.standings import Comparison
from ruleshift.planners.neural.settings import LEARNERS, Learner
from ruleshift.planners.stored import read
from ruleshift.tournaments import folders
from ruleshift.tournaments.fingerprints import digest
from ruleshift.tournaments.workers import pool

_PARTS = ("results", "networks", "checkpoints")


class _Job(NamedTuple):
    seed: int
    policy: str | None
    learner: Learner | Literal["script", "random"]

    def file(self, folder: Path, part: str) -> Path:
        name = f"{name_of(self.policy)}-{self.learner}-{self.seed}.json"
        return folder / part / quote(name, safe="")


def compare(
    game: str | Path,
    policies: Iterable[str | Path] = (),
    *,
    overlays: Iterable[str | Path] = (),
    seeds: int = SEEDS,
    seconds: float = SECONDS,
    seed: int = 0,
    out: str | Path | None = None,
    workers: int = 1,
    engine: Engine | None = None,
    progress: Progress = silent,
) -> Comparison:
    """Gives each learner so many CPU seconds for each policy and seed, and tests what it learned.

    By default the policies are those shipped for the game, or else its own prefer/3 rules. `out`
    keeps the networks. With it or without, a run that was stopped goes on when started again.
    """
    named = dict.fromkeys(map(str, policies)) or catalogue.policies(catalogue.game_name(game))
    contest = Contest(
        game=str(game),
        overlays=tuple(map(str, overlays)),
        policies=tuple(named) or (None,),
        seed=seed,
        seeds=seeds,
        seconds=seconds,
        engine=engine,
    )
    heading, players = _heading(contest), (*LEARNERS, "script", "random")
    jobs = list(map(_Job._make, product(range(seed, seed + seeds), contest.policies, players)))
    with folders.opened(out, "comparison", heading, _PARTS) as (folder, _):
        waiting = [job for job in jobs if not job.file(folder, "results").exists()]
        order = (contest, Path.cwd(), folder.absolute(), uuid.uuid4().hex)
        progress("Training", len(jobs) - len(waiting), len(jobs))
        try:
            with pool(min(workers, len(waiting)) or 1, None) as parallel:
                finished = parallel(joblib.delayed(_run)(job, *order) for job in waiting)
                for done, _ in enumerate(finished, len(jobs) - len(waiting) + 1):
                    progress("Training", done, len(jobs))
        finally:
            # On Ctrl-C the workers are killed, perhaps as they write.
            for draft in (x for part in _PARTS for x in (folder / part).glob(".*.partial")):
                draft.unlink(missing_ok=True)
        entries = [read(job.file(folder, "results"), Entry, "result") for job in jobs]
    return Comparison(catalogue.game_name(game), contest, entries)


def _heading(contest: Contest) -> Heading:
    base = load_rules(contest.game, contest.overlays)
    every = {each: base.with_overlays(each) if each else base for each in contest.policies}
    refuse(_problems(contest, [each for each, rules in every.items() if not rules.derives(PREFER)]))
    fingerprint = digest(layer.text for rules in every.values() for layer in rules.layers)
    return Heading(plan=contest, fingerprint=fingerprint)


def _problems(contest: Contest, aimless: list[str | None]) -> Iterator[Problem]:
    for policy in aimless:
        cause = f"`{policy or contest.game}` has no prefer/3 rules, so there is nothing to imitate"
        yield Problem(cause, remedy="Name an overlay that has some with --policy.")
    if len({name_of(each).casefold() for each in contest.policies}) < len(contest.policies):
        yield Problem("two policies have the same name", remedy="Rename one of the files.")


def _run(job: _Job, contest: Contest, start: Path, folder: Path, run: str) -> None:
    with chdir(start):
        heat = _heat(contest, job.policy, job.seed, run)
    checkpoint = job.file(folder, "checkpoints")
    if job.learner == "script" or job.learner == "random":
        entry = heat.reference(job.learner)
    else:
        entry, network = heat.trained(job.learner, contest.seconds, checkpoint)
        network.save(job.file(folder, "networks"))
    write_text(job.file(folder, "results"), entry.model_dump_json() + "\n")
    checkpoint.unlink(missing_ok=True)


@lru_cache(1)
def _heat(contest: Contest, policy: str | None, seed: int, run: str) -> Heat:
    """A worker outlives a `run`, and the files may have changed before the next."""
    return Heat.of(contest, policy, seed)
