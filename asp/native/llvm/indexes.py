"""Lays facts out as constant arrays, in which the low bits of the keys pick a bucket."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import accumulate

from ruleshift.asp.native.llvm.text import INLINE, Function, Value, constant_array, inputs, typed
from ruleshift.asp.native.runtime.terms import NO_VALUE

# An index may have this many more bits than its rows need, or else the least that any gets.
_SPARE_BITS = 3
_LEAST_BITS = 8


class Index:
    """The rows of one selection, of which the first `keys` columns are given.

    Other keys may share a bucket, so whoever reads a row must compare its keys. If no bucket
    has two rows, the index is `direct`: an empty bucket is padded, and needs no list of starts.
    """

    def __init__(self, name: str, rows: Sequence[Sequence[int]], keys: int) -> None:
        self._name, self._keys = name, keys
        self.width = len(rows[0])
        self._bits = bits = [_separating_bits({row[key] for row in rows}) for key in range(keys)]
        while sum(bits) > max(_LEAST_BITS, len(rows).bit_length() + _SPARE_BITS):
            bits[bits.index(max(bits))] -= 1
        self._buckets: list[list[int]] = [[] for _ in range(1 << sum(bits))]
        for row in rows:
            bucket = 0
            for key, count in zip(row, bits, strict=False):
                bucket = bucket << count | key & (1 << count) - 1
            self._buckets[bucket] += row
        self.longest = max(map(len, self._buckets)) // self.width
        self.direct = self.longest == 1
        self._finder: Function | None = None

    def __str__(self) -> str:
        padding = [NO_VALUE] * self.width * self.direct
        words = [word for bucket in self._buckets for word in bucket or padding]
        parts = [constant_array(f"@{self._name}", words), str(self._finder or "")]
        if self._keys and not self.direct:
            starts = list(accumulate(map(len, self._buckets), initial=0))
            parts.append(constant_array(f"@{self._name}.starts", starts))
        return "\n".join(parts)

    def span(self, code: Function, keys: Sequence[Value]) -> tuple[Value, Value]:
        """Where the keys' bucket starts and ends."""
        if not keys:
            return 0, len(self._buckets[0])
        bucket: Value = 0
        for key, bits in zip(keys, self._bits, strict=True):
            low = code.binary("and", key, (1 << bits) - 1)
            bucket = code.binary("or", code.binary("shl", bucket, bits), low) if bucket else low
        if self.direct:
            return (row := code.binary("mul", bucket, self.width)), code.add(row, self.width)
        starts = f"@{self._name}.starts"
        return code.word(bucket, 0, starts), code.word(bucket, 1, starts)

    def read(self, code: Function, row: Value, keys: Sequence[Value], otherwise: str) -> list[str]:
        """The row's other columns, if it has these keys."""
        columns = (code.word(row, at, f"@{self._name}") for at in range(self.width))
        for key in keys:
            code.require("eq", next(columns), key, otherwise)
        return list(columns)

    def find(self, code: Function, keys: Sequence[Value]) -> str:
        """The last column of the one row with these keys, or NO_VALUE."""
        self._finder = self._finder or self._find()
        return code.call(f"{self._name}.find", *keys)

    def _find(self) -> Function:
        keys = inputs(self._keys)
        code = Function(f"{self._name}.find", typed(keys), INLINE)
        row, end = self.span(code, keys)
        otherwise = absent = code.label()
        if not self.direct:
            row, otherwise = code.loop(row, end, self.width, absent)
        columns = self.read(code, row, keys, otherwise)
        code.give(columns[-1] if columns else 0)
        code.start(absent)
        code.give(NO_VALUE)
        return code


def _separating_bits(codes: set[int]) -> int:
    return next(
        bits for bits in range(65) if len({code & (1 << bits) - 1 for code in codes}) == len(codes)
    )
