"""What all scenario files share: settings at the top, and any named cases that add to them."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Generic, Self, TypeVar

from ruleshift.asp.problems import InputError, Location, Problem, refuse
from ruleshift.documents.fields import Section, merged, validated
from ruleshift.documents.yaml_reader import Data, Pairs

_Settings = TypeVar("_Settings", bound=Section)


@dataclass(frozen=True)
class LayeredCase(Generic[_Settings]):
    """One test. Its `settings` are those of the file and then its own."""

    name: str
    location: Location
    settings: tuple[_Settings, ...]

    @classmethod
    def all_of(cls, data: Data, keys: type[_Settings]) -> list[Self]:
        """`keys` has `expect` and `cases`. A file that names no cases is one.

        Raises InputError if any is incomplete.
        """
        top, location = validated(keys, data), data.location
        if (named := dict(top)["cases"]) is None:
            cases = [cls(Path(location.file).stem, location, (top,))]
        elif expect := dict(top)["expect"]:
            cause, remedy = "`expect` stands beside `cases`", "Move it into a case."
            raise InputError(Problem(cause, expect.location, remedy))
        else:
            cases = [cls(name.value, name.location, (top, own)) for name, own in named.items()]
        refuse(problem for case in cases for problem in case._omissions())
        return cases

    @cached_property
    def setting(self) -> _Settings:
        return merged(self.settings)

    def _expects_something(self) -> bool:
        return "expect" in self.settings[-1].model_fields_set

    def _omissions(self) -> Iterator[Problem]:
        if not self._expects_something():
            yield Problem(f"`{self.name}` expects nothing", self.location, "Add an `expect:`.")


def stated_keys(data: Data) -> set[str]:
    """Those at the top of a file or of any of its cases, which tell what kind of scenario it is."""
    if not isinstance(data, Pairs):
        return set()
    cases = next((value for key, value in data.items() if key == "cases"), None)
    parts = [data, *(cases.values() if isinstance(cases, Pairs) else [])]
    return {key for part in parts if isinstance(part, Pairs) for key in part}
