"""Where things lie in a workspace: the one array of words that a thread's compiled code changes.

An address is an index into it. It starts with a header, then come the parts that `Layout` places,
and then the tables and the terms, which can grow.
"""

from __future__ import annotations

from collections.abc import Callable
from enum import IntEnum
from typing import NamedTuple, Protocol, TypeAlias, TypeVar, cast

Words: TypeAlias = list[int]
Bytes: TypeAlias = bytearray
_Function = TypeVar("_Function", bound=Callable[..., object])


def inline(function: _Function) -> _Function:
    """Marks a function that the optimiser must copy into its callers."""
    return function


class Status(IntEnum):
    """Why an entry point returned. From FAULT on, the row at ROW is the cause."""

    DONE = 0
    PAUSED = 1
    FAULT = 2
    BAD_CODE = 3
    TABLE_FULL = 4
    TERMS_FULL = 5
    TOO_DEEP = 6
    TOO_MUCH_WORK = 7
    OVERFLOW = 8
    TOO_LARGE = 9


class Progress(IntEnum):
    """How far a playout has come. A SUSPECT one has a term where its code expects a number."""

    PLAYING = 0
    FINISHED = 1
    CUT_SHORT = 2
    SUSPECT = 3
    WAITING = 4


# Limits on one state, beyond which its rules are at fault.
MOST_ROWS = 1 << 20
MOST_TERMS = 1 << 21
MOST_WORK = 200_000_000

# An entry point pauses after this much work, so that Python can see Ctrl-C.
WORK_PER_SLICE = 4_000_000
WORK_PER_STATE = 20

# The header.
STATUS = 0
SITE = 1  # the rule to blame
FULL_TABLE = 2
ROW = 3  # the first row of the batch that is not done
FUEL = 4  # the work that this state may still take
SLICE = 5  # the work that this call may still take
EXPORTED = 6  # a result holds a term that the codebook lacks
KINDS = 7  # the bits of the actions in the move
MADE_END = 8
CHANGED_END = 9
STAMP = 10
TERM_COUNT = 11
SHARED_COUNT = 12  # the terms up to here are the codebook's, and the rest this thread's own
TERM_LIMIT = 13
TERMS = 14
TERM_BUCKETS = 15
ARGS_END = 16
ARGS_LIMIT = 17
RANKS = 18
STATES = 19  # how many states the workspace has worked on
HEADER_SIZE = 20

# A table's descriptor. Each row is a bucket, a link to an earlier row, and the columns.
START = 0
END = 1
LIMIT = 2
BUCKETS = 3
BUCKET_MASK = 4
FRESH_START = 5
FRESH_END = 6
DESCRIPTOR_SIZE = 7
COLUMNS = 2

# A term's record.
FUNCTOR = 0
ARGS = 1
ARITY = 2
DEPTH = 3
BUCKET = 4
LINK = 5
PARTS = 6
TERM_SIZE = 7

# Actions of the commonest functors have a bit each in KINDS. The others share this one.
OTHER_KIND = 61
# In a gate: what it guards can matter when nobody moves.
NO_ACTION = 1 << 62


class Layout(NamedTuple):
    """The sizes of one compiled game, and the addresses that follow from them."""

    fluents: int
    movers: int
    stale_words: int
    stage: int  # the columns of a row, or the arguments of a term, on their way in
    stale: int  # a bit for each procedure whose tables are out of date
    readers: int  # for the moves and then each slot, the bits of the procedures that read it
    slots: int
    trusted: int  # for each fluent, whether the code takes it for a number
    mover_codes: int
    move: int  # each mover's action or NO_MOVE
    made: int  # the same as pairs of mover and action, up to MADE_END
    marks: int  # for each fluent, the STAMP of its last effect: negative for add/3
    pending: int  # for each fluent, its value after the step
    changed: int  # the slots that have an effect, up to CHANGED_END
    answers: int  # the descriptor of the buffer that results are returned in


class Questions(Protocol):
    """Each brings a table of `questions.lp` up to date, and returns its descriptor.

    A question that is one of a list is also given its number.
    """

    def __getattr__(self, question: str) -> Callable[..., int]: ...


# The translator replaces the attributes of these with constants and with the plan's procedures.
HERE = cast(Layout, None)
ASK = cast(Questions, None)
