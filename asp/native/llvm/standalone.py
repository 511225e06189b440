"""Compiles code that is written like `native.runtime`, but is the same for every game."""

from __future__ import annotations

import ctypes
import inspect
from collections.abc import Callable, Sequence
from types import ModuleType

import numpy as np

from ruleshift.asp import cache
from ruleshift.asp.game import Integers
from ruleshift.asp.native.llvm import machine
from ruleshift.asp.native.llvm.translating import translate


class Standalone:
    """The machine code of some entry points, and of what they call in these modules.

    `definitions` is LLVM's text for any further functions.
    """

    def __init__(
        self,
        entries: Sequence[Callable[..., object]],
        modules: Sequence[ModuleType],
        definitions: str = "",
    ) -> None:
        functions = translate(tuple(modules), [entry.__name__ for entry in entries])
        text = "\n".join([*map(str, functions), definitions])
        key = cache.key("standalone", text, machine.identity())
        code = cache.remembered(key, lambda: machine.object_code(text, optimised=True))
        self._library = machine.Library(code)
        self._functions = {entry: self._function(entry) for entry in entries}

    def call(self, entry: Callable[..., object], *args: int | Integers) -> int:
        """Releases the GIL. An array must be contiguous, and as long as the entry point expects."""
        words = (arg.ctypes.data if isinstance(arg, np.ndarray) else arg for arg in args)
        return self._functions[entry](*words)

    def address(self, symbol: str) -> int:
        return self._library.address(symbol)

    def _function(self, entry: Callable[..., object]) -> Callable[..., int]:
        words = [ctypes.c_int64] * len(inspect.signature(entry).parameters)
        return ctypes.CFUNCTYPE(ctypes.c_int64, *words)(self.address(entry.__name__))
