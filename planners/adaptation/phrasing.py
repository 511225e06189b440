"""Turns what a route has gathered into the few conditions that a designer would write."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterable, Sequence

from ruleshift.asp.language import vocabulary
from ruleshift.asp.language.printing import readable
from ruleshift.asp.language.rewriting import map_leaves
from ruleshift.asp.language.syntax import (
    ANONYMOUS,
    Aggregate,
    Atom,
    Comparison,
    Condition,
    Conditional,
    Element,
    Expression,
    Guard,
    Literal,
    Node,
    Variable,
    outer_variables,
    variables,
    walk,
)
from ruleshift.planners.tasks.conditions import binds
from ruleshift.planners.tasks.model import ME
from ruleshift.reasoner.influences.clauses import Clauses
from ruleshift.reasoner.influences.links import negated
from ruleshift.reasoner.influences.regression import is_an_offer
from ruleshift.reasoner.influences.unifying import MARK, apart, map_all, put, unify
from ruleshift.reasoner.phrases import free_name

Conditions = tuple[Condition, ...]

_VALUED = (vocabulary.HOLDS, vocabulary.PARAM)


def text_of(conditions: Sequence[Condition]) -> str:
    """A comma after a conditional literal would extend its condition."""
    separator = "; " if any(isinstance(part, Conditional) for part in conditions) else ", "
    return separator.join(readable(part) for part in conditions)


def on_the_state(conditions: Iterable[Condition], clauses: Clauses) -> Conditions:
    """Those that a player can ask before acting, other than what is on offer."""
    kept = (part for part in conditions if not clauses.is_event(part) and not is_an_offer(part))
    return tuple(dict.fromkeys(kept))


def connected(conditions: Conditions, names: Collection[str]) -> Conditions:
    """Those that bear on the variables. To mention the agent is not enough."""
    reached = set(names) - {ME}
    for _ in conditions:
        reached = reached.union(*(variables(c) for c in conditions if variables(c) & reached)) - {
            ME
        }
    return tuple(part for part in conditions if variables(part) & reached)


def needful(
    conditions: Conditions,
    bound: Collection[str],
    used: Collection[str] = (),
    implied: Conditions = (),
) -> Conditions:
    """Without those that are unsafe, always true or `implied`. `used` are read elsewhere."""
    kept = _safe(conditions, {ME, *bound})
    while True:
        lone = _lone(kept) - {ME, *bound, *used}
        idle = (part for part in kept if _says_nothing(part, lone, implied))
        if (dropped := next(idle, None)) is None:
            return kept
        kept = tuple(part for part in kept if part != dropped)


def denial(conditions: Conditions, outside: Collection[str]) -> Conditions | None:
    """Conditions that hold where these do not, if that can be said without an aggregate."""
    tests = [part for part in conditions if not _looks_up(part, outside)]
    lookups = tuple(part for part in conditions if part not in tests)
    if len(tests) != 1 or not isinstance(test := tests[0], Literal | Comparison):
        return None
    own = variables(test) - variables(*lookups) - {ME, *outside}
    if own - _lone([test]) or (own and isinstance(test, Comparison)):
        return None
    return (*lookups, *map_all([negated(test)], lambda e: ANONYMOUS if str(e) in own else e))


def absence(conditions: Conditions, outside: Collection[str]) -> Conditions:
    """The same for any conditions, of which only the simple ones are kept."""
    if plain := denial(conditions, outside):
        return plain
    own, rename = variables(*conditions) - {ME, *outside}, apart("inner")
    inner = map_all(conditions, lambda leaf: rename(leaf) if str(leaf) in own else leaf)
    simple = tuple(part for part in inner if isinstance(part, Literal | Comparison))
    return (Aggregate("#count", (Element((1,), simple),), (Guard(0, "="),)),)


def renamed(
    terms: Sequence[Expression], conditions: Conditions, taken: Collection[str] = ()
) -> tuple[list[Expression], Conditions]:
    """Marked variables get their own names back, or `_` if they stand once."""
    names: dict[str, Expression] = {}
    lone = _lone([*terms, *conditions]) - variables(*terms)
    used = {ME, *taken, *(name for name in variables(*terms, *conditions) if MARK not in name)}

    def rename(leaf: Expression) -> Expression:
        if not isinstance(leaf, Variable) or MARK not in leaf.name:
            return leaf
        if leaf.name in lone:
            return ANONYMOUS
        if leaf.name not in names:
            stem = leaf.name.partition(MARK)[0].strip("_'") or "Any"
            used.add(name := free_name(stem, used.__contains__, ""))
            names[leaf.name] = Variable(name)
        return names[leaf.name]

    return [map_leaves(term, rename) for term in terms], map_all(conditions, rename)


def _lone(nodes: Iterable[Node]) -> set[str]:
    counts = Counter(node.name for node in walk(*nodes) if isinstance(node, Variable))
    return {name for name, times in counts.items() if times == 1}


def _safe(conditions: Conditions, bound: set[str]) -> Conditions:
    kept: list[Condition] = []
    for _ in conditions:
        for part in conditions:
            if part not in kept and binds([*kept, part], outer_variables(part), bound):
                kept.append(part)
    return tuple(part for part in conditions if part in kept)


def _looks_up(part: Condition, outside: Collection[str]) -> bool:
    """A fluent or a parameter always has one value, so to name that value tests nothing."""
    if not isinstance(part, Literal) or part.negations or part.atom.signature not in _VALUED:
        return False
    name, value = part.atom.args
    known = {ME, *outside}
    return isinstance(value, Variable) and value.name not in known and variables(name) <= known


def _says_nothing(part: Condition, lone: set[str], implied: Conditions) -> bool:
    if isinstance(part, Aggregate):
        return all(str(guard.term) in lone for guard in part.guards)
    if isinstance(part, Comparison):
        return part.operator == "=" and bool({str(part.left), str(part.right)} & lone)
    if not isinstance(part, Literal):
        return False
    if part.atom.signature in _VALUED and not part.negations and str(part.atom.args[1]) in lone:
        return True
    is_me = part == Literal(Atom(vocabulary.PLAYER[0], (Variable(ME),)))
    return is_me or any(_follows(part, other, lone) for other in implied)


def _follows(literal: Literal, other: Condition, lone: set[str]) -> bool:
    if not isinstance(other, Literal) or literal.negations or other.negations:
        return literal == other
    known = unify(literal.atom, other.atom)
    if known is None or not known.keys() <= lone:
        return False
    pairs = zip(put(literal.atom, known).args, other.atom.args, strict=True)
    return all(own in (ANONYMOUS, theirs) for own, theirs in pairs)
