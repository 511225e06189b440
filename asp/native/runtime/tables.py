"""Sets of rows, and the bookkeeping of limits and of what is out of date.

After a failure every function still returns something harmless, so that nothing needs unwinding:
the entry point sees STATUS and discards the work.
"""

from __future__ import annotations

from ruleshift.asp.native.runtime.layout import (
    BUCKET_MASK,
    BUCKETS,
    COLUMNS,
    END,
    FRESH_END,
    FRESH_START,
    FUEL,
    FULL_TABLE,
    HERE,
    LIMIT,
    SITE,
    START,
    STATUS,
    Status,
    Words,
    inline,
)

GOLDEN = 0x9E3779B97F4A7C15
_SPREAD = 0x2545F491


def fail(w: Words, status: int, site: int) -> None:
    """Keeps the first failure, and starves the loops that are still to come."""
    if not w[STATUS]:
        w[STATUS] = status
        w[SITE] = site
    w[FUEL] = -1


@inline
def spend(w: Words, first: int, end: int, shift: int, site: int) -> int:
    """Pays for a loop whose stride is about `1 << shift`, and says whether it may run."""
    w[FUEL] -= (end - first) >> shift
    if w[FUEL] < 0:
        fail(w, Status.TOO_MUCH_WORK, site)
        return False
    return True


@inline
def hashed(w: Words, seed: int, source: int, count: int) -> int:
    mixed = seed
    for index in range(count):
        mixed = mixed * _SPREAD + w[source + index]
    return mixed * GOLDEN >> 38


@inline
def same(w: Words, one: int, other: int, count: int) -> int:
    differences = 0
    for index in range(count):
        differences |= w[one + index] ^ w[other + index]
    return differences == 0


@inline
def bucket_for(w: Words, table: int, width: int) -> int:
    return w[table + BUCKETS] + (hashed(w, 0, HERE.stage, width) & w[table + BUCKET_MASK])


@inline
def first_in(w: Words, table: int, bucket: int) -> int:
    """Buckets are never emptied. An entry counts only if its row is live and points back."""
    row = w[bucket]
    return row if (row < w[table + END]) & (w[row] == bucket) else 0


@inline
def search(w: Words, row: int, width: int) -> int:
    while row and not same(w, row + COLUMNS, HERE.stage, width):
        row = w[row + 1]
    return row


@inline
def find(w: Words, table: int, width: int) -> int:
    """The address of the staged row, or 0."""
    return search(w, first_in(w, table, bucket_for(w, table, width)), width)


@inline
def insert(w: Words, table: int, spare: int, site: int, width: int) -> int:
    """The address of the staged row, negated unless it is new. It has `spare` more words."""
    bucket = bucket_for(w, table, width)
    first = first_in(w, table, bucket)
    found = search(w, first, width)
    if found:
        return -found
    row = w[table + END]
    if row == w[table + LIMIT]:
        return overflow(w, table, site)
    w[row] = bucket
    w[row + 1] = first
    for index in range(width):
        w[row + COLUMNS + index] = w[HERE.stage + index]
    w[bucket] = row
    w[table + END] = row + COLUMNS + width + spare
    return row


def overflow(w: Words, table: int, site: int) -> int:
    """Returns what `insert` should: the spare row after the last, as if it were found."""
    if not w[STATUS]:
        w[FULL_TABLE] = table
    fail(w, Status.TABLE_FULL, site)
    return -w[table + LIMIT]


@inline
def clear(w: Words, table: int) -> None:
    w[table + END] = w[table + START]


@inline
def start_rounds(w: Words, table: int) -> None:
    w[table + FRESH_END] = w[table + START]


@inline
def next_round(w: Words, table: int) -> int:
    """Marks the rows that the last round added as fresh, and says whether there are any."""
    w[table + FRESH_START] = w[table + FRESH_END]
    w[table + FRESH_END] = w[table + END]
    return w[table + FRESH_START] != w[table + END]


@inline
def was_stale(w: Words, word: int, bit: int) -> int:
    """Whether a procedure's tables are out of date. Asking is a promise to renew them."""
    if w[HERE.stale + word] & bit:
        w[HERE.stale + word] ^= bit
        return True
    return False


@inline
def outdate(w: Words, source: int) -> None:
    """Marks the readers of the moves, which are source 0, or of the slot `source - 1`."""
    for word in range(HERE.stale_words):
        w[HERE.stale + word] |= w[HERE.readers + source * HERE.stale_words + word]


@inline
def write(w: Words, slot: int, value: int) -> None:
    if w[HERE.slots + slot] != value:
        w[HERE.slots + slot] = value
        outdate(w, slot + 1)
