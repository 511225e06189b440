"""Changes YAML text in place, so that its comments and layout stay as they were.

>>> text = "steps: [roll]  # plain\\n"
>>> splicer = Splicer(text)
>>> splicer.relist(parse_yaml(text, "a.yaml")["steps"], {0: ["bank if holds(pot, 6)"]})
>>> print(splicer.result(), end="")
steps: ["bank if holds(pot, 6)", roll]  # plain
"""

from __future__ import annotations

import json
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from typing import TypeAlias

from ruleshift.asp.problems import InputError
from ruleshift.documents.yaml_reader import Data, Items, Pairs, Scalar, parse_yaml

Value: TypeAlias = str | Sequence[str] | Mapping[str, str]


class Splicer:
    """Gathers changes to the data that was read from `text`, and makes them together."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._splices: list[tuple[int, int, str]] = []

    def result(self) -> str:
        text, done, parts = self._text, 0, []
        for start, end, new in sorted(dict.fromkeys(self._splices), key=lambda each: each[:2]):
            parts += [text[done:start], new]
            done = max(done, end)
        return "".join([*parts, text[done:]])

    def splice(self, start: int, end: int, new: str) -> None:
        self._splices.append((start, end, new))

    def rewrite(self, old: Scalar, new: str, *, in_flow: bool = False) -> None:
        start, end, _ = old.span
        written = self._text[start:end]
        self.splice(start, start + len(written.rstrip()), spelt(new, in_flow=in_flow))

    def relist(
        self, old: Data, added: Mapping[int, Sequence[str]], removed: Collection[int] = ()
    ) -> None:
        """`added` has the items to go before each position. One value counts as a list of one."""
        items = list(old) if isinstance(old, Items) else [old]
        if isinstance(old, Items) and not old.span.style:
            self._relist_lines(items, added, removed)
            return
        kept = []
        for position in range(len(items) + 1):
            new = [*added.get(position, ()), *map(str, items[position : position + 1])]
            kept += new[:-1] if position in removed else new
        start, end, _ = old.span
        self.splice(start, start + len(self._text[start:end].rstrip()), _inline(kept))

    def add(self, pairs: Pairs, key: str, value: Value, *, after: str | None = None) -> None:
        """Adds a key after another, or else first."""
        keys = list(pairs)
        anchor = next((each for each in keys if each == after), keys[0])
        if pairs.span.style:
            entry = f"{spelt(key, in_flow=True)}: {_inline(value)}"
            at = self.end_of(anchor, pairs) if after else anchor.span.start
            self.splice(at, at, f", {entry}" if after else f"{entry}, ")
            return
        line = self._line_start(anchor.span.start)
        indent = " " * (anchor.span.start - line)
        lines = [f"{spelt(key)}: {_own_line(value)}"]
        if isinstance(value, Mapping):
            step = self._step(pairs, len(indent))
            lines = [f"{spelt(key)}:", *(f"{step}{k}: {spelt(v)}" for k, v in value.items())]
            lines = [""] * ("\n\n" in self._text[keys[0].span.start : line]) + lines
        at = self._line_end(self.end_of(anchor, pairs)) if after else line
        opening = "\n" * (not self._text[:at].endswith("\n") and at > 0)
        self.splice(at, at, opening + "".join(f"{indent}{e}".rstrip() + "\n" for e in lines))

    def drop(self, pairs: Pairs, name: str) -> None:
        """Removes a key that is not the only one."""
        keys = list(pairs)
        at = keys.index(key := next(each for each in keys if each == name))
        if pairs.span.style and at:
            self.splice(self.end_of(keys[at - 1], pairs), self.end_of(key, pairs), "")
        elif pairs.span.style:
            self.splice(key.span.start, keys[1].span.start, "")
        else:
            start, end = self._line_start(key.span.start), self._line_end(self.end_of(key, pairs))
            if self._text[end : end + 1] == "\n" and not self._text[:start].endswith("\n\n"):
                end += isinstance(pairs[key], Pairs)
            self.splice(start - self._text[:start].endswith("\n\n"), end, "")

    def end_of(self, key: Scalar, pairs: Pairs) -> int:
        """A block's own span runs on over the comments that follow it."""
        return max(key.span.end, self._end(pairs[key]))

    def _end(self, data: Data) -> int:
        if isinstance(data, Scalar) or data.span.style:
            start, end, _ = data.span
            return start + len(self._text[start:end].rstrip())
        if isinstance(data, Pairs):
            return max(self.end_of(key, data) for key in data)
        return max(map(self._end, data))

    def _relist_lines(
        self, items: Sequence[Data], added: Mapping[int, Sequence[str]], removed: Collection[int]
    ) -> None:
        dashes = [self._text.rindex("-", 0, item.span.start) for item in items]
        indent = self._text[self._line_start(dashes[0]) : dashes[0]]
        ends = [self._line_end(self._end(item)) for item in items]
        # The comments above an item and beside it stay with that item, even if it moves.
        starts, lines = [self._above_comments(dashes[0]), *ends], {}
        for position in removed:
            start, end, item = starts[position], ends[position], str(items[position])
            if any(item in new for new in added.values()):
                lines[item] = self._text[start:end].removesuffix("\n")
            self.splice(start if item in lines else self._line_start(dashes[position]), end, "")
        for position, new in added.items():
            at = starts[position]
            opening = [""] * (not self._text[:at].endswith("\n"))
            written = (lines.get(each) or f"{indent}- {spelt(each)}" for each in new)
            self.splice(at, at, "\n".join([*opening, *written, ""]))

    def _step(self, pairs: Pairs, indent: int) -> str:
        inner = (e for e in pairs.values() if isinstance(e, Pairs) and not e.span.style)
        starts = (next(iter(each)).span.start for each in inner)
        return " " * max(1, next((at - self._line_start(at) - indent for at in starts), 2))

    def _above_comments(self, at: int) -> int:
        at = self._line_start(at)
        while at and self._text[(above := self._line_start(at - 1)) : at].lstrip().startswith("#"):
            at = above
        return at

    def _line_start(self, at: int) -> int:
        return self._text.rfind("\n", 0, at) + 1

    def _line_end(self, at: int) -> int:
        return self._text.find("\n", at) + 1 or len(self._text)


def spelt(value: str, *, in_flow: bool = False) -> str:
    """Plain if it reads back so, and otherwise in quotes."""
    with suppress(InputError):
        is_plain = parse_yaml(f"key: {value}", "") == {"key": value}
        if is_plain and not (in_flow and set(value) & set(",[]{}?:")):
            return value
    return json.dumps(value, ensure_ascii=False)


def _own_line(value: Value) -> str:
    return spelt(value) if isinstance(value, str) else _inline(value)


def _inline(value: Value) -> str:
    if isinstance(value, str):
        return spelt(value, in_flow=True)
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{key}: {_inline(each)}" for key, each in value.items()) + "}"
    return f"[{', '.join(map(_inline, value))}]"
