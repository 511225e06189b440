"""The YAML format of a tree and of what its players know, which `docs/solve.md` describes."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Annotated, TypeAlias

from pydantic import Field, PlainValidator

from ruleshift.asp.problems import InputError, Location
from ruleshift.documents.fields import (
    Count,
    Filled,
    Level,
    Lines,
    Many,
    OneOrMore,
    Section,
    Words,
    Written,
    scalar,
    validated,
)
from ruleshift.documents.yaml_reader import Data, Items, Pairs, Scalar, placed, read_yaml
from ruleshift.planners.trees.payoffs import Number, read_number
from ruleshift.planners.trees.searches import Ties
from ruleshift.planners.trees.unrolling import Measure

_SCENARIO_KEYS = ("expect", "cases")


def read_odds(text: str) -> Number:
    odds = read_number(text.removesuffix("%").strip())
    return odds * read_number("1/100") if text.endswith("%") else odds


# What only the players' names can make sense of, and is read once they are known.
Unread: TypeAlias = Annotated[object, PlainValidator(lambda data: data)]
Odds: TypeAlias = Written[Annotated[Number, scalar(read_odds, "Write 0.25, 1/4 or 25%.")]]


class Model(Section):
    """The atoms that are true in each world, and for each player the groups that they confuse."""

    worlds: Annotated[dict[Words, Lines], Filled]
    actual: Words
    confuses: dict[Words, list[list[Words]]] = Field({})


class Setting(Section):
    """One layer of settings. Later layers add to `with`, `knows` and `announce`."""

    tree: Written[Unread] | None = None
    players: Written[Many[Words]] | None = None
    minimises: Words | None = None
    overlays: Lines = Field([], alias="with")
    depth: Count | None = None
    value: Measure | None = None
    level: Level | None = None
    knows: Lines = Field([])
    model: Written[Model] | None = None
    announce: Annotated[list[Written[Unread]], OneOrMore] = Field([])
    suspects: Written[Annotated[dict[Words, Odds], Filled]] | None = None
    player: Words | None = None
    against: Words | None = None
    ties: Ties | None = None
    their_ties: Ties | None = None


def read_setting(path: Path) -> Setting:
    """The top of a YAML file, which may be a scenario's."""
    data = read_tree_yaml(path)
    if isinstance(data, Pairs):
        kept = {key: value for key, value in data.items() if key not in _SCENARIO_KEYS}
        data = placed(Pairs(kept or data), data.location)
    return validated(Setting, data)


def read_tree_yaml(path: Path) -> Data:
    try:
        return read_yaml(path)
    except InputError as error:
        (problem,) = error.problems
        if "the limit" in problem.cause:
            problem = replace(problem, remedy="Write so large or deep a tree in Gambit's .efg.")
        raise InputError(problem) from None


def options_setting(options: Mapping[str, tuple[str, object]]) -> Setting:
    """Settings from each key's option and its value: text, a list or a mapping of such, or None."""

    def data(value: object, place: Location) -> Data:
        if isinstance(value, Mapping):
            pairs = {placed(Scalar(key), place): data(each, place) for key, each in value.items()}
            return placed(Pairs(pairs), place)
        if isinstance(value, Sequence) and not isinstance(value, str):
            return placed(Items(data(each, place) for each in value), place)
        return placed(Scalar(value), place)

    given = {
        placed(Scalar(key), Location(option)): data(value, Location(option))
        for key, (option, value) in options.items()
        if value not in (None, [], {})
    }
    if not given:
        return Setting.model_construct()
    return validated(Setting, placed(Pairs(given), Location("the options")))
