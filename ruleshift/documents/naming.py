"""What a name means where a file gives it: something that is shipped, or else a path from there."""

from __future__ import annotations

import os
from collections.abc import Callable, Collection, Mapping
from pathlib import Path
from typing import Literal, TypeAlias

from ruleshift.asp import catalogue
from ruleshift.asp.problems import InputError, Problem, did_you_mean

Kind: TypeAlias = Literal["game", "novelty", "model", "log", "trace", "patterns"]

MODELS = catalogue.KB / "models"


def shipped_models() -> dict[str, Path]:
    return {path.stem: path for path in sorted(MODELS.glob("*.yaml"))}


def _shipped_overlays() -> set[str]:
    return {catalogue.UNSCORED.stem}.union(*map(catalogue.overlays, catalogue.games()))


_SHIPPED: Mapping[Kind, Callable[[], Collection[str]]] = {
    "game": catalogue.games,
    "novelty": _shipped_overlays,
    "model": shipped_models,
}


def located(name: str, kind: Kind, folder: Path = Path()) -> str:
    """The name as a loader takes it. Raises InputError unless it is shipped or in the folder.

    >>> located("pig", "game", catalogue.KB), Path(located("frame.lp", "game", catalogue.KB)).name
    ('pig', 'frame.lp')
    """
    shipped = _SHIPPED.get(kind, tuple)()
    if name in shipped:
        return name
    path = folder / name.replace("\\", "/")
    if name and os.path.lexists(path):
        return unmistakable(path)
    try:
        beside = [Path(name).with_name(each.name) for each in path.parent.glob("*")]
    except (OSError, ValueError):
        beside = []
    cause, advice = f"cannot find the {kind} `{name:.200}`", "Check the path."
    if shipped:
        cause = f"`{name:.200}` is neither a file nor a built-in {kind}"
        advice = "`ruleshift list` names the built-in ones."
    start = f"Paths start from {folder}. " * (folder != Path())
    remedy = did_you_mean(name.lower(), [*shipped, *beside]) or start + advice
    raise InputError(Problem(cause, remedy=remedy))


def unmistakable(path: str | os.PathLike[str]) -> str:
    """A path as text, with `./` if it would pass for something that is shipped."""
    text = os.fspath(path)
    return f"./{text}" if any(text in names() for names in _SHIPPED.values()) else text
