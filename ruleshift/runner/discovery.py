"""Tells scenarios from the other YAML files of a repository.

It reads keys from the raw text, so a scenario that does not even parse is still found and
reported. pytest imports this module at every start, so it loads the schema only for a likely file.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from pathlib import Path

from ruleshift.asp.files import unreadable
from ruleshift.asp.problems import InputError, Location, Problem, refuse

SUFFIXES = (".yaml", ".yml")
TREE_KEYS = ("tree", "level", "knows", "model")
TREE_EXPECTATIONS = (
    *("searches", "security", "decided", "undecided", "missing", "announcing", "values"),
    *("follows", "does_not_follow", "levels"),
)

_SAMPLE_BYTES = 100_000
_KEY = re.compile(r"""(?:^|[{,\[]|- )[ \t]*["']?(\w+)["']?[ \t]*:""", re.MULTILINE)
_TOP_KEY = re.compile(r"""^["']?(\w+)""", re.MULTILINE)
_COMMENT = re.compile(r"#.*")


def find_scenarios(paths: Iterable[Path]) -> tuple[list[Path], list[Path]]:
    """The scenario files among and under the paths, and the YAML files that were passed over.

    A file that is named outright is always a scenario. Raises InputError if a path has none.
    """
    found: dict[Path, Path] = {}
    skipped: list[Path] = []
    problems = []
    for path in paths:
        files = sorted(_yaml_under(path)) if path.is_dir() else []
        scenarios = list(filter(is_scenario, files)) if path.is_dir() else [path]
        if not scenarios:
            remedy = "A scenario is a .yaml file with `game:` or `tree:`, and `expect:`."
            problems.append(Problem("the folder has no scenarios", Location(str(path)), remedy))
        found |= {file.resolve(): file for file in scenarios}
        skipped += [file for file in files if file not in scenarios]
    refuse(problems)
    if not found:
        raise InputError(Problem("no scenario is named", remedy="Name a file or a folder."))
    return list(found.values()), [file for file in skipped if file.resolve() not in found]


def is_scenario(path: Path) -> bool:
    """Whether a YAML file was meant as a scenario, even if one of its keys is wrong or missing."""
    text = _sample(path)
    keys = {key.lower() for key in _KEY.findall(text)}
    of_a_tree = not keys.isdisjoint(TREE_KEYS) and not keys.isdisjoint(TREE_EXPECTATIONS)
    if of_a_tree and any(_resembles(key, ["expect"]) for key in keys):
        return True
    if {"adapt", "expect"} <= keys:
        return True
    if keys.isdisjoint({"game", "expect"}):
        return False
    if {"game", "expect"} <= keys:
        return True
    from ruleshift.asp import catalogue
    from ruleshift.runner.expectations import Expectations
    from ruleshift.runner.schema import ScenarioFile

    top = {key.lower() for key in _TOP_KEY.findall(text)}
    foreign = {key for key in top if not _resembles(key, ScenarioFile.known_keys())}
    if "game" in keys:
        return not foreign and any(_resembles(key, ["expect", "moves", "cases"]) for key in top)
    # One foreign key may be what is left of `game`, but other tools' tests start with `name`.
    if "name" in top and {*catalogue.games(), "lp"}.isdisjoint(re.findall(r"[\w-]+", text)):
        return False
    return len(foreign) <= 1 and top != foreign and not keys.isdisjoint(Expectations.known_keys())


def _yaml_under(folder: Path) -> Iterator[Path]:
    for path in folder.rglob("*"):
        hidden = any(part.startswith(".") for part in path.relative_to(folder).parts)
        if path.suffix.lower() in SUFFIXES and path.is_file() and not hidden:
            yield path


def _sample(path: Path) -> str:
    """The ASCII of the start of a file, so that its keys show whatever its encoding."""
    try:
        with path.open("rb") as file:
            start = file.read(_SAMPLE_BYTES)
    except OSError as error:
        raise InputError(unreadable(path, error)) from None
    text = start.decode("ascii", errors="ignore").replace("\0", "").replace("\r", "\n")
    return _COMMENT.sub("", text)


def _resembles(key: str, known: list[str]) -> bool:
    return bool(get_close_matches(key, known, n=1, cutoff=0.8))
