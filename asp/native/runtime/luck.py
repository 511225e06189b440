"""Random numbers as hashes of a seed, a moment and a mover, so that no generator has a state."""

from __future__ import annotations

from ruleshift.asp.native.runtime.layout import inline
from ruleshift.asp.native.runtime.tables import GOLDEN

_LARGEST = 2**63 - 1


@inline
def stream_at(stream: int, moment: int, movers: int) -> int:
    """Where a moment's numbers start in a game's stream, which is its `mixed` seed."""
    return stream + moment * movers * GOLDEN


@inline
def paired_moment(draws: int) -> int:
    """The moment of chance's next move in a paired game, after it has made so many."""
    return draws << 32


@inline
def ticket_for(stream: int, mover: int, total: int) -> int:
    """Uniform below `total`. A number from the last, incomplete run of values is drawn again."""
    bits = mixed(stream + mover * GOLDEN) & _LARGEST
    while bits - bits % total > _LARGEST - total:
        bits = mixed(bits) & _LARGEST
    return bits % total


@inline
def mixed(bits: int) -> int:
    """SplitMix64's output function."""
    bits = (bits ^ (bits >> 30 & (1 << 34) - 1)) * 0xBF58476D1CE4E5B9
    bits = (bits ^ (bits >> 27 & (1 << 37) - 1)) * 0x94D049BB133111EB
    return bits ^ (bits >> 31 & (1 << 33) - 1)
