"""Lets a public function take a name or a path for what could be loaded from one.

The annotations say what a function needs, so they also say how to load it. Where one wants
several, a single one will do.
"""

from __future__ import annotations

import inspect
import os
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import cache, wraps
from pathlib import Path
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

import ruleshift
from ruleshift.asp.problems import InputError, Problem

# By the name of a class, since importing them all would take a second.
_LOADERS: Mapping[str, Callable[[Any], object]] = {
    "Game": lambda name: ruleshift.load_game(name),
    "Position": lambda game: ruleshift.Position.start(game),
    "Log": lambda path: ruleshift.read_log(path),
    "Network": lambda path: ruleshift.read_network(path),
    "ModelFile": lambda name: ruleshift.read_model(name),
    "Results": lambda folder: ruleshift.read_results(folder),
    "Path": Path,
}


@cache
def accepting_names(function: Callable[..., object]) -> Callable[..., object]:
    """Any other stand-in for one of ruleshift's own classes raises TypeError."""
    signature, hints = inspect.signature(function), get_type_hints(function)

    @wraps(function)
    def public(*args: object, **keywords: object) -> object:
        call = signature.bind(*args, **keywords)
        for name, value in call.arguments.items():
            if signature.parameters[name].kind is not inspect.Parameter.VAR_POSITIONAL:
                call.arguments[name] = _fitted(value, hints[name], name)
        return function(*call.args, **call.kwargs)

    public.__module__ = ruleshift.__name__  # Where pickle will find it.
    return public


def _fitted(value: Any, hint: Any, name: str) -> Any:
    options = get_args(hint) if get_origin(hint) in (Union, UnionType) else [hint]
    classes = tuple(each for each in options if isinstance(each, type))
    if isinstance(value, classes):
        return value
    wanted = next(each for each in options if each is not NoneType)
    if get_origin(wanted) in (Iterable, Collection, Sequence):
        return _several(value, get_args(wanted)[0], name)
    if get_origin(wanted) is Literal and value not in (words := get_args(wanted)):
        raise InputError(Problem(f"unknown {name} `{value}`", remedy=f"Name {' or '.join(words)}."))
    kind = getattr(wanted, "__name__", "")
    if kind in _LOADERS and (
        _is_name(value) or (kind == "Position" and isinstance(value, ruleshift.Game))
    ):
        return _LOADERS[kind](value)
    if wanted in classes and wanted.__module__.startswith(ruleshift.__name__):
        raise TypeError(
            f"`{name}` must be a {kind}, and not the {type(value).__name__} {value!r:.80}"
        )
    return value


def _several(given: Any, hint: Any, name: str) -> Iterable[Any]:
    """A folder stands for its logs. An iterator stays one, as it may be there to save memory."""
    if _is_name(given) or isinstance(given, Mapping) or not isinstance(given, Iterable):
        given = [given]
    are_logs = getattr(hint, "__name__", "") == "Log"
    items = (
        _fitted(item, hint, name)
        for each in given
        for item in (ruleshift.read_logs(each) if are_logs and _is_name(each) else [each])
    )
    return list(items) if isinstance(given, Collection) else items


def _is_name(value: object) -> bool:
    return isinstance(value, str | os.PathLike)
