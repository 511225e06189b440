"""Finds the games and novelties that ship in `kb/`."""

from __future__ import annotations

import os
from collections.abc import Mapping
from importlib.resources import files
from pathlib import Path

from ruleshift.asp.files import read_text
from ruleshift.asp.language.reading import layer_name, rule_files
from ruleshift.asp.language.screening import screen
from ruleshift.asp.problems import InputError, Location, Problem, did_you_mean

KB = Path(str(files("ruleshift.kb")))
FRAME = KB / "frame.lp"
UNSCORED = KB / "unscored.lp"
# In a comment, as `diagnose --save` writes it when it has learned nothing.
MEANT_EMPTY = ": no rule."


def games() -> dict[str, Path]:
    return {folder.name: folder for folder in sorted((KB / "games").iterdir()) if folder.is_dir()}


def novelties(game: str) -> dict[str, Path]:
    """The overlays shipped for a game. A variant, `game-variant`, shares those of its game."""
    family = game.partition("-")[0]
    return {path.stem: path for path in sorted((KB / "novelties" / family).rglob("*.lp"))}


def policies(game: str) -> dict[str, Path]:
    """The overlays that script a way to play a game, for learners to imitate."""
    return {path.stem: path for path in sorted((KB / "policies" / game).glob("*.lp"))}


def overlays(game: str) -> dict[str, Path]:
    return novelties(game) | policies(game)


def is_shipped(name: str) -> bool:
    return name in games() or any(name in overlays(game) for game in games())


def find_game(game: str | Path) -> Path:
    return _find(game, games(), "game")


def game_name(game: str | Path) -> str:
    return layer_name(find_game(game))


def find_overlay(overlay: str | Path, game: str) -> Path:
    # A copy of a shipped game may have any name, and its novelties still apply.
    shipped = {name: path for each in [*games(), game] for name, path in overlays(each).items()}
    if is_gdl(path := _find(overlay, {UNSCORED.stem: UNSCORED} | shipped, "novelty")):
        remedy = "Write it as an .lp file. `ruleshift convert` shows the game's rules in that form."
        raise InputError(Problem("an overlay cannot be in GDL", Location(str(path)), remedy))
    return path


def is_gdl(path: Path) -> bool:
    return path.suffix.lower() == ".kif"


def shown_path(file: str) -> str:
    """A shipped file as `kb/...`, wherever it is installed, and any other as it was given."""
    path = Path(file)
    return ("kb" / path.relative_to(KB)).as_posix() if path.is_relative_to(KB) else file


def _find(wanted: str | Path, shipped: Mapping[str, Path], kind: str) -> Path:
    """A bare name means the shipped one, so `./name` is the way to a folder of the same name."""
    if isinstance(wanted, str) and wanted in shipped:
        return shipped[wanted]
    if os.path.lexists(wanted):
        _refuse_if_empty(Path(wanted))
        return Path(wanted)
    beside = filter(os.path.isfile, (f"{wanted}.lp", f"{wanted}.kif"))
    remedy = (
        did_you_mean(wanted, [*beside] or shipped) or "`ruleshift list` names the built-in ones."
    )
    raise InputError(Problem(f"`{wanted}` is neither a file nor a built-in {kind}", remedy=remedy))


def _refuse_if_empty(path: Path) -> None:
    """An empty overlay would change nothing in silence. One that is meant to must say so."""
    written = [file for file in rule_files(path) if file.is_file() and not is_gdl(file)]
    if written and all(map(_is_blank, written)):
        remedy = "Check that it was saved, and that its rules are not commented out."
        raise InputError(
            Problem("there are no rules in this file", Location(str(written[0]), 1), remedy)
        )


def _is_blank(file: Path) -> bool:
    screened = screen(read_text(file), str(file))
    meant = any(MEANT_EMPTY in comment for _, comment in screened.comments)
    return not (screened.code.strip() or screened.includes or meant)
