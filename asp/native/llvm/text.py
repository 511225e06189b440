"""Writes LLVM's text directly, which is many times quicker than building it from objects.

Every function takes and returns 64-bit words and pointers, and `%w` is always the workspace.
"""

from __future__ import annotations

from collections.abc import Sequence
from itertools import count
from typing import TypeAlias

# A constant, or the name of a word.
Value: TypeAlias = int | str

WORKSPACE = "ptr noalias %w"
INLINE = "alwaysinline"
# The names of a plan's procedures start with this.
PLANNED = "plan:"


class Function:
    """Instructions go to the current block. A branch must be followed by `start`.

    `calls` has the functions that it calls, each with the types of its parameters.
    """

    def __init__(
        self, name: str, parameters: Sequence[str], attributes: str = "", *, public: bool = False
    ) -> None:
        linkage = "" if public else "internal "
        listed = ", ".join(parameters)
        self._opening = [f'define {linkage}i64 @"{name}"({listed}) nounwind {attributes} {{\nb0:']
        self._lines: list[str] = []
        self._numbers = count(1)
        self.block = "b0"
        self.calls: dict[str, str] = {}

    def __str__(self) -> str:
        return "\n".join([*self._opening, *self._lines, "}"])

    def do(self, instruction: str) -> None:
        self._lines.append(instruction)

    def name(self) -> str:
        return f"%v{next(self._numbers)}"

    def value(self, instruction: str) -> str:
        name = self.name()
        self._lines.append(f"{name} = {instruction}")
        return name

    def variable(self) -> str:
        """A pointer to a word of the function's own."""
        name = self.name()
        self._opening.append(f"{name} = alloca i64")
        return name

    def fixed_word(self, address: int) -> str:
        """A word of the workspace that cannot change while the function runs."""
        name = f"%word{address}"
        pointer = f"{name}.at = getelementptr inbounds i64, ptr %w, i64 {address}"
        if pointer not in self._opening:
            self._opening += [pointer, f"{name} = load i64, ptr {name}.at"]
        return name

    def label(self) -> str:
        return f"b{next(self._numbers)}"

    def start(self, label: str) -> None:
        self._lines.append(f"{label}:")
        self.block = label

    def jump(self, label: str) -> None:
        self._lines.append(f"br label %{label}")

    def enter(self, label: str) -> None:
        self.jump(label)
        self.start(label)

    def branch(self, condition: str, if_true: str, if_false: str) -> None:
        self._lines.append(f"br i1 {condition}, label %{if_true}, label %{if_false}")

    def require(self, relation: str, one: Value, other: Value, otherwise: str) -> None:
        """Goes on in a new block if the comparison holds."""
        onward = self.label()
        self.branch(self.compare(relation, one, other), onward, otherwise)
        self.start(onward)

    def compare(self, relation: str, one: Value, other: Value) -> str:
        return self.value(f"icmp {relation} i64 {one}, {other}")

    def select(self, condition: str, if_true: Value, if_false: Value) -> str:
        return self.value(f"select i1 {condition}, i64 {if_true}, i64 {if_false}")

    def binary(self, operation: str, one: Value, other: Value) -> str:
        return self.value(f"{operation} i64 {one}, {other}")

    def add(self, one: Value, other: Value) -> Value:
        if isinstance(one, int) and isinstance(other, int):
            return one + other
        return one if other == 0 else self.binary("add nsw", one, other)

    def pointer(self, address: Value, base: str = "%w", element: str = "i64") -> str:
        return self.value(f"getelementptr inbounds {element}, ptr {base}, i64 {address}")

    def load(self, pointer: str) -> str:
        return self.value(f"load i64, ptr {pointer}")

    def store(self, pointer: str, value: Value) -> None:
        self._lines.append(f"store i64 {value}, ptr {pointer}")

    def word(self, address: Value, offset: int = 0, base: str = "%w") -> str:
        place = f"getelementptr inbounds [1 x i64], ptr {base}, i64 {address}, i64 {offset}"
        return self.load(self.value(place))

    def call(self, name: str, *args: Value) -> str:
        self.calls[name] = "ptr" + ", i64" * len(args)
        listed = "".join([f", i64 {arg}" for arg in args])
        return self.value(f'call i64 @"{name}"(ptr %w{listed})')

    def call_typed(self, name: str, args: Sequence[str]) -> str:
        """Each argument is its type and then its value, and the workspace is not implied."""
        self.calls[name] = ", ".join(arg.partition(" ")[0] for arg in args)
        return self.value(f'call i64 @"{name}"({", ".join(args)})')

    def give(self, value: Value) -> None:
        self._lines.append(f"ret i64 {value}")

    def loop(self, first: Value, end: Value, stride: Value, done: str) -> tuple[str, str]:
        """Starts a loop's body. Returns its counter, and the label that goes round again."""
        before, again, head = self.block, self.label(), self.label()
        counter, following = self.name(), self.name()
        self.jump(head)
        self.start(again)
        self.do(f"{following} = add nsw i64 {counter}, {stride}")
        self.enter(head)
        self.do(f"{counter} = phi i64 [{first}, %{before}], [{following}, %{again}]")
        self.require("slt", counter, end, done)
        return counter, again


def calls_of(functions: Sequence[Function]) -> dict[str, str]:
    return {name: types for each in functions for name, types in each.calls.items()}


def inputs(count: int) -> list[str]:
    return [f"%in{index}" for index in range(count)]


def typed(names: Sequence[str]) -> list[str]:
    """The parameters of a function of the workspace and these words."""
    return [WORKSPACE, *(f"i64 {name}" for name in names)]


def signed(number: int) -> int:
    """The word with the same 64 bits."""
    return (number + 2**63) % 2**64 - 2**63


def listed_words(words: Sequence[int]) -> str:
    return f"[{len(words)} x i64] [{', '.join([f'i64 {word}' for word in words])}]"


def constant_array(name: str, words: Sequence[int]) -> str:
    return f"{name} = private unnamed_addr constant {listed_words(words)}"
