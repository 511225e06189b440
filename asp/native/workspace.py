"""The memory that one thread's compiled code works in. `runtime.layout` is its map."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import chain

import numpy as np

from ruleshift.asp.game import FIRST_CODE, Integers
from ruleshift.asp.native.codebook import Codebook
from ruleshift.asp.native.llvm.module import Blueprint
from ruleshift.asp.native.runtime import layout as at

_SPARE_FUNCTORS = 256


class Workspace:
    """Has room for `rows` in each table, and for `own_terms` beyond the codebook's.

    It is never enlarged. One that has become too small is replaced.
    """

    def __init__(
        self, blueprint: Blueprint, codebook: Codebook, rows: Sequence[int], own_terms: int
    ) -> None:
        self.rows = tuple(rows)
        self._layout = layout = blueprint.layout
        self._codebook = codebook
        self._own_terms = own_terms
        self._records_taken = 0
        self._functors_taken = 0
        self._size = layout.answers + len(rows) * at.DESCRIPTOR_SIZE
        descriptors = list(map(self._table, blueprint.strides, self.rows))
        terms = 1 << (2 * len(codebook.terms) + own_terms).bit_length()
        arguments = 2 * len(codebook.records) + terms * (layout.stale - layout.stage)
        self._functor_room = 2 * len(codebook.functors) + _SPARE_FUNCTORS
        header = {
            at.TERM_LIMIT: terms,
            at.TERMS: self._reserve(terms * at.TERM_SIZE),
            at.TERM_BUCKETS: self._reserve(terms),
            at.RANKS: self._reserve(self._functor_room),
            at.ARGS_END: self._reserve(arguments),
            at.ARGS_LIMIT: self._size,
            at.MADE_END: layout.made,
        }
        self._record_room = 2 * len(codebook.records)
        self._array = np.zeros(self._size, np.int64)
        self._array[list(header)] = list(header.values())
        presets = {**blueprint.presets, layout.answers: list(chain(*descriptors))}
        for address, words in presets.items():
            self._array[address : address + len(words)] = words
        self.address: int = self._array.ctypes.data
        self.words = self._array.data
        self.parameters: object = None

    def _reserve(self, words: int) -> int:
        self._size += words
        return self._size - words

    def _table(self, stride: int, rows: int) -> list[int]:
        # The row after the last is never written, and stands in for one that did not fit.
        start = self._reserve((rows + 1) * stride)
        return [start, start, start + rows * stride, self._reserve(2 * rows), 2 * rows - 1, 0, 0]

    @property
    def behind(self) -> bool:
        """Whether the codebook has terms that this has not."""
        return bool(self.words[at.SHARED_COUNT] != len(self._codebook.terms))

    @property
    def has_answers(self) -> bool:
        descriptor = self._layout.answers
        return bool(self.words[descriptor + at.START] != self.words[descriptor + at.END])

    def can_catch_up(self) -> bool:
        codebook = self._codebook
        return (
            len(codebook.terms) + self._own_terms <= self.words[at.TERM_LIMIT]
            and len(codebook.records) <= self._record_room
            and len(codebook.functors) <= self._functor_room
        )

    def catch_up(self, share_terms: Callable[..., int]) -> None:
        """Drop this thread's own terms and take in the codebook's. The caller holds its lock."""
        codebook, layout = self._codebook, self._layout
        if self._functors_taken != len(codebook.functors):
            self._functors_taken = len(codebook.functors)
            self._array[self.words[at.RANKS] :][: self._functors_taken] = codebook.ranks()
        records = codebook.records[self._records_taken :]
        self._records_taken += len(records)
        count = len(codebook.terms) - self.words[at.SHARED_COUNT]
        share_terms(self.address, records.buffer_info()[0], count)
        self._array[layout.slots : layout.slots + layout.fluents] = 0
        self._array[layout.stale : layout.stale + layout.stale_words] = -1

    def full_table(self) -> int:
        return int(self.words[at.FULL_TABLE] - self._layout.answers) // at.DESCRIPTOR_SIZE

    def move(self) -> Integers:
        """The move that was last made."""
        move = self._array[self._layout.move :][: self._layout.movers].copy()
        self.export(move)
        return move

    def take_answers(self) -> Integers:
        descriptor = self._layout.answers
        words = self._array[self.words[descriptor + at.START] : self.words[descriptor + at.END]]
        answers = words.copy()
        if self.words[at.EXPORTED]:
            self.export(answers)
        return answers

    def export(self, codes: Integers) -> None:
        """Replace the codes of this thread's own terms by the codebook's."""
        own = codes >= FIRST_CODE + self.words[at.SHARED_COUNT]
        distinct, places = np.unique(codes[own], return_inverse=True)
        known: dict[int, int] = {}
        lasting = [self._lasting(code, known) for code in distinct.tolist()]
        codes[own] = np.array(lasting, np.int64)[places]

    def _lasting(self, code: int, known: dict[int, int]) -> int:
        words, codebook = self.words, self._codebook
        if code < FIRST_CODE + words[at.SHARED_COUNT]:
            return code
        if code not in known:
            record = words[at.TERMS] + (code - FIRST_CODE) * at.TERM_SIZE
            args = []
            for arg in words[words[record + at.ARGS] :][: words[record + at.ARITY]]:
                args.append(codebook.decode(self._lasting(arg, known)))
            known[code] = codebook.encode(codebook.term(words[record + at.FUNCTOR], tuple(args)))
        return known[code]
