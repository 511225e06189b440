"""`ruleshift imitate`: learn to play as someone did in some logs."""

from __future__ import annotations

import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

from typer import Argument, Option

from ruleshift.asp.problems import InputError, Problem
from ruleshift.asp.progress import Progress
from ruleshift.cli.options import AsJson, EngineName, GameName, Overlays, Seed
from ruleshift.cli.output import progress_bar, show
from ruleshift.cli.saving import check_network_path, refuse_to_lose
from ruleshift.cli.train import Generations, Players

if TYPE_CHECKING:
    from ruleshift.asp.logs.events import Log

Logs = Annotated[
    list[Path], Argument(metavar="LOG...", help="Files or folders of the exemplar's games.")
]
Save = Annotated[Path | None, Option(metavar="FILE", help="Write what was learned.")]
Learner = Annotated[
    Literal["rules", "backprop", "lamarck"],
    Option(help="Readable rules, or a network by backpropagation or by Lamarckian evolution."),
]


def command(
    game: GameName,
    logs: Logs,
    players: Players = None,
    save: Save = None,
    learner: Learner = "rules",
    generations: Generations = None,
    overlays: Overlays = None,
    engine: EngineName = None,
    seed: Seed = 0,
    as_json: AsJson = False,
) -> None:
    """Learn a player's policy from logs, and test it on games held back."""
    from ruleshift.asp.engines import load_game
    from ruleshift.asp.files import write_text
    from ruleshift.planners.imitation.imitating import imitate
    from ruleshift.planners.imitation.overlay import HEADING
    from ruleshift.planners.imitation.rule_model import learn_rules
    from ruleshift.planners.neural.imitating import network_learner

    if learner == "rules" and generations:
        raise InputError(Problem("--generations is for networks", remedy="Add --learner backprop."))
    learn = learn_rules if learner == "rules" else network_learner(learner, generations)
    if save and learner != "rules":
        check_network_path(save)
    elif save:
        refuse_to_lose(save, overlays, "imitate", [HEADING])
    with progress_bar() as progress:
        loaded = load_game(game, overlays or (), engine)
        played = _one_by_one(logs, progress)
        imitation = imitate(
            loaded, played, players or None, learner=learn, seed=seed, progress=progress
        )
    if save:
        write_text(save, imitation.model.text)
    show(imitation, as_json=as_json)
    if save:
        print(f"Saved it as {save}.", file=sys.stderr)


def _one_by_one(paths: Sequence[Path], progress: Progress) -> Iterator[Log]:
    """So that only their decisions stay in memory."""
    from ruleshift.adapters.logs import log_files, read_log

    files = list(log_files(paths))
    for done, path in enumerate(files):
        progress("Replaying the logs", done, len(files))
        yield read_log(path)
