"""`ruleshift imitate`: learn to play as someone did in some logs."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

from typer import Option

import ruleshift
from ruleshift.asp.problems import InputError, Problem
from ruleshift.asp.progress import Progress
from ruleshift.cli import options
from ruleshift.cli.output import progress_bar, save, show
from ruleshift.documents.saving import NETWORK, Format

if TYPE_CHECKING:
    from ruleshift.asp.logs.events import Log

Save = Annotated[
    Path | None, options.save_option("FILE", "Write what was learned: an overlay, or a network.")
]
Learner = Annotated[
    Literal["rules", "backprop", "lamarck"],
    Option(help="Readable rules, or a network by backpropagation or by Lamarckian evolution."),
]


def command(
    game: options.GameName,
    logs: options.Logs,
    players: options.Exemplars = None,
    target: Save = None,
    learner: Learner = "rules",
    generations: options.Generations = None,
    overlays: options.Overlays = None,
    engine: options.EngineName = None,
    seed: options.Seed = 0,
    as_json: options.AsJson = False,
) -> None:
    """Learn a player's policy from logs, and test it on games held back."""
    from ruleshift.planners.imitation.overlay import HEADING
    from ruleshift.planners.imitation.rule_model import learn_rules

    if learner == "rules" and generations:
        raise InputError(Problem("--generations is for networks", remedy="Add --learner backprop."))
    learn = learn_rules if learner == "rules" else ruleshift.network_learner(learner, generations)
    form = Format("policy", HEADING) if learner == "rules" else NETWORK
    form.check(target, *overlays or ())
    with progress_bar() as progress:
        loaded = ruleshift.load_game(game, overlays or (), engine)
        form.check(target, *loaded.rules.files)
        played = _one_by_one(logs, progress)
        imitation = ruleshift.imitate(
            loaded, played, players or None, learner=learn, seed=seed, progress=progress
        )
    show(imitation, as_json=as_json)
    save(target, form, lambda: imitation.model.text)


def _one_by_one(paths: Sequence[Path], progress: Progress) -> Iterator[Log]:
    """So that only their decisions stay in memory."""
    from ruleshift.adapters.logs import log_files, read_log

    files = log_files(paths)
    for done, path in enumerate(files):
        progress("Replaying the logs", done, len(files))
        yield read_log(path)
