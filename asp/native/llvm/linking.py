"""Joins a plan's code to the runtime, in one way for each tier.

The quick tier compiles the plan alone, and links it to a runtime that all games share. The
optimised tier compiles the two together, so that the runtime is copied into the plan's loops.

Two object files may be loaded further apart than a direct call can reach. So each calls the
other's functions through pointers, which the other exports.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

from ruleshift.asp import cache
from ruleshift.asp.native.llvm import machine
from ruleshift.asp.native.llvm.text import INLINE, Function, calls_of, listed_words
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
        answers = (_export(question, function) for question, function in self.questions.items())
        helpers = (_import(name, self.calls[name]) for name in _helpers() if name in self.calls)
        return "\n".join(
            [self.text, *answers, *helpers, f"{LAYOUT} = constant {listed_words(self.layout)}"]
        )


def shared_runtime(entry_points: tuple[str, ...]) -> list[bytes]:
    """The optimised code of all that any plan may call, and of some entry points."""
    return [_shared(_UPKEEP, _helpers()), _shared(entry_points, ())]


def _helpers() -> tuple[str, ...]:
    return (*definitions((tables, terms)), states.set_to.__name__)


@lru_cache
def _shared(public: tuple[str, ...], exported: tuple[str, ...]) -> bytes:
    def make() -> bytes:
        runtime = translate(_RUNTIME, public, exported)
        calls = calls_of(runtime)
        parts = [
            *map(str, runtime),
            *(_export(name, name) for name in exported),
            *(_import(name, types) for name, types in calls.items() if name.startswith("ASK.")),
            f"{LAYOUT} = external constant [{len(Layout._fields)} x i64]",
        ]
        return machine.object_code("\n".join(parts), optimised=True)

    return cache.remembered(cache.key("runtime", *public, machine.identity()), make)


def _export(name: str, function: str) -> str:
    return f'@"{name}.pointer" = constant ptr @"{function}"'


def _import(name: str, types: str) -> str:
    """A function of this name, which passes its arguments on to the one that is exported."""
    args = ", ".join(f"{kind} %in{index}" for index, kind in enumerate(types.split(", ")))
    code = Function(name, [args], INLINE)
    function = code.value(f'load ptr, ptr @"{name}.pointer"')
    code.give(code.value(f"call i64 {function}({args})"))
    return f'@"{name}.pointer" = external constant ptr\n{code}'
