"""What `runtime` does to all lanes at once. These declare the functions that `lanes.ll` defines.

A slot holds one bit for each of LANES games, and fills one of this processor's vector registers.
"""

from __future__ import annotations

from pathlib import Path
from string import Template

from ruleshift.asp.files import read_text
from ruleshift.asp.native.llvm import machine
from ruleshift.asp.native.runtime.layout import Words

LANES = machine.vector_bits()
WORDS = LANES // 64
SLOT = f"<{WORDS} x i64>"


def definitions() -> str:
    return Template(read_text(Path(__file__).with_suffix(".ll"))).substitute(WORDS=WORDS, SLOT=SLOT)


def interpret(w: Words, first: int, end: int) -> None:
    """Run the rows of a tape's code that lie between two addresses."""


def call(function: int, w: Words, first: int, end: int) -> None:
    """Call `interpret`, or compiled code that does the same, by its address."""


def copy(target: Words, at: int, source: Words, first: int, count: int) -> None:
    """Copy some words from one array to another."""


def clear(words: Words, count: int) -> None:
    """Set an array's first words to 0."""


def match(w: Words, word: int, column: Words, code: int) -> None:
    """Set a word's bits to whether each of the column's first 64 entries is this code."""


def scramble(keys: Words) -> None:
    """Turn each lane's seed into the key that `draw` reads."""


def draw(w: Words, count: int, ticket: int, width: int, keys: Words, salt: int) -> None:
    """Give each lane a ticket below its count. Both are numbers of `width` slots, under 16."""


def spread(w: Words, slot: int, width: int, numbers: Words) -> None:
    """Write out each lane's number, which has its bits in `width` slots."""


def tally(w: Words, slot: int, numbers: Words) -> None:
    """Add 1 to the number of each lane in which the slot is true."""
