"""Terms and arithmetic, with clingo's meaning, except that nothing wraps round.

Equal terms have equal codes. Arithmetic is given numbers only, unless it says otherwise.
"""

from __future__ import annotations

from ruleshift.asp.game import FIRST_CODE, NO_MOVE
from ruleshift.asp.native.runtime.layout import (
    ARGS,
    ARGS_END,
    ARGS_LIMIT,
    ARITY,
    BUCKET,
    DEPTH,
    FUNCTOR,
    HERE,
    LINK,
    PARTS,
    RANKS,
    SHARED_COUNT,
    TERM_BUCKETS,
    TERM_COUNT,
    TERM_LIMIT,
    TERM_SIZE,
    TERMS,
    Status,
    Words,
    inline,
)
from ruleshift.asp.native.runtime.tables import fail, hashed, same
from ruleshift.asp.terms import MAX_DEPTH, MAX_INTEGER, MAX_PARTS, MIN_INTEGER

NO_VALUE = NO_MOVE
# Every codebook starts with #inf and #sup.
LEAST = FIRST_CODE
GREATEST = FIRST_CODE + 1


@inline
def is_number(value: int) -> int:
    return value < NO_VALUE


@inline
def is_valid(w: Words, value: int) -> int:
    """Whether a word from outside stands for a term."""
    return MIN_INTEGER <= value <= MAX_INTEGER or FIRST_CODE <= value < FIRST_CODE + w[SHARED_COUNT]


@inline
def record(w: Words, code: int) -> int:
    return w[TERMS] + (code - FIRST_CODE) * TERM_SIZE


@inline
def arguments(w: Words, value: int, functor: int) -> int:
    """The address of the value's arguments, or 0 unless it has this functor."""
    if is_number(value) or w[record(w, value) + FUNCTOR] != functor:
        return 0
    return w[record(w, value) + ARGS]


@inline
def build(w: Words, functor: int, site: int, arity: int) -> int:
    """The term whose arguments are staged."""
    return intern(w, functor, HERE.stage, arity, site)


@inline
def intern(w: Words, functor: int, source: int, arity: int, site: int) -> int:
    bucket = w[TERM_BUCKETS] + (hashed(w, functor, source, arity) & (w[TERM_LIMIT] - 1))
    code = w[bucket]
    while code:
        term = record(w, code)
        if w[term + FUNCTOR] == functor and same(w, w[term + ARGS], source, arity):
            return code
        code = w[term + LINK]
    return new_term(w, functor, source, arity, bucket, site)


def new_term(w: Words, functor: int, source: int, arity: int, bucket: int, site: int) -> int:
    args = w[ARGS_END]
    if w[TERM_COUNT] == w[TERM_LIMIT] or args + arity > w[ARGS_LIMIT]:
        fail(w, Status.TERMS_FULL, site)
        return LEAST
    depth = 0
    parts = 1
    for index in range(arity):
        arg = w[source + index]
        w[args + index] = arg
        parts += 1 if is_number(arg) else w[record(w, arg) + PARTS]
        below = 0 if is_number(arg) else w[record(w, arg) + DEPTH]
        if below >= depth:
            depth = below + 1
    if depth > MAX_DEPTH and w[TERM_COUNT] >= w[SHARED_COUNT]:
        fail(w, Status.TOO_DEEP, site)
        return LEAST
    if parts > MAX_PARTS and w[TERM_COUNT] >= w[SHARED_COUNT]:
        fail(w, Status.TOO_LARGE, site)
        return LEAST
    code = FIRST_CODE + w[TERM_COUNT]
    term = record(w, code)
    w[term + FUNCTOR] = functor
    w[term + ARGS] = args
    w[term + ARITY] = arity
    w[term + DEPTH] = depth
    w[term + PARTS] = parts
    w[term + BUCKET] = bucket
    w[term + LINK] = w[bucket]
    w[bucket] = code
    w[TERM_COUNT] += 1
    w[ARGS_END] = args + arity
    return code


def share_terms(w: Words, records: Words, count: int) -> None:
    """Forgets this thread's own terms, and takes in the codebook's newest. There must be room."""
    while w[TERM_COUNT] > w[SHARED_COUNT]:
        w[TERM_COUNT] -= 1
        term = record(w, FIRST_CODE + w[TERM_COUNT])
        w[w[term + BUCKET]] = w[term + LINK]
        w[ARGS_END] = w[term + ARGS]
    w[SHARED_COUNT] += count
    at = 0
    for _ in range(count):
        arity = records[at + 1]
        for index in range(arity):
            w[w[ARGS_END] + index] = records[at + 2 + index]
        intern(w, records[at], w[ARGS_END], arity, -1)
        at += 2 + arity


@inline
def less(w: Words, one: int, other: int) -> int:
    return one < other if is_number(one) and is_number(other) else precedes(w, one, other)


def precedes(w: Words, one: int, other: int) -> int:
    while one != other:
        if is_number(one) or is_number(other):
            return one == LEAST or (one < other and other != LEAST)
        left = record(w, one)
        right = record(w, other)
        if w[left + FUNCTOR] != w[right + FUNCTOR]:
            return w[w[RANKS] + w[left + FUNCTOR]] < w[w[RANKS] + w[right + FUNCTOR]]
        # Their codes differ, so some argument does.
        index = 0
        while w[w[left + ARGS] + index] == w[w[right + ARGS] + index]:
            index += 1
        one = w[w[left + ARGS] + index]
        other = w[w[right + ARGS] + index]
    return False


@inline
def fold_min(w: Words, least: int, value: int) -> int:
    return value if least == GREATEST or less(w, value, least) else least


@inline
def fold_max(w: Words, greatest: int, value: int) -> int:
    return value if greatest == LEAST or less(w, greatest, value) else greatest


@inline
def fold_count(w: Words, total: int, value: int) -> int:
    return total + 1


@inline
def fold_sum(w: Words, total: int, value: int) -> int:
    return total + value if is_number(value) else total


@inline
def fold_positive_sum(w: Words, total: int, value: int) -> int:
    return fold_sum(w, total, value) if value > 0 else total


@inline
def wrapped(number: int) -> int:
    return number << 32 >> 32


@inline
def fitted(w: Words, number: int) -> int:
    if wrapped(number) != number:
        fail(w, Status.OVERFLOW, -1)
    return wrapped(number)


@inline
def plus(w: Words, one: int, other: int) -> int:
    return fitted(w, one + other)


@inline
def minus(w: Words, one: int, other: int) -> int:
    return fitted(w, one - other)


@inline
def times(w: Words, one: int, other: int) -> int:
    return fitted(w, one * other)


@inline
def bit_and(w: Words, one: int, other: int) -> int:
    return one & other


@inline
def bit_or(w: Words, one: int, other: int) -> int:
    return one | other


@inline
def bit_xor(w: Words, one: int, other: int) -> int:
    return one ^ other


@inline
def bit_not(w: Words, one: int) -> int:
    return ~one


@inline
def absolute(w: Words, one: int) -> int:
    return fitted(w, -one if one < 0 else one)


@inline
def negative(w: Words, one: int) -> int:
    return fitted(w, -one)


@inline
def divides(one: int, other: int) -> int:
    """clingo itself crashes on the one quotient that does not fit."""
    return other and (one != MIN_INTEGER or other != -1)


@inline
def quotient(w: Words, one: int, other: int) -> int:
    return wrapped(one) // wrapped(other) if divides(one, other) else NO_VALUE


@inline
def remainder(w: Words, one: int, other: int) -> int:
    return wrapped(one) % wrapped(other) if divides(one, other) else NO_VALUE


@inline
def exact_quotient(w: Words, one: int, other: int) -> int:
    return quotient(w, one, other) if remainder(w, one, other) == 0 else NO_VALUE


def power(w: Words, base: int, exponent: int) -> int:
    if exponent < 0:
        return 0 if base else NO_VALUE
    result = 1
    # Past 32 factors, only the sign of a power of -1 can change without overflow.
    for _ in range(exponent if exponent < 32 else 32 + exponent % 2):
        result = times(w, result, base)
    return result


@inline
def opposite(w: Words, value: int, site: int) -> int:
    """Any term under a minus sign."""
    return negative(w, value) if is_number(value) else negative_term(w, value, site)


def negative_term(w: Words, value: int, site: int) -> int:
    term = record(w, value)
    functor = w[term + FUNCTOR]
    if w[w[RANKS] + (functor ^ 1)] < 0:
        return NO_VALUE
    return intern(w, functor ^ 1, w[term + ARGS], w[term + ARITY], site)
