"""Joins a plan's code to the runtime, in one way for each tier.

The quick tier compiles the plan alone, and links it to a runtime that all games share. The
optimised tier compiles the two together, so that the runtime is copied into the plan's loops.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

from ruleshift.asp import cache
from ruleshift.asp.native.llvm import machine
from ruleshift.asp.native.llvm.text import declarations, listed_words
from ruleshift.asp.native.llvm.translating import LAYOUT, definitions, translate
from ruleshift.asp.native.runtime import advancing, entries, luck, playing, states, tables, terms
from ruleshift.asp.native.runtime.layout import Layout

_RUNTIME = (tables, terms, states, entries, luck, playing, advancing)
# Every kernel can be told of new terms and parameters.
_UPKEEP = ("share_terms", "load_parameters")


@dataclass(frozen=True)
class PlanCode:
    """A plan in LLVM's text.

    calls      the functions that it calls, with the types of their parameters
    questions  the function that answers each `ASK.question` of the runtime
    entries    the runtime's entry points that it serves
    """

    text: str
    calls: Mapping[str, str]
    questions: Mapping[str, str]
    entries: tuple[str, ...]
    layout: Layout

    def with_own_runtime(self) -> str:
        public = (*self.entries, *_UPKEEP)
        runtime = translate(_RUNTIME, public, self.calls, self.layout, self.questions)
        return "\n".join([*map(str, runtime), self.text])

    def for_shared_runtime(self) -> str:
        answers = (
            f'@"{question}" = alias i64 (ptr), ptr @"{function}"'
            for question, function in self.questions.items()
        )
        layout = f"{LAYOUT} = constant {listed_words(self.layout)}"
        runtime = definitions(_RUNTIME)
        needed = {name: types for name, types in self.calls.items() if name in runtime}
        return "\n".join([self.text, *answers, layout, *declarations(needed)])


@lru_cache
def shared_runtime(entry_points: tuple[str, ...]) -> bytes:
    """The optimised code of some entry points, and of all that any plan may call."""

    def make() -> bytes:
        public = (*entry_points, *_UPKEEP, *definitions((tables, terms)), states.set_to.__name__)
        runtime = translate(_RUNTIME, public)
        calls = {name: types for each in runtime for name, types in each.calls.items()}
        questions = {name: types for name, types in calls.items() if name.startswith("ASK.")}
        layout = f"{LAYOUT} = external constant [{len(Layout._fields)} x i64]"
        text = "\n".join([*map(str, runtime), layout, *declarations(questions)])
        return machine.object_code(text, optimised=True)

    return cache.remembered(cache.key("runtime", *entry_points, machine.identity()), make)
