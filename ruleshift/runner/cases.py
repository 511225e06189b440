"""What all scenario files share: settings at the top, and any named cases that add to them."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Generic, Protocol, Self, TypeVar

from ruleshift.asp.problems import InputError, Location, Problem, refuse
from ruleshift.runner.fields import Words, Written
from ruleshift.runner.yaml_reader import Data, Pairs


class _Expecting(Protocol):
    @property
    def expect(self) -> Written[object] | None: ...


_Settings = TypeVar("_Settings", bound=_Expecting)


@dataclass(frozen=True)
class LayeredCase(Generic[_Settings]):
    """One test. Its `settings` are those of the file and then its own."""

    name: str
    location: Location
    settings: tuple[_Settings, ...]

    @classmethod
    def all_of(
        cls, location: Location, top: _Settings, named: Mapping[Words, _Settings] | None
    ) -> list[Self]:
        """A file that names no cases is one. Raises InputError if any is incomplete."""
        if named is None:
            cases = [cls(Path(location.file).stem, location, (top,))]
        elif top.expect:
            cause, remedy = "`expect` stands beside `cases`", "Move it into a case."
            raise InputError(Problem(cause, top.expect.location, remedy))
        else:
            cases = [cls(name.value, name.location, (top, own)) for name, own in named.items()]
        refuse(problem for case in cases for problem in case._omissions())
        return cases

    def _expects_something(self) -> bool:
        return self.settings[-1].expect is not None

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
