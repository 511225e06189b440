"""Lays facts out as constant arrays, in which the low bits of the keys pick a bucket."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from ruleshift.asp.native.runtime.terms import NO_VALUE

# An index may have this many more bits than its rows need, or else the least that any gets.
_SPARE_BITS = 3
_LEAST_BITS = 8


class Index(NamedTuple):
    """If there are `starts`, they give each bucket's rows. If not, each bucket is one row.

    Other keys may share a bucket, so whoever reads a row must compare its keys.
    """

    bits: tuple[int, ...]
    words: list[int]
    starts: list[int] | None


def index_of(rows: Sequence[Sequence[int]], keys: int) -> Index:
    width = len(rows[0])
    bits = [_separating_bits({row[key] for row in rows}) for key in range(keys)]
    while sum(bits) > max(_LEAST_BITS, len(rows).bit_length() + _SPARE_BITS):
        bits[bits.index(max(bits))] -= 1
    buckets: list[list[int]] = [[] for _ in range(1 << sum(bits))]
    for row in rows:
        bucket = 0
        for key, count in zip(row, bits, strict=False):
            bucket = bucket << count | key & (1 << count) - 1
        buckets[bucket] += row
    if keys and all(len(bucket) <= width for bucket in buckets):
        filled = (bucket or [NO_VALUE] * width for bucket in buckets)
        return Index(tuple(bits), [word for bucket in filled for word in bucket], None)
    words = [word for bucket in buckets for word in bucket]
    return Index(tuple(bits), words, list(accumulate(map(len, buckets), initial=0)))


def _separating_bits(codes: set[int]) -> int:
    return next(
        bits for bits in range(65) if len({code & (1 << bits) - 1 for code in codes}) == len(codes)
    )
