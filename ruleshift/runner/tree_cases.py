"""Scenarios about a tree or about knowledge, in the format that `docs/solve.md` describes."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Annotated

from ruleshift.documents.fields import Filled, Words, Written
from ruleshift.runner.cases import LayeredCase
from ruleshift.runner.expectations.solving import TreeExpectations
from ruleshift.runner.scene import Failure
from ruleshift.solving.schema import Setting
from ruleshift.solving.situation import Situation


class CaseSetting(Setting):
    expect: Written[TreeExpectations] | None = None


class TreeFile(CaseSetting):
    cases: Annotated[dict[Words, CaseSetting], Filled] | None = None


class TreeCase(LayeredCase[CaseSetting]):
    def failures(self) -> Iterator[Failure]:
        expect = self.setting.expect
        assert expect
        return expect.value.failures(Situation(self.settings))
