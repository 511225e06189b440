"""Digests of what a tournament's results rest on, so that old games never mix with new."""

from __future__ import annotations

import hashlib
from collections.abc import Iterable
from functools import cache
from importlib.resources import files
from pathlib import Path

from ruleshift.asp.catalogue import KB
from ruleshift.asp.language.reading import Layer

_DECIDING = ("adapters", "agents", "asp", "kb", "planners", "reasoner", "tournaments")


def digest(texts: Iterable[str]) -> str:
    return hashlib.sha256(repr(list(texts)).encode(errors="replace")).hexdigest()


def own_text(layer: Layer) -> str:
    """What a layer means, unless it is wholly shipped, and so belongs to the release."""
    homes = {rule.source.location.file for rule in layer.rules}
    return "" if all(Path(home).is_relative_to(KB) for home in homes) else layer.text


@cache
def release() -> str:
    """Of the shipped code and rules, since a checkout changes without a new version number."""
    folders = (Path(str(files(f"ruleshift.{name}"))) for name in _DECIDING)
    paths = (path for folder in folders for path in sorted(folder.rglob("*.[pl][ypl]")))
    return digest(path.read_text(encoding="utf-8") for path in paths)
